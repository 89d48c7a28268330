//! `Save`: everything needed to carry on.

mod container;
mod overlay;
mod record;
#[cfg(feature = "serde")]
mod serde;

use std::fmt;

use container::Sections;

use crate::base::error::{Error, Result};
use crate::blob::text;
use crate::climate::Climate;
use crate::grid::{ClimateGrid, Meta};
use crate::map::HeightMap;
use crate::season::SeasonCycle;

/// A cycle and a climate, stored so that they carry on byte for byte as the originals would.
///
/// It keeps only what the map and the last step cannot give again, so a settled classic climate of any size
/// takes a few hundred bytes, unless its base fields were set by hand. A simulated climate's save also holds
/// the ground of every cell, so it grows with the map.
///
/// ```
/// use frostline::{ClimateGrid, HeightMap, Save, SeasonCycle};
///
/// let map = HeightMap::new(512, 512, vec![2.0; 512 * 512])?;
/// let (seasons, mut climate) = (SeasonCycle::default(), ClimateGrid::from_map(&map, &Default::default())?);
/// seasons.apply(&mut climate);
///
/// let bytes = Save::capture(&seasons, &climate)?.to_bytes();
/// assert!(bytes.len() <= 512);
///
/// let (seasons_again, climate_again) = Save::from_bytes(&bytes)?.restore(Some(&map))?;
/// assert_eq!(climate_again.raw_data(), climate.raw_data());
/// assert_eq!(seasons_again, seasons);
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Save {
    seasons: SeasonCycle,
    meta: Meta,
    /// The checksum of the cells. The file's own checksum has ruled out damage, so if the restored cells
    /// differ, they were rebuilt from another map.
    checksum: u64,
    /// What the model cannot predict of its planes.
    packed: Vec<Vec<u8>>,
    shelter: Vec<u8>,
    /// Whether it holds what the map would otherwise give.
    is_standalone: bool,
}

impl Save {
    /// Captures a cycle and a climate of either type.
    ///
    /// # Errors
    /// The climate's mirror trails it; call [`sync`](Climate::sync) first.
    pub fn capture(seasons: &SeasonCycle, climate: &(impl Climate + ?Sized)) -> Result<Self> {
        Self::new(seasons, climate, false)
    }

    /// [`capture`](Self::capture) for a save that needs no map. It is larger, since it holds what the climate
    /// takes from the terrain. To terraform afterward, or to draw a `Preview`, you still need the map.
    ///
    /// ```
    /// use frostline::{ClimateGrid, HeightMap, Save, SeasonCycle};
    ///
    /// let climate = ClimateGrid::simulate(&HeightMap::new(8, 8, vec![2.0; 64])?, &Default::default())?;
    /// let save = Save::capture_standalone(&SeasonCycle::default(), &climate)?;
    /// assert_eq!(save.restore(None)?.1.checksum(), climate.checksum());
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `capture`.
    pub fn capture_standalone(
        seasons: &SeasonCycle,
        climate: &(impl Climate + ?Sized),
    ) -> Result<Self> {
        Self::new(seasons, climate, climate.grid().meta.model.needs_map())
    }

    fn new(
        seasons: &SeasonCycle,
        climate: &(impl Climate + ?Sized),
        is_standalone: bool,
    ) -> Result<Self> {
        if !climate.is_current() {
            return Err(Error::NotCurrent);
        }
        let grid = climate.grid();
        let packed = grid.meta.model.pack(&grid.meta.placement, &grid.planes, is_standalone)?;
        Ok(Self {
            seasons: seasons.clone(),
            meta: grid.meta.clone(),
            checksum: grid.checksum(),
            packed,
            shelter: overlay::pack_shelter(grid.planes.get(grid.meta.model.overlay_plane()))?,
            is_standalone,
        })
    }

    /// Whether [`restore`](Self::restore) needs the height map.
    #[must_use]
    pub fn needs_map(&self) -> bool {
        self.meta.model.needs_map() && !self.is_standalone
    }

    /// The width and height of the climate that [`restore`](Self::restore) will allocate.
    #[must_use]
    pub fn size(&self) -> [u32; 2] {
        [self.meta.placement.size.width, self.meta.placement.size.height]
    }

    /// Gives back the cycle and the climate. A tile remembers its place in the world.
    ///
    /// # Errors
    /// The map is needed and missing, is of another size, or is other terrain; or the save is damaged.
    pub fn restore(&self, map: Option<&HeightMap>) -> Result<(SeasonCycle, ClimateGrid)> {
        let placement = self.meta.placement;
        map.iter().try_for_each(|map| placement.check_map(map))?;
        let map = self.needs_map().then(|| map.ok_or(Error::MapNeeded)).transpose()?;
        let overlay = overlay::rebuild(&self.meta, &self.shelter)?;
        let mut planes = self.meta.model.unpack(&placement, map, &self.packed, overlay.as_ref())?;
        planes.extend(overlay);
        let grid = ClimateGrid::from_parts(planes, self.meta.clone());
        if grid.checksum() != self.checksum {
            return Err(if self.needs_map() { Error::WrongMap } else { Error::Damaged });
        }
        Ok((self.seasons.clone(), map.into_iter().fold(grid, ClimateGrid::known_to_fit)))
    }

    /// The stored form, which is the same on every platform and opens in every later release.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        Sections::of_save(self).seal()
    }

    /// Reads and checks the stored form. It allocates no more than `bytes` is long.
    ///
    /// # Errors
    /// The bytes are not a save, or it is of a newer version, cut short, too long or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        container::read(bytes, Sections::save)
    }

    /// [`to_bytes`](Self::to_bytes), as standard padded base64.
    #[must_use]
    pub fn to_base64(&self) -> String {
        text::encode(&self.to_bytes())
    }

    /// [`from_bytes`](Self::from_bytes) from base64: standard or URL-safe, padded or not, wrapped or not.
    ///
    /// # Errors
    /// Those of `from_bytes`, or the text is not base64.
    pub fn from_base64(text: &str) -> Result<Self> {
        Self::from_bytes(&text::decode(text)?)
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save")
            .field("seasons", &self.seasons)
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
