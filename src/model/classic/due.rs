//! From the classes, segments and rows that a step can change to a list of their cells.

use super::index::Class;
use super::row::{Row, SEGMENT};
use crate::base::area::Area;

/// A listed cell costs about this many times as much as one in an unbroken span.
const LISTED_COST: usize = 3;

/// Something that is due in one row.
#[derive(Clone, Copy, Debug)]
pub enum Due {
    /// The class of this base byte, which the row has.
    Class(u8),
    /// The segments that the row says are due.
    Segments,
    Everything,
}

/// The cells of `due`, which is in row order, tagged with their row's term.
pub fn list(due: &[(u16, Due)], rows: &[Row], terms: &[i32], width: usize) -> Area {
    // Each class lies somewhere else in memory. Reading them in short loops of their own lets the
    // processor wait for many at once.
    let class = |&(row, due): &(u16, Due)| {
        if let Due::Class(base) = due {
            rows[usize::from(row)].index.class(base)
        } else {
            Class::EMPTY
        }
    };
    let classes: Vec<Class<'_>> = due.iter().map(class).collect();
    let classes: Vec<&[u16]> = classes.into_iter().map(Class::cols).collect();
    std::hint::black_box(
        classes
            .iter()
            .fold(0, |sum, cols| sum ^ cols.first().unwrap_or(&0) ^ cols.last().unwrap_or(&0)),
    );

    let mut area = Area::with_room_for(classes.iter().map(|cols| cols.len().div_ceil(4)).sum());
    let (mut rest, mut cols) = (classes.as_slice(), Vec::new());
    for here in due.chunk_by(|a, b| a.0 == b.0) {
        let classes;
        (classes, rest) = rest.split_at(here.len());
        let (row, last) = here[here.len() - 1];
        let (row, tag) = (usize::from(row), terms[usize::from(row)] as u32);
        match last {
            Due::Everything => area.add_span(row, 0..width, tag),
            _ if LISTED_COST * classes.iter().map(|cols| cols.len()).sum::<usize>() > width => {
                area.add_span(row, 0..width, tag)
            }
            Due::Class(_) => classes.iter().for_each(|cols| area.add_points(row, cols, tag)),
            Due::Segments => {
                cols.clear();
                classes.iter().for_each(|class| {
                    cols.extend(
                        class.iter().filter(|&&col| !rows[row].is_due(usize::from(col) / SEGMENT)),
                    )
                });
                area.add_points(row, &cols, tag);
                rows[row].due_segments().for_each(|run| {
                    area.add_span(row, run.start * SEGMENT..width.min(run.end * SEGMENT), tag)
                });
            }
        }
    }
    area
}
