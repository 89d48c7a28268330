//! ESRI ASCII grids, as GIS tools, editors, spreadsheets and locales spell them.

use std::collections::HashMap;

use crate::base::error::{Error, Result};
use crate::base::size::Size;
use crate::import::Units;
use crate::import::gis::Transform;
use crate::import::raster::{Raster, bad, cut_short};

const KEYS: [&str; 13] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "xdim",
    "ydim",
    "nodatavalue",
    "nodata",
];

/// What writers put for a void in place of a number.
const VOIDS: [&str; 10] =
    ["*", "na", "n/a", "null", "nodata", "-nan(ind)", "1.#qnan", "-1.#qnan", "-1.#ind", "1.#inf"];

/// ESRI's void, where the header names none.
const DEFAULT_NODATA: f64 = -9999.0;

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ';' | '"' | '\u{1a}' | '\0' | '\u{feff}')
}

/// Splits text into words, also at commas if `commas_part`. A comma at either end of a word cannot be
/// a decimal mark, so it is always dropped.
fn words(text: &str, commas_part: bool) -> impl Iterator<Item = &str> {
    let words = text.split(move |c: char| is_gap(c) || (commas_part && c == ','));
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| {
        let word = word.to_ascii_lowercase();
        // A decimal comma, a typographer's minus, and Fortran's exponent.
        let plain = word.replace(',', ".").replace('\u{2212}', "-").replace('d', "e");
        plain.parse().ok().or(VOIDS.contains(&word.as_str()).then_some(f64::NAN))
    })
}

/// Whether a comma could be a thousands separator: `1,234` may mean 1234 or 1.234.
fn could_be_thousands(word: &str) -> bool {
    let (whole, rest) = word.trim_start_matches(['-', '+']).split_once(',').unwrap_or_default();
    (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
}

struct Grid<'a> {
    text: &'a str,
    header: HashMap<String, &'a str>,
    body: &'a str,
}

impl<'a> Grid<'a> {
    fn split(text: &'a str) -> Result<Self> {
        let mut grid = Self { text, header: HashMap::new(), body: text };
        let is_lead = |c: char| is_gap(c) || matches!(c, ',' | '=' | ':');
        loop {
            let line = grid.body.trim_start_matches(is_lead);
            let (word, rest) = line.split_at(line.find(is_lead).unwrap_or(line.len()));
            let key = word.to_ascii_lowercase().replace(['_', '-'], "").replace("centre", "center");
            if KEYS.contains(&key.as_str())
                && grid.header.len() < KEYS.len()
                && !(key == "nodata" && grid.header.contains_key("nodatavalue"))
            {
                let rest = rest.trim_start_matches(is_lead);
                let (value, rest) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
                if grid.header.insert(key, value.trim_matches(',')).is_some() {
                    return Err(grid.at(word, "is in the header twice"));
                }
                grid.body = rest;
            } else if !word.is_empty()
                && (grid.header.is_empty()
                    || word.starts_with('#')
                    || word.eq_ignore_ascii_case("byteorder"))
            {
                // A title or a comment.
                grid.body = &line[line.find(['\n', '\r']).unwrap_or(line.len())..];
            } else {
                return Ok(grid);
            }
        }
    }

    /// An error about `word`, which is a slice of the text.
    fn at(&self, word: &str, problem: &str) -> Error {
        let before = &self.text[..word.as_ptr().addr() - self.text.as_ptr().addr()];
        let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
        bad(format_args!("line {line}: {:?} {problem}", word.chars().take(40).collect::<String>()))
    }

    fn field(&self, names: &[&str]) -> Result<Option<f64>> {
        let word = names.iter().find_map(|&name| self.header.get(name));
        word.map(|word| number(word).ok_or_else(|| self.at(word, "is not a number"))).transpose()
    }

    fn side(&self, name: &str) -> Result<u32> {
        let side = self
            .field(&[name])?
            .ok_or_else(|| bad(format_args!("the grid's header has no {name}")))?;
        if f64::from(side as u32) == side {
            Ok(side as u32)
        } else {
            Err(self.at(self.header[name], "is not a number of cells"))
        }
    }

    /// Whether commas separate values (true) or are decimal marks. The reading that gives as many
    /// values as the header has cells is the right one.
    fn commas_part(&self, size: Size) -> Result<bool> {
        let count = |commas_part: bool| words(self.body, commas_part).count();
        let found = count(false);
        if found == size.cells() {
            let with_commas = || words(self.body, false).filter(|word| word.contains(','));
            let settled =
                self.header.values().any(|word| word.contains(',') && !could_be_thousands(word))
                    || !with_commas().all(could_be_thousands);
            return match with_commas().next() {
                Some(word) if self.body.contains('.') => Err(self.at(word, "has a comma where other values have a point; save the grid with decimal points and no separators")),
                Some(word) if !settled => Err(self.at(word, "could have a decimal comma or a thousands separator; save the grid with decimal points and no separators")),
                _ => Ok(false),
            };
        }
        // A cut-off grid with decimal commas could match the count by chance if split at its commas.
        // So commas are tried as separators only where no row has spaces between its values.
        let spaced = self.body.split(['\n', '\r']).any(|line| words(line, false).nth(1).is_some());
        match if spaced { found } else { count(true) } {
            found if found == size.cells() => Ok(true),
            found if found < size.cells() => Err(cut_short(size)),
            found => {
                let stray = words(self.body, !spaced).find(|word| number(word).is_none());
                let many = || {
                    bad(format_args!(
                        "the header says {}x{} cells, but {found} values follow",
                        size.width, size.height
                    ))
                };
                Err(stray.map_or_else(many, |word| self.at(word, "is not a number")))
            }
        }
    }

    /// Where the cells lie, if the header says.
    fn transform(&self, size: Size) -> Result<Option<Transform>> {
        let x = self.field(&["xllcorner", "xllcenter"])?;
        let (y, down) =
            (self.field(&["yllcorner", "yllcenter"])?, self.field(&["cellsize", "dy", "ydim"])?);
        let (Some(x), Some(y), Some(down)) = (x, y, down.filter(|&down| down > 0.0)) else {
            return Ok(None);
        };
        let across = self.field(&["dx", "xdim"]).ok().flatten().filter(|&across| across > 0.0);
        let inset = |corner: &str| if self.header.contains_key(corner) { 0.0 } else { 0.5 };
        Ok(Some(Transform {
            cell: [inset("xllcorner"), f64::from(size.height) - inset("yllcorner")],
            point: [x, y],
            per_col: [across.unwrap_or(down), 0.0],
            per_row: [0.0, -down],
        }))
    }
}

pub fn read(bytes: &[u8]) -> Result<Raster> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let grid = Grid::split(&text)?;
    let size = Size::new(grid.side("ncols")?, grid.side("nrows")?)?;
    let commas_part = grid.commas_part(size)?;
    // The nodata value is compared as an f32, because writers print it with more digits in the header
    // than in the body, or fewer.
    let nodata = grid.field(&["nodatavalue", "nodata"])?.unwrap_or(DEFAULT_NODATA) as f32;

    let mut raster = Raster::new(size, Units::Metres)?;
    for (sample, word) in raster.samples.iter_mut().zip(words(grid.body, commas_part)) {
        let value = number(word).ok_or_else(|| grid.at(word, "is not a number"))? as f32;
        *sample = if value == nodata { f32::NAN } else { value };
    }
    raster.metadata.transform = grid.transform(size)?;
    Ok(raster)
}
