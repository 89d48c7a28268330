//! Reading a terrain file from disk, and the small files that GIS tools keep beside it.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::raster::bad;
use crate::base::error::{Error, Result};

pub const MAX_FILE: u64 = 4 << 30;

/// An `.aux.xml` can be long, with a histogram in it.
const MAX_TEXT: u64 = 16 << 20;

/// A file that says more about the terrain file that it lies beside.
#[derive(Clone, Copy)]
pub enum Companion {
    /// `.prj`: the coordinate system.
    Projection,
    /// `.tfw` and the like: where the cells lie in that system.
    WorldFile,
    /// `.aux.xml`: whatever GDAL could not put in the file itself.
    Auxiliary,
    /// `.msk`: which cells are void.
    Mask,
}

impl Companion {
    pub const ALL: [Self; 4] = [Self::Projection, Self::WorldFile, Self::Auxiliary, Self::Mask];

    /// The names that it may have.
    fn paths(self, terrain: &Path) -> impl Iterator<Item = PathBuf> {
        let own = terrain.extension().unwrap_or_default().to_string_lossy();
        let ends: String = own.chars().take(1).chain(own.chars().last()).collect();
        let (kept, endings) = match self {
            Self::Projection => ("".into(), vec!["prj".to_owned()]),
            Self::WorldFile => {
                ("".into(), vec![format!("{ends}w"), format!("{own}w"), "wld".into()])
            }
            Self::Auxiliary => (own, vec![".aux.xml".to_owned()]),
            Self::Mask => (own, vec![".msk".to_owned()]),
        };
        let cases = endings.into_iter().flat_map(|end| [end.to_lowercase(), end.to_uppercase()]);
        cases.map(move |end| terrain.with_extension(format!("{kept}{end}").trim_start_matches('.')))
    }

    /// Its bytes, if they are among some named files. Any folder or capital in a name is ignored.
    pub fn among(self, terrain: &str, files: &[(&str, &[u8])]) -> Option<Vec<u8>> {
        let plain = |name: &str| name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let terrain = PathBuf::from(plain(terrain));
        let found = |path: PathBuf| {
            files.iter().find(|(name, _)| path != terrain && path == Path::new(&plain(name)))
        };
        self.paths(&terrain).find_map(found).map(|(_, bytes)| bytes.to_vec())
    }

    /// Its bytes, if it is there.
    pub fn read(self, terrain: &Path) -> Result<Option<Vec<u8>>> {
        let most = if matches!(self, Self::Mask) { MAX_FILE } else { MAX_TEXT };
        let found = self.paths(terrain).find(|path| path != terrain && path.is_file());
        let about = |path: &Path, error| bad(format_args!("{}: {error}", path.display()));
        found.map(|path| read_file(&path, most).map_err(|error| about(&path, error))).transpose()
    }
}

/// Every file that may be read along with `terrain`.
#[cfg(feature = "internal-tools")]
pub fn companions(terrain: &Path) -> impl Iterator<Item = PathBuf> {
    Companion::ALL.into_iter().flat_map(|kind| kind.paths(terrain))
}

pub fn read_file(path: &Path, most: u64) -> Result<Vec<u8>> {
    let too_large =
        || bad(format_args!("the file is over {} MiB; cut the terrain into tiles", most >> 20));
    let file = std::fs::File::open(path).map_err(bad)?;
    let len = file.metadata().map_err(bad)?.len();
    if len > most {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len as usize).map_err(|_| Error::OutOfMemory { bytes: len })?;
    // A pipe has no length to check beforehand.
    if file.take(most + 1).read_to_end(&mut bytes).map_err(bad)? as u64 > most {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}
