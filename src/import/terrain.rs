//! [`Terrain`]: a file's samples, and what is known about them.

use std::fmt;
use std::path::Path;

use super::files::{Companion, MAX_FILE, read_file};
use super::gis::{self, Metadata};
use super::heights::to_heights;
use super::place::Place;
use super::raster::{Guesses, Raster, bad};
use super::sniff::sniff;
use super::voids::{range_of, stray_mark};
use super::water::Water;
use super::{ImportOptions, TerrainFormat, Units, formats};
use crate::base::error::Result;
use crate::map::Placement;

/// Floats this large mark voids, whether or not the file says so.
const ABSURD: f32 = 1e30;

/// The samples of a terrain file, in its own units, with row 0 at the top.
///
/// `docs/terrain.md` lists the formats.
///
/// ```
/// use frostline::{ClimateGrid, ImportOptions, Terrain};
///
/// let file = "ncols 3\nnrows 1\nxllcorner 7\nyllcorner 46\ncellsize 0.1\n550 -9999 1650";
/// let terrain = Terrain::from_bytes(file.as_bytes(), "alps.asc", &ImportOptions::default())?;
/// assert_eq!((terrain.range(), terrain.nodata()), ([550.0, 1650.0], 1));
///
/// let options = terrain.simulation_options(); // with the file's latitudes and cell size
/// let climate = ClimateGrid::simulate(&terrain.clone().into_simulation_map()?, &options)?;
///
/// let options = terrain.temperature_options(); // or under classic
/// let map = terrain.into_height_map(&options)?;
/// assert_eq!(map.levels(), [1.0, 2.0, 3.0]);
/// let climate = ClimateGrid::from_map(&map, &options)?;
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone)]
pub struct Terrain {
    pub(super) format: TerrainFormat,
    pub(super) raster: Raster,
    pub(super) options: ImportOptions,
    pub(super) placement: Placement,
    pub(super) place: Place,
    pub(super) water: Water,
    pub(super) assumptions: Vec<String>,
    /// The same file as release 0.2 read it, if that differs.
    pub(super) earlier: Option<Box<Self>>,
    /// How many of its voids are sea.
    pub(super) sea_voids: usize,
    /// Whether it is a picture that has a floor of sea, and a globe's proportions.
    pub(crate) looks_like_a_planet: bool,
    metres_per_unit: Option<f64>,
    range: [f32; 2],
    nodata: usize,
}

impl Terrain {
    /// Reads a file of at most 4 GiB, with any `.prj`, world file, `.aux.xml` or `.msk` that lies beside it.
    ///
    /// # Errors
    /// A file cannot be read, or those of [`from_bytes`](Self::from_bytes).
    pub fn open(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Self> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self::read(&read_file(path, MAX_FILE)?, &name, |kind| kind.read(path), options)
    }

    /// Reads a file's bytes. Its `name` tells the formats that have no signature.
    ///
    /// # Errors
    /// The format is unknown, the file is cut short or damaged, it is past the size limits, it has no
    /// valid sample, or it needs an option that was not given or cannot use one that was.
    pub fn from_bytes(bytes: &[u8], name: &str, options: &ImportOptions) -> Result<Self> {
        Self::read(bytes, name, |_| Ok(None), options)
    }

    /// [`from_bytes`](Self::from_bytes), with the names and bytes of the files that [`open`](Self::open) would find beside it.
    /// The [assumptions](Self::assumptions) name any that is not one of those.
    ///
    /// ```
    /// use frostline::Terrain;
    ///
    /// let prj: &[u8] = b"Projection UTM\nZone 13\nZunits FEET\nUnits METERS";
    /// let grid = b"ncols 1 nrows 1 xllcorner 500000 yllcorner 4400000 cellsize 30 1000";
    /// let terrain = Terrain::from_files(grid, "hill.asc", &[("hill.prj", prj)], &Default::default())?;
    /// assert_eq!(terrain.metres_per_unit(), Some(0.3048));
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of `from_bytes`.
    pub fn from_files(
        bytes: &[u8],
        name: &str,
        beside: &[(&str, &[u8])],
        options: &ImportOptions,
    ) -> Result<Self> {
        let mut terrain = Self::read(bytes, name, |kind| Ok(kind.among(name, beside)), options)?;
        let is_used = |other: &str| {
            Companion::ALL.iter().any(|kind| kind.among(name, &[(other, &[])]).is_some())
        };
        let unused = beside.iter().filter(|(other, _)| !is_used(other));
        terrain.raster.notes.extend(unused.map(|(other, _)| {
            format!("that {other} is not about it, since {name} has no such companion")
        }));
        terrain.list_assumptions();
        Ok(terrain)
    }

    fn read(
        bytes: &[u8],
        name: &str,
        companion: impl Fn(Companion) -> Result<Option<Vec<u8>>>,
        options: &ImportOptions,
    ) -> Result<Self> {
        let read = |guesses| Self::read_with(bytes, name, &companion, options, guesses);
        let mut terrain = read(Guesses::Present)?;
        if terrain.raster.was_read_otherwise {
            terrain.earlier = read(Guesses::OfRelease02).ok().map(Box::new);
        }
        terrain.list_assumptions();
        Ok(terrain)
    }

    fn read_with(
        bytes: &[u8],
        name: &str,
        companion: &dyn Fn(Companion) -> Result<Option<Vec<u8>>>,
        options: &ImportOptions,
        guesses: Guesses,
    ) -> Result<Self> {
        options.validate()?;
        let name = name.to_ascii_lowercase();
        let format = sniff(bytes, &name)?;
        options.check_applies(format)?;
        let mut raster = formats::read(format, bytes, &name, options, guesses)?;
        if format != TerrainFormat::Hgt && raster.units != Units::Levels {
            add_companions(&mut raster, format, companion, guesses)?;
        }
        let placement = match options.tile_origin.zip(options.world_size) {
            Some((origin, world)) => Placement::new(raster.size, origin, world)?,
            None => Placement::whole(raster.size),
        };
        let metres_per_unit = to_heights(&mut raster, options);
        let place = Place::of(&mut raster, &placement);
        if place.latitudes.is_some() && place.world_latitudes.is_none() {
            return Err(bad(
                "by ImportOptions::tile_origin and ImportOptions::world_size, this tile's world runs off the globe",
            ));
        }
        if options.flip_rows {
            raster.flip_rows();
        }

        raster
            .samples
            .iter_mut()
            .filter(|sample| sample.abs() >= ABSURD)
            .for_each(|sample| *sample = f32::NAN);
        let mut range = range_of(raster.samples.iter().copied());
        // Files that have been merged may have a mark of each.
        for _ in (0..4).filter(|_| guesses == Guesses::Present) {
            let Some(mark) = stray_mark(&raster, range, metres_per_unit) else { break };
            raster.void(&[mark]);
            raster.notes.push(format!("{mark} marks the cells that have no data"));
            (range, raster.was_read_otherwise) = (range_of(raster.samples.iter().copied()), true);
        }
        let nodata = raster.samples.iter().filter(|sample| sample.is_nan()).count();
        if nodata == raster.samples.len() {
            return Err(bad("every cell is nodata"));
        }
        let mut terrain = Self {
            water: Water::Below,
            format,
            raster,
            options: *options,
            placement,
            place,
            assumptions: Vec::new(),
            earlier: None,
            sea_voids: 0,
            looks_like_a_planet: false,
            metres_per_unit,
            range,
            nodata,
        };
        terrain.check_scale()?;
        terrain.find_sea(guesses)?;
        Ok(terrain)
    }

    /// What kind of file it was.
    #[must_use]
    pub fn format(&self) -> TerrainFormat {
        self.format
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> u32 {
        self.raster.size.width
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> u32 {
        self.raster.size.height
    }

    /// What the samples measure.
    #[must_use]
    pub fn units(&self) -> Units {
        self.raster.units
    }

    /// The lowest and highest valid sample.
    #[must_use]
    pub fn range(&self) -> [f32; 2] {
        self.range
    }

    /// How many cells have no data.
    #[must_use]
    pub fn nodata(&self) -> usize {
        self.nodata
    }

    /// One sample, or `None` off the map or where there is no data.
    #[must_use]
    pub fn sample(&self, col: i32, row: i32) -> Option<f32> {
        self.raster
            .size
            .index(col, row)
            .map(|at| self.raster.samples[at])
            .filter(|sample| sample.is_finite())
    }

    /// The length of the samples' unit, if they have one.
    #[must_use]
    pub fn metres_per_unit(&self) -> Option<f64> {
        self.metres_per_unit
    }

    /// Degrees north of the top and bottom edges, at the middle column, if the file says.
    #[must_use]
    pub fn latitudes(&self) -> Option<[f64; 2]> {
        self.place.latitudes
    }

    /// How far it is on the ground from one row to the next, if the file or the options say.
    #[must_use]
    pub fn cell_metres(&self) -> Option<f64> {
        self.options.cell_metres.or(self.place.cell_metres)
    }

    /// What had to be assumed to read the file and to give it a climate, as phrases for the user. One that
    /// holds for only one model says so.
    #[must_use]
    pub fn assumptions(&self) -> &[String] {
        &self.assumptions
    }
}

/// Adds what the files beside a raster say. As in GDAL, an `.aux.xml` overrides the raster, and the raster
/// overrides the rest.
fn add_companions(
    raster: &mut Raster,
    format: TerrainFormat,
    companion: impl Fn(Companion) -> Result<Option<Vec<u8>>>,
    guesses: Guesses,
) -> Result<()> {
    let text = |kind: Companion| {
        Ok(companion(kind)?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    };
    let auxiliary: Result<Option<String>> = text(Companion::Auxiliary);
    let auxiliary = gis::read_xml(&auxiliary?.unwrap_or_default(), &mut raster.notes);
    let mut metadata: Metadata = auxiliary.or(std::mem::take(&mut raster.metadata));
    if metadata.transform.is_none()
        && let Some(text) = text(Companion::WorldFile)?
    {
        metadata.transform = gis::read_world_file(&text);
        let note = "no place, as the world file beside it is not six numbers";
        raster.notes.extend(metadata.transform.is_none().then(|| note.to_owned()));
    }
    // Without a grid to apply to, a `.prj` must belong to some other file of the same name.
    if metadata.transform.is_some() {
        metadata =
            metadata.or(gis::read_projection(&text(Companion::Projection)?.unwrap_or_default()));
        if format == TerrainFormat::Tiff {
            raster.units = Units::Metres;
        }
    }
    raster.metadata = metadata;
    let mask = companion(Companion::Mask)?.map(|mask| formats::apply_mask(&mask, raster, guesses));
    mask.unwrap_or(Ok(())).map_err(|error| bad(format_args!("the .msk beside it: {error}")))
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("format", &self.format)
            .field("size", &self.raster.size)
            .finish_non_exhaustive()
    }
}
