//! [`Terrain`]: a file's samples, and their conversion to a height map.

use std::fmt;
use std::io::Read;
use std::path::Path;

use super::fill::fill_voids;
use super::raster::{Raster, bad};
use super::sniff::sniff;
use super::{ImportOptions, TerrainFormat, Units, ascii, hexworld, png, raw, tiff};
use crate::base::error::Result;
use crate::base::options::{FINITE, check};
use crate::map::{HeightMap, Hemisphere, TemperatureOptions};

const MAX_FILE: u64 = 4 << 30;

/// The default height of a level. It puts the default `elevation_max` at the height of the Himalayas,
/// so that only real mountains are cold enough for lasting snow.
const METRES_A_LEVEL: f64 = 550.0;

/// Floats this large mark voids, whether or not the file says so.
const ABSURD: f32 = 1e30;

/// The samples of a terrain file, in its own units, with row 0 at the top.
///
/// `docs/command-line.md` lists the formats.
///
/// ```
/// use frostline::{ClimateGrid, ImportOptions, Terrain};
///
/// let file = "ncols 3\nnrows 1\nxllcorner 7\nyllcorner 46\ncellsize 0.1\n550 -9999 1650";
/// let terrain = Terrain::from_bytes(file.as_bytes(), "alps.asc", &ImportOptions::default())?;
/// assert_eq!((terrain.range(), terrain.nodata()), ([550.0, 1650.0], 1));
///
/// let options = terrain.temperature_options(); // with the file's latitudes
/// let map = terrain.into_height_map(&options)?;
/// assert_eq!(map.levels(), [1.0, 2.0, 3.0]);
/// let climate = ClimateGrid::from_map(&map, &options)?;
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone)]
pub struct Terrain {
    format: TerrainFormat,
    raster: Raster,
    options: ImportOptions,
    range: [f32; 2],
    nodata: usize,
}

impl Terrain {
    /// Reads a file of at most 4 GiB. A `.prj` beside an ASCII grid says whether it is in degrees.
    ///
    /// # Errors
    /// The file cannot be read, or those of [`from_bytes`](Self::from_bytes).
    pub fn open(path: impl AsRef<Path>, options: &ImportOptions) -> Result<Self> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let projection = || {
            let bytes = ["prj", "PRJ"]
                .iter()
                .find_map(|kind| read_file(&path.with_extension(kind), 1 << 20).ok())?;
            Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
        };
        Self::read(&read_file(path, MAX_FILE)?, &name, projection, options)
    }

    /// Reads a file's bytes. Its `name` tells the formats that have no signature.
    ///
    /// # Errors
    /// The format is unknown, the file is cut short or damaged, it is past the size limits, it has no
    /// valid sample, or it needs an option that was not given or cannot use one that was.
    pub fn from_bytes(bytes: &[u8], name: &str, options: &ImportOptions) -> Result<Self> {
        Self::read(bytes, name, || None, options)
    }

    fn read(
        bytes: &[u8],
        name: &str,
        projection: impl Fn() -> Option<String>,
        options: &ImportOptions,
    ) -> Result<Self> {
        use TerrainFormat::*;
        options.sea_level.map_or(Ok(()), |sea| check("sea_level", sea, FINITE))?;
        options
            .level_height
            .map_or(Ok(()), |height| check("level_height", height, 1e-9..=f64::MAX))?;
        let name = name.to_ascii_lowercase();
        let format = sniff(bytes, &name)?;
        for (field, given, applies) in [
            ("encoding", options.encoding.is_some(), matches!(format, Png | Tiff)),
            ("size", options.size.is_some(), matches!(format, Raw | Hgt)),
            ("byte_order", options.byte_order.is_some(), format == Raw),
        ] {
            if given && !applies {
                return Err(bad(format_args!(
                    "ImportOptions::{field} does not apply to {format} files"
                )));
            }
        }
        let mut raster = match format {
            Png => png::read(bytes, options),
            Raw => raw::read_raw(bytes, &name, options),
            Hgt => raw::read_hgt(bytes, &name, options),
            Asc => ascii::read(bytes, projection().as_deref()),
            Tiff => tiff::read(bytes, options),
            Hxmp => hexworld::read_binary(bytes),
            HexmapJson => hexworld::read_json(bytes),
        }?;
        if options.flip_rows {
            raster.flip_rows();
        }

        let (mut range, mut nodata) = ([f32::MAX, f32::MIN], 0);
        for sample in &mut raster.samples {
            if sample.abs() < ABSURD {
                range = [range[0].min(*sample), range[1].max(*sample)];
            } else {
                (*sample, nodata) = (f32::NAN, nodata + 1);
            }
        }
        if nodata == raster.samples.len() {
            return Err(bad("every cell is nodata"));
        }
        Ok(Self { format, raster, options: *options, range, nodata })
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
            .filter(|sample| !sample.is_nan())
    }

    /// What had to be assumed to read the file, as phrases for the user.
    #[must_use]
    pub fn assumptions(&self) -> &[String] {
        &self.raster.notes
    }

    /// The default options, with the file's latitudes as a [`Hemisphere::Range`] if it knows them.
    #[must_use]
    pub fn temperature_options(&self) -> TemperatureOptions {
        let range = self.raster.latitudes.map(|[top, bottom]| Hemisphere::Range { top, bottom });
        TemperatureOptions::default().with_hemisphere(range.unwrap_or_default())
    }

    /// The sample that becomes level 0.
    #[must_use]
    pub fn sea_level(&self) -> f64 {
        self.options.sea_level.unwrap_or(if self.units() == Units::Unitless {
            self.range[0].into()
        } else {
            0.0
        })
    }

    /// The height of one level, in the file's units. A unitless file's highest sample becomes the
    /// options' `elevation_max`.
    #[must_use]
    pub fn level_height(&self, options: &TemperatureOptions) -> f64 {
        self.options.level_height.unwrap_or_else(|| match self.units() {
            Units::Metres => METRES_A_LEVEL,
            Units::Feet => METRES_A_LEVEL / 0.3048,
            Units::Levels => 1.0,
            Units::Unitless => {
                // With nothing above the sea there is no summit to scale by.
                let height = (f64::from(self.range[1]) - self.sea_level()) / options.elevation_max;
                if height > 0.0 && height.is_finite() { height } else { 1.0 }
            }
        })
    }

    /// Fills each void from its surroundings, and turns the samples into levels.
    ///
    /// # Errors
    /// The sea level and level height put a sample past what an `f32` holds.
    pub fn into_height_map(self, options: &TemperatureOptions) -> Result<HeightMap> {
        let (sea, level) = (self.sea_level(), self.level_height(options));
        let Raster { size, mut samples, .. } = self.raster;
        if self.nodata > 0 {
            fill_voids(&mut samples, size, self.nodata)?;
        }
        samples.iter_mut().for_each(|sample| *sample = ((f64::from(*sample) - sea) / level) as f32);
        HeightMap::new(size.width, size.height, samples)
    }
}

fn read_file(path: &Path, most: u64) -> Result<Vec<u8>> {
    let too_large =
        || bad(format_args!("the file is over {} MiB; cut the terrain into tiles", most >> 20));
    let file = std::fs::File::open(path).map_err(bad)?;
    let len = file.metadata().map_err(bad)?.len();
    if len > most {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len as usize).map_err(|_| crate::Error::OutOfMemory { bytes: len })?;
    // A pipe has no length to check beforehand.
    if file.take(most + 1).read_to_end(&mut bytes).map_err(bad)? as u64 > most {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("format", &self.format)
            .field("size", &self.raster.size)
            .finish_non_exhaustive()
    }
}
