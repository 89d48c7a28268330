//! A climate as a component.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use bevy::asset::AssetHandleProvider;
use bevy::prelude::*;
use frostline::{
    Climate, ClimateData, ClimateGrid, Layout, MirrorReader, SeasonCycle, ShaderSeason, Watch,
};

use crate::gliding::Gliding;
use crate::placement::Placement;

/// A climate that lies where its entity is. Make one with [`ClimateFactory`](crate::ClimateFactory), and spawn
/// as many as you like.
///
/// Its columns run along the entity's X axis and its rows along Z, from the entity's origin. A cell is a square
/// one unit across, unless you give another [layout](Self::with_layout).
#[derive(Component)]
#[require(Transform)]
pub struct ClimateArea {
    pub(crate) shared: Arc<Shared>,
    pub(crate) placement: Placement,
    pub(crate) sends_changes: bool,
}

/// What the clones of a `MapClimate` share.
pub(crate) struct Shared {
    data: RwLock<ClimateData>,
    reader: MirrorReader,
    /// The number of the device that it is on, as `ClimateFactory` counts them.
    pub device: AtomicU32,
    pub images: Images,
    /// Whether the game has asked for its [`image`](ClimateArea::image).
    pub is_bound: AtomicBool,
    gliding: Mutex<Option<Gliding>>,
    #[cfg(feature = "pbr")]
    pub bindings: Arc<crate::material::Bindings>,
}

impl Shared {
    pub fn gliding(&self) -> MutexGuard<'_, Option<Gliding>> {
        self.gliding.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Images {
    pub climate: Handle<Image>,
    pub ground: Handle<Image>,
    pub sky: Handle<Image>,
}

impl ClimateArea {
    pub(crate) fn new(data: ClimateData, device: u32, handles: &AssetHandleProvider) -> Self {
        let reserve = || handles.reserve_handle().typed();
        let shared = Shared {
            reader: data.reader(),
            data: RwLock::new(data),
            device: device.into(),
            images: Images { climate: reserve(), ground: reserve(), sky: reserve() },
            is_bound: false.into(),
            gliding: default(),
            #[cfg(feature = "pbr")]
            bindings: Arc::new(crate::material::Bindings::new([(); 3].map(|()| reserve()))),
        };
        Self { shared: Arc::new(shared), placement: default(), sends_changes: false }
    }

    /// Another way to the same climate. It is not `Clone`, because a climate on two entities would be stepped
    /// twice.
    pub(crate) fn share(&self) -> Self {
        Self { shared: self.shared.clone(), ..*self }
    }

    /// Sets the shape of the cells, and their size in the entity's own units.
    #[must_use]
    pub fn with_layout(mut self, layout: Layout) -> Self {
        self.placement.layout = layout;
        self
    }

    /// Has the plugin send a [`CellChanged`](crate::CellChanged) for each cell that crosses a threshold of `watch`. The plugin then
    /// takes the climate's changes, so do not call `take_changes` as well.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        self.write().watch(watch);
        Self { sends_changes: true, ..self }
    }

    /// For reads of the mirror. It takes a lock: drop the guard before you take another on the same climate.
    pub fn read(&self) -> impl Deref<Target = ClimateData> {
        self.shared.data.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// For edits. It takes a lock: drop the guard before you take another on the same climate.
    pub fn write(&self) -> impl DerefMut<Target = ClimateData> {
        self.shared.data.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// The `(col, row)` of the cell above or below a point of the world. It may be off the map.
    ///
    /// Like a `GlobalTransform`, it follows the entity from `PostUpdate`.
    #[must_use]
    pub fn cell_at(&self, point: Vec3) -> (i32, i32) {
        self.placement.cell_at(point)
    }

    /// The climate texture, for your own materials to bind. It exists only on the GPU, and not in
    /// `Assets<Image>`. The handle stays the same when Bevy's renderer recovers.
    ///
    /// Under the simulation it is a copy whose snow glides from tick to tick. Once you have asked for it, that takes 4 bytes
    /// a cell and a pass on each frame.
    #[must_use]
    pub fn image(&self) -> Handle<Image> {
        self.shared.is_bound.store(true, Ordering::Relaxed);
        self.shared.images.climate.clone()
    }

    /// The same for [`ClimateData::ground_texture`]. Bind it with `dimension = "2d_array"`. Under classic, a
    /// material that binds it is not drawn until the climate has one.
    #[must_use]
    pub fn ground_image(&self) -> Handle<Image> {
        self.shared.images.ground.clone()
    }

    /// The same for [`ClimateData::sky_texture`], which only the simulation has. Bind it with
    /// `sample_type = "u_int"`.
    #[must_use]
    pub fn sky_image(&self) -> Handle<Image> {
        self.shared.images.sky.clone()
    }

    /// The value for a `#[uniform]` field that your own shader declares as `frostline_Season`. You may hold a
    /// guard while you call it.
    #[must_use]
    pub fn season_uniform(&self, seasons: &SeasonCycle) -> [Vec4; 2] {
        let season = match self.shared.data.try_read() {
            Ok(data) => ShaderSeason::new(seasons, &*data),
            // The mirror differs only if it has yet to see a `replace`.
            Err(_) => ShaderSeason::new(seasons, &self.snapshot()),
        };
        bytemuck::cast::<_, [[f32; 4]; 2]>(season).map(Vec4::from_array)
    }

    /// The mirror, without the lock that the caller may be holding.
    pub(crate) fn snapshot(&self) -> ClimateGrid {
        self.shared.reader.snapshot()
    }

    pub(crate) fn is_on(&self, device_number: u32) -> bool {
        self.shared.device.load(Ordering::Relaxed) == device_number
    }
}

impl fmt::Debug for ClimateArea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ClimateArea");
        fields.field("data", &self.shared.data).field("placement", &self.placement);
        fields.finish_non_exhaustive()
    }
}
