//! `Save`: everything needed to carry on.
//!
//! A capture, and the reader of each version, give the same plain `record`. `v3` stores a record, and `restore`
//! makes a climate of one.

mod beyond;
mod capture;
mod classic;
mod container;
#[cfg(all(test, feature = "serde"))]
mod golden;
mod influences;
mod packing;
mod pending;
mod record;
mod restore;
mod rivers;
mod script;
#[cfg(feature = "serde")]
mod serde;
mod simulated;
mod v1;
mod v2;
mod v3;

use std::borrow::Cow;
use std::fmt;

use capture::Snapshot;
use container::{Sections, as_damage};
use record::Record;
use restore::Terrain;

use crate::base::error::{Error, Result};
use crate::blob::text;
use crate::climate::Climate;
use crate::grid::ClimateGrid;
use crate::map::{HeightMap, Placement};
use crate::season::SeasonCycle;

/// A cycle and a climate, stored so that they carry on byte for byte as the originals would. Under a later
/// [`MODEL_VERSION`](crate::MODEL_VERSION) they open with all their values, and play on by its rules.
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
#[derive(Clone)]
pub struct Save {
    placement: Placement,
    needs_map: bool,
    form: Form,
}

#[derive(Clone)]
enum Form {
    Captured(Box<Snapshot>),
    /// Bytes of any version, which have been checked.
    Stored(Vec<u8>),
}

impl Save {
    /// Captures a cycle and a climate of either type. It copies no cells, so it takes microseconds at any size.
    /// The work is in [`to_bytes`](Self::to_bytes), which can run on another thread while the game goes on.
    ///
    /// ```
    /// use frostline::{ClimateGrid, HeightMap, Save, SeasonCycle};
    ///
    /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(64, 64, vec![1100.0; 4096])?, &Default::default())?;
    /// let seasons = SeasonCycle::default();
    /// let save = Save::capture(&seasons, &climate)?;
    /// let writing = std::thread::spawn(move || save.to_bytes());
    /// seasons.apply(&mut climate); // does not wait, and does not change the save
    /// assert!(Save::from_bytes(&writing.join().unwrap()).is_ok());
    /// # Ok::<(), frostline::Error>(())
    /// ```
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
    /// let climate = ClimateGrid::simulate(&HeightMap::from_metres(8, 8, vec![1100.0; 64])?, &Default::default())?;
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
        Ok(Self {
            placement: grid.meta.placement,
            needs_map: grid.meta.model.needs_map() && !is_standalone,
            form: Form::Captured(Box::new(Snapshot::new(seasons, grid, is_standalone))),
        })
    }

    /// Whether [`restore`](Self::restore) needs the height map.
    #[must_use]
    pub fn needs_map(&self) -> bool {
        self.needs_map
    }

    /// The width and height of the climate that [`restore`](Self::restore) will allocate.
    #[must_use]
    pub fn size(&self) -> [u32; 2] {
        [self.placement.size.width, self.placement.size.height]
    }

    /// Gives back the cycle and the climate. A tile remembers its place in the world.
    ///
    /// # Errors
    /// The map is needed and missing, is of another size, or is other terrain; or the save is damaged.
    pub fn restore(&self, map: Option<&HeightMap>) -> Result<(SeasonCycle, ClimateGrid)> {
        map.iter().try_for_each(|map| self.placement.check_map(map))?;
        match self.needs_map {
            true => {
                map.ok_or(Error::MapNeeded)?.or_earlier(|map| self.restore_with(Terrain::Same(map)))
            }
            false => self.restore_with(Terrain::Stored),
        }
    }

    /// [`restore`](Self::restore) for a game that has changed its terrain since the save was made.
    ///
    /// A simulated climate gets the heights, surfaces and normal year that a new one on `map` would have. It keeps its
    /// snow, ice and mud, and its influences, shelter, weather, options and time. Land that has become water starts
    /// open. Classic's snow follows its terrain, so that keeps only what was edited or is still easing.
    ///
    /// ```
    /// use frostline::{Climate, ClimateGrid, Error, HeightMap, Save, SeasonCycle};
    ///
    /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(8, 8, vec![500.0; 64])?, &Default::default())?;
    /// climate.set_snow_depth(3, 3, 0.4);
    /// let save = Save::capture(&SeasonCycle::default(), &climate)?;
    ///
    /// let patched = HeightMap::from_metres(8, 8, vec![800.0; 64])?;
    /// let (_, climate) = match save.restore(Some(&patched)) {
    ///     Err(Error::WrongMap) => save.restore_onto(&patched)?,
    ///     other => other?,
    /// };
    /// assert_eq!(climate.snow_depth(3, 3), 0.4);
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// The map is of another size or is another tile, or the save is damaged. A save from 0.2 or earlier is stored
    /// as a difference from its own map, so it may give [`Error::WrongMap`]: restore it with that map, and capture it
    /// again.
    pub fn restore_onto(&self, map: &HeightMap) -> Result<(SeasonCycle, ClimateGrid)> {
        self.placement.check_map(map)?;
        self.restore_with(Terrain::Changed(map))
    }

    fn restore_with(&self, terrain: Terrain<'_>) -> Result<(SeasonCycle, ClimateGrid)> {
        let record = match &self.form {
            Form::Captured(snapshot) => snapshot.record(),
            Form::Stored(bytes) => read(bytes)?,
        };
        let grid = restore::restore(&record, terrain)?;
        Ok((record.seasons, grid))
    }

    /// The stored form, which is the same on every platform and opens in every later release. A save that was read
    /// from bytes gives those bytes.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.bytes().into_owned()
    }

    fn bytes(&self) -> Cow<'_, [u8]> {
        match &self.form {
            Form::Captured(snapshot) => v3::write(&snapshot.record()).into(),
            Form::Stored(bytes) => bytes.into(),
        }
    }

    /// Reads and checks the stored form of any release. It allocates little more than `bytes` is long.
    ///
    /// # Errors
    /// The bytes are not a save, or it is from a newer release, cut short, too long or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let record = read(bytes)?;
        Ok(Self {
            placement: record.placement,
            needs_map: record.needs_map(),
            form: Form::Stored(bytes.to_vec()),
        })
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

fn read(bytes: &[u8]) -> Result<Record<'_>> {
    let sections = Sections::open(bytes)?;
    let record = match sections.version {
        1 => v1::read(&sections),
        2 => v2::read(&sections),
        _ => v3::read(&sections),
    };
    record.map_err(as_damage)
}

/// Two saves are equal if they store the same. To tell, it encodes each that is not yet bytes.
impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        Sections::open(&self.bytes()) == Sections::open(&other.bytes())
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save").field("size", &self.size()).finish_non_exhaustive()
    }
}
