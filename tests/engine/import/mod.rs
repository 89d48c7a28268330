//! Reading terrain files.

mod damage;
mod earlier;
mod files;
mod formats;
mod gis;
mod pictures;
mod raw;
mod water;

use frostline::{Error, Hemisphere, Terrain};

use files::plain;

fn open(bytes: &[u8], name: &str) -> Result<Terrain, Error> {
    Terrain::from_bytes(bytes, name, &plain())
}

fn samples(terrain: &Terrain) -> Vec<Option<f32>> {
    let width = terrain.width() as i32;
    (0..width * terrain.height() as i32).map(|at| terrain.sample(at % width, at / width)).collect()
}

fn latitudes(terrain: &Terrain) -> Option<[f32; 2]> {
    match terrain.temperature_options().hemisphere {
        Hemisphere::Range { top, bottom } => Some([top as f32, bottom as f32]),
        _ => None,
    }
}

fn assumes(terrain: &Terrain, words: &str) -> bool {
    terrain.assumptions().iter().any(|note| note.contains(words))
}

#[track_caller]
fn assert_refused(result: Result<Terrain, Error>, words: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}
