//! Maps of what is observed and simulated, as SVG. A map is one path for each colour, since a plotting
//! library's rectangle for each cell would take a megabyte.

use crate::earth::{Compared, locate};
use crate::valley::Picture;

/// In observed cells.
const WIDTH: usize = 180;
const HEIGHT: usize = 90;

/// Colours and their names.
type Key = [(&'static str, &'static str)];

const GROUPS: &Key = &[
    ("#2166ac", "A tropical"),
    ("#e9b44c", "B dry"),
    ("#5aae61", "C temperate"),
    ("#8c6bb1", "D snowy"),
    ("#aaa", "E polar"),
];

const CELSIUS: &Key = &[
    ("#313695", "under -30"),
    ("#4575b4", "to -20"),
    ("#74add1", "to -10"),
    ("#c6e4ef", "to 0"),
    ("#fee090", "to 10"),
    ("#fdae61", "to 20"),
    ("#f46d43", "to 30"),
    ("#a50026", "over 30 °C"),
];

const ERRORS: &Key = &[
    ("#2166ac", "over 6 too cold"),
    ("#92c5de", "2 to 6 too cold"),
    ("#ddd", "within 2 °C"),
    ("#f4a582", "2 to 6 too warm"),
    ("#b2182b", "over 6 too warm"),
];

const MM: &Key = &[
    ("#a6611a", "under 125"),
    ("#dfc27d", "to 250"),
    ("#f6e8c3", "to 500"),
    ("#80cdc1", "to 1000"),
    ("#35978f", "to 2000"),
    ("#01665e", "over 2000 mm"),
];

const SNOW: &Key = &[
    ("#e4eef6", "snow in both"),
    ("#6b5b3e", "bare in both"),
    ("#2166ac", "only observed"),
    ("#e9a23b", "only simulated"),
    ("#aaa", "glacier or cloud"),
];

pub fn valley(pictures: &[Picture]) -> String {
    let side = 2 * WIDTH / pictures.len().max(3) - 2;
    let panel = |(index, picture): (usize, &Picture)| {
        let (width, rows) = (picture.width, picture.cells.len() / picture.width);
        let colour = |x: usize, y: usize| {
            let cell = picture.cells[y * width / side * width + x * width / side];
            Some(cell.map_or(4, |[seen, ours]| usize::from(!seen) + 2 * usize::from(seen != ours)))
        };
        let grid: Vec<Vec<_>> = (0..rows.min(width) * side / width)
            .map(|y| (0..side).map(|x| colour(x, y)).collect())
            .collect();
        at(
            index * (side + 4),
            12,
            &drawn(&format!("{}: kappa {:.2}", picture.date, picture.kappa()), SNOW, &grid),
        )
    };
    let parts: Vec<String> =
        pictures.iter().enumerate().map(panel).chain([key(side + 12, SNOW)]).collect();
    page(&parts, side + 20)
}

pub fn rain(cells: &[Compared<'_>]) -> String {
    let band = |mm: f64| ((mm / 62.5).log2() as usize).min(MM.len() - 1);
    let seen = map("Rain and snow in a year, observed", MM, cells, |cell| {
        cell.rain_ratio().and(cell.observed.yearly_mm).map(band)
    });
    let ours = map("Simulated", MM, cells, |cell| cell.rain_ratio().map(|_| band(cell.yearly_mm)));
    page(&[at(0, 12, &seen), at(184, 12, &ours), key(92, MM)], 100)
}

pub fn koppen(cells: &[Compared<'_>]) -> String {
    let index = |group: char| group as usize - 'A' as usize;
    let commonest = |cell: &Compared<'_>| {
        let count = |group: &char| cell.koppen.iter().filter(|&other| other == group).count();
        cell.observed.koppen.and(cell.koppen.iter().copied().max_by_key(count)).map(index)
    };
    let seen =
        map("Köppen group, observed", GROUPS, cells, |cell| cell.observed.koppen.map(index));
    page(
        &[
            at(0, 12, &seen),
            at(184, 12, &map("Simulated", GROUPS, cells, commonest)),
            key(106, GROUPS),
        ],
        114,
    )
}

pub fn temperature(cells: &[Compared<'_>]) -> String {
    let mut parts = vec![key(180, CELSIUS), key(280, ERRORS)];
    for (x, month, name) in [(0, 0, "January"), (184, 6, "July")] {
        // Each panel's value is so much of the observed temperature and so much of the simulated.
        for (y, what, [seen, ours], key, step) in [
            (12, "observed", [1.0, 0.0], CELSIUS, 10.0),
            (100, "simulated", [0.0, 1.0], CELSIUS, 10.0),
            (200, "error", [-1.0, 1.0], ERRORS, 4.0),
        ] {
            let band = |cell: &Compared<'_>| {
                let value = seen * cell.observed.celsius[month] + ours * cell.celsius[month];
                let band = (value / step + key.len() as f64 / 2.0) as usize;
                cell.counts_for_temperature().then_some(band.min(key.len() - 1))
            };
            parts.push(at(x, y, &map(&format!("{name}, {what}"), key, cells, band)));
        }
    }
    page(&parts, 288)
}

fn map(
    title: &str,
    key: &Key,
    cells: &[Compared<'_>],
    colour: impl Fn(&Compared<'_>) -> Option<usize>,
) -> String {
    let mut grid = vec![vec![None; WIDTH]; HEIGHT];
    for cell in cells {
        let (col, row) = locate(cell.observed.latitude, cell.observed.longitude);
        grid[row as usize / 2][col as usize / 2] = colour(cell);
    }
    drawn(title, key, &grid)
}

fn drawn(title: &str, key: &Key, grid: &[Vec<Option<usize>>]) -> String {
    let mut paths = vec![String::new(); key.len()];
    for (y, line) in grid.iter().enumerate() {
        let mut x = 0;
        for run in line.chunk_by(|a, b| a == b) {
            if let Some(colour) = run[0] {
                paths[colour] += &format!("M{x} {y}h{}", run.len());
            }
            x += run.len();
        }
    }
    let path = |(path, (colour, _)): (&String, &(&str, &str))| {
        format!("<path stroke='{colour}' d='{path}'/>\n")
    };
    format!("<text y='-3'>{title}</text>\n{}", String::from_iter(paths.iter().zip(key).map(path)))
}

fn key(y: usize, key: &Key) -> String {
    let entry = |(index, (colour, name))| {
        let swatch = format!("<rect width='5' height='5' fill='{colour}'/>");
        at(index * 2 * WIDTH / key.len(), y, &format!("{swatch}<text x='7' y='4.5'>{name}</text>"))
    };
    key.iter().copied().enumerate().map(entry).collect()
}

fn at(x: usize, y: usize, part: &str) -> String {
    format!("<g transform='translate({} {y})'>{part}</g>\n", x + 4)
}

fn page(parts: &[String], height: usize) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='930' height='{}' viewBox='0 0 372 {height}' \
         font-family='sans-serif' font-size='5.5' shape-rendering='crispEdges'>\n\
         <rect width='372' height='{height}' fill='white'/>\n{}</svg>\n",
        height * 5 / 2,
        parts.concat()
    )
}
