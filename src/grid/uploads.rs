//! Keeping another renderer's textures in step with a `ClimateGrid`.

use std::collections::VecDeque;
use std::ops::Range;

use super::ClimateGrid;
use crate::base::size::Size;
use crate::model::simulation::SkyImage;
use crate::model::simulation::ground::TERRAIN;
use crate::model::{Model, Plan};
use crate::store::FEWEST_LAYERS;

/// A plane's changes come as at most this many rectangles.
const MOST_RECTANGLES: usize = 8;

/// One of the textures that [the shader library](crate::WGSL) reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureKind {
    /// RGBA8, with a texel for each cell.
    Climate,
    /// An array of such layers.
    Ground,
    /// Four unsigned 32-bit integers to a texel. Classic has none.
    Sky,
}

/// A rectangle of a texture and its new bytes, from [`next_upload`](ClimateGrid::next_upload).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Upload<'a> {
    /// Which one.
    pub texture: TextureKind,
    /// Which of its layers.
    pub layer: u32,
    /// The column and row of the first texel.
    pub origin: [u32; 2],
    /// The width and height, in texels.
    pub size: [u32; 2],
    /// Row by row, with no gaps.
    pub bytes: &'a [u8],
}

#[derive(Debug)]
pub struct Uploads {
    /// For each plane and row, the columns that have been written.
    written: Vec<Vec<Range<u32>>>,
    /// Rectangles still to give: a plane, with its columns and rows.
    of_planes: VecDeque<(usize, [Range<u32>; 2])>,
    sky: Option<SkyImage>,
    /// The same of the sky: a first row, a width and the texels.
    of_sky: VecDeque<(usize, usize, Vec<[u32; 4]>)>,
    /// Those last given.
    bytes: Vec<u8>,
}

impl Uploads {
    /// Notes a stroke.
    pub fn add(&mut self, model: &Model, plane: usize, row: usize, cols: Range<usize>) {
        // The simulation works a whole cell out again after an edit of its ground or its terrain.
        let is_whole = model.simulation().is_some() && [0, TERRAIN].contains(&plane);
        self.add_to(if is_whole { 0..TERRAIN.max(plane + 1) } else { plane..plane + 1 }, row, cols);
    }

    pub fn add_plan(&mut self, plan: &Plan<'_>, Size { width, .. }: Size) {
        match plan {
            Plan::Classic(plan) => {
                for here in plan.area.rows(0..usize::MAX) {
                    let points = here
                        .points
                        .iter()
                        .flat_map(|points| points.cols())
                        .map(|&col| col.into()..usize::from(col) + 1);
                    points
                        .chain(here.spans.iter().map(|span| span.cols()))
                        .for_each(|cols| self.add_to(0..1, here.row, cols));
                }
            }
            Plan::Simulation(step, ..) => {
                step.bands()
                    .into_iter()
                    .flatten()
                    .for_each(|row| self.add_to(0..TERRAIN, row, 0..width as usize));
            }
        }
    }

    fn add_to(&mut self, planes: Range<usize>, row: usize, cols: Range<usize>) {
        for rows in &mut self.written[planes] {
            rows[row] = joined(&rows[row], &(cols.start as u32..cols.end as u32));
        }
    }

    /// Turns what has been written into rectangles.
    fn gather(&mut self) {
        for (plane, rows) in self.written.iter_mut().enumerate() {
            let mut rectangles: Vec<[Range<u32>; 2]> = Vec::new();
            for (row, cols) in (0..).zip(rows).filter(|(_, cols)| cols.start < cols.end) {
                rectangles.push([std::mem::take(cols), row..row + 1]);
                // Join the two neighbours that waste the least by it: at once if that is little, and otherwise if there are too many.
                let area = |[cols, rows]: &[Range<u32>; 2]| cols.len() * rows.len();
                let both = |at: usize| {
                    [0, 1].map(|axis| joined(&rectangles[at - 1][axis], &rectangles[at][axis]))
                };
                let waste = |&at: &usize| {
                    area(&both(at)) - area(&rectangles[at - 1]) - area(&rectangles[at])
                };
                let cheapest = (1..rectangles.len()).min_by_key(waste);
                if let Some(at) =
                    cheapest.filter(|at| waste(at) < 1024 || rectangles.len() > MOST_RECTANGLES)
                {
                    rectangles[at - 1] = both(at);
                    rectangles.remove(at);
                }
            }
            self.of_planes.extend(rectangles.into_iter().map(|rectangle| (plane, rectangle)));
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.capacity()
            + self.written.iter().map(|rows| size_of_val(&rows[..])).sum::<usize>()
    }
}

fn joined(a: &Range<u32>, b: &Range<u32>) -> Range<u32> {
    if a.is_empty() { b.clone() } else { a.start.min(b.start)..a.end.max(b.end) }
}

impl ClimateGrid {
    /// A texture's width, height and layers, which never change. `None` for classic's sky.
    #[must_use]
    pub fn texture_size(&self, texture: TextureKind) -> Option<[u32; 3]> {
        let (Size { width, height }, layers) = match texture {
            TextureKind::Climate => (self.size(), 1),
            TextureKind::Ground => {
                (self.size(), self.meta.model.overlay_plane().max(FEWEST_LAYERS))
            }
            TextureKind::Sky => (
                self.meta.model.simulation().map(|_| SkyImage::new(&self.meta.placement).size)?,
                1,
            ),
        };
        Some([width, height, layers as u32])
    }

    /// Keeps the textures of any renderer in step: it gives the next rectangle that has changed, until none has. At first that is
    /// everything, and then a few rows for each step.
    ///
    /// ```
    /// use frostline::{ClimateGrid, HeightMap, SeasonCycle, TextureKind};
    ///
    /// let mut climate = ClimateGrid::simulate(&HeightMap::from_metres(64, 64, vec![900.0; 64 * 64])?, &Default::default())?;
    /// let mut texture = vec![0; 4 * 64 * 64];
    /// SeasonCycle::default().apply(&mut climate);
    /// while let Some(part) = climate.next_upload() {
    ///     let [x, y] = part.origin.map(|at| at as usize);
    ///     if part.texture == TextureKind::Climate {
    ///         for (row, bytes) in (y..).zip(part.bytes.chunks(4 * part.size[0] as usize)) {
    ///             texture[4 * (64 * row + x)..][..bytes.len()].copy_from_slice(bytes);
    ///         }
    ///     }
    /// }
    /// assert_eq!(texture, climate.raw_data());
    /// # Ok::<(), frostline::Error>(())
    /// ```
    pub fn next_upload(&mut self) -> Option<Upload<'_>> {
        let ([width, height, layers], state) =
            (self.texture_size(TextureKind::Ground)?, self.meta.model.simulation());
        let own = self.uploads.get_or_insert_with(|| {
            Box::new(Uploads {
                written: vec![vec![0..width; height as usize]; 1 + layers as usize],
                of_planes: VecDeque::new(),
                sky: state.map(|_| SkyImage::new(&self.meta.placement)),
                of_sky: VecDeque::new(),
                bytes: Vec::new(),
            })
        });
        if own.of_planes.is_empty() && own.of_sky.is_empty() {
            own.gather();
            if let Some((sky, state)) =
                own.sky.as_mut().zip(state).filter(|(sky, state)| !sky.shows(state))
            {
                sky.show(state, |top, width, texels| {
                    own.of_sky.push_back((top, width, texels.to_vec()))
                });
            }
        }
        own.bytes.clear();
        if let Some((top, width, texels)) = own.of_sky.pop_front() {
            own.bytes.extend_from_slice(bytemuck::cast_slice(&texels));
            let size = [width, texels.len() / width].map(|side| side as u32);
            return Some(Upload {
                texture: TextureKind::Sky,
                layer: 0,
                origin: [0, top as u32],
                size,
                bytes: &own.bytes,
            });
        }
        let Some((plane, [cols, rows])) = own.of_planes.pop_front() else {
            // A steady frame needs about a 150th of a plane.
            own.bytes.shrink_to(self.meta.placement.size.cells() / 8);
            return None;
        };
        let len = 4 * cols.len() * rows.len();
        own.bytes.reserve_exact(len);
        for row in rows.clone().filter(|_| plane < self.planes.len()) {
            own.bytes.extend_from_slice(
                self.planes.row(plane, row as usize)[cols.start as usize..cols.end as usize]
                    .as_flattened(),
            );
        }
        own.bytes.resize(len, 0);
        Some(Upload {
            texture: if plane == 0 { TextureKind::Climate } else { TextureKind::Ground },
            layer: plane.saturating_sub(1) as u32,
            origin: [cols.start, rows.start],
            size: [cols.len() as u32, rows.len() as u32],
            bytes: &own.bytes,
        })
    }

    /// Has [`next_upload`](Self::next_upload) give everything again, for when the textures have been lost.
    pub fn restart_uploads(&mut self) {
        self.uploads = None;
    }
}
