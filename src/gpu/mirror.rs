//! The mirror: patching it from readbacks, and sharing it with other threads.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::area::Area;
use crate::base::cell::Cell;
use crate::grid::{ClimateGrid, Meta};
use crate::protocol::Footprint;
use crate::store::Planes;

/// Reads a [`ClimateData`](crate::ClimateData)'s mirror from any thread.
///
/// ```
/// use frostline::{Adapters, Climate, ClimateData, ClimateGrid};
///
/// let (device, queue) = frostline::headless(Adapters::Any)?;
/// let mut climate = ClimateData::new(&device, &queue, ClimateGrid::new(8, 8)?)?;
/// let reader = climate.reader();
/// climate.set_snow_depth(3, 3, 1.0);
/// climate.sync()?;
///
/// let gameplay = std::thread::spawn(move || reader.snapshot().snow_depth(3, 3));
/// assert_eq!(gameplay.join().unwrap(), 1.0);
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MirrorReader(Arc<Mutex<ClimateGrid>>);

impl MirrorReader {
    /// The latest whole version, which never changes while you hold it. It copies no cells, and
    /// waits only while a readback is being patched in. It outlives the climate.
    #[must_use]
    pub fn snapshot(&self) -> ClimateGrid {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, ClimateGrid> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The records of some jobs, in their order.
#[derive(Debug)]
pub struct Arrival<'a> {
    pub footprints: &'a [Footprint],
    pub records: &'a [u8],
}

#[derive(Debug)]
pub struct Mirror {
    pub grid: ClimateGrid,
    pub reader: MirrorReader,
}

impl Mirror {
    pub fn new(grid: &ClimateGrid) -> Self {
        Self { grid: grid.clone(), reader: MirrorReader(Arc::new(Mutex::new(grid.clone()))) }
    }

    /// Moves to a version that has the same cells.
    pub fn relabel(&mut self, meta: &Meta) {
        if self.grid.meta.version != meta.version {
            self.grid.meta = meta.clone();
            self.reader.lock().meta = meta.clone();
            self.grid.planes.first.end_frame();
        }
    }

    pub fn change(&mut self, change: impl FnOnce(&mut ClimateGrid)) {
        let mut shared = self.reader.lock();
        // Readers are locked out, so their handle on the cells need not count as a snapshot.
        shared.planes = Planes::none();
        change(&mut self.grid);
        *shared = self.grid.clone();
    }

    pub fn take_in<'a>(&mut self, arrivals: impl Iterator<Item = Arrival<'a>>, meta: Meta) {
        self.change(|grid| {
            for Arrival { footprints, records } in arrivals {
                let mut quads: &[[Cell; 4]] = records.as_chunks().0.as_chunks().0;
                for Footprint { planes, area } in footprints {
                    for plane in planes.clone() {
                        scatter(&mut grid.planes, plane, area, quads);
                        quads = &quads[area.quads()..];
                    }
                }
            }
            grid.planes.first.end_frame();
            grid.meta = meta;
        });
    }
}

fn scatter(planes: &mut Planes, plane: usize, area: &Area, records: &[[Cell; 4]]) {
    planes.write_area(plane, area, |here, cells| {
        for (points, record) in here.points.iter().zip(&records[here.first_record..]) {
            points
                .cols()
                .iter()
                .zip(record)
                .for_each(|(&col, &cell)| cells[usize::from(col)] = cell);
        }
        for span in here.spans {
            let cols = span.cols();
            cells[cols.clone()]
                .copy_from_slice(&records[area.record_of(span)..].as_flattened()[..cols.len()]);
        }
    });
}
