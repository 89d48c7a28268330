//! The machinery under a model of two planes, which the classic one does not exercise.

use super::compat::wgpu;
use super::executor::Executor;
use super::headless::{Adapters, headless, read_texture};
use super::link::Link;
use super::mirror::Mirror;
use super::pipelines::ClimatePipelines;
use crate::base::area::Area;
use crate::grid::ClimateGrid;
use crate::protocol::{Footprint, Job, Kernel, READ};
use crate::store::Plane;

/// The first plane gains the second, and the second gains its tag.
const SUM: &str = "
    @group(1) @binding(3) var second: texture_2d<f32>;
    fn change(tag: u32, cells: vec4<u32>, cols: vec4<u32>, row: u32, record: u32) -> vec4<u32> {
        let hidden = load_quad(second, cols, row);
        records[record + job.quads] = select(hidden, hidden + tag, is_due());
        return cells + hidden;
    }";

#[test]
fn a_kernel_of_two_planes_reaches_both_textures_and_the_mirror_after_a_dropped_encoder() {
    let shared =
        READ.source.split("alias Setup").next().unwrap().replace("set_up(work)", "work.tag");
    let source =
        shared.replace("cells, cols)", "cells, cols, work.row, work.record + LANES * turn)") + SUM;
    let kernel = Box::leak(Box::new(Kernel {
        name: "sum",
        source: source.leak(),
        planes: 2,
        has_table: false,
    }));

    let (device, queue) = headless(Adapters::Any).unwrap();
    let mut grid = ClimateGrid::new(70, 3).unwrap();
    let size = grid.size();
    grid.planes.push(Plane::new(size, vec![[1, 0, 0, 0]; size.cells()]));
    let pipelines = ClimatePipelines::with_kernels(&device, &[kernel]).unwrap();
    let executor = Executor::new(pipelines.0, &queue, size, &grid.planes).unwrap();
    let (mut link, mut mirror) = (Link::new(executor), Mirror::new(&grid));

    // The first batch is run but not read, the second dropped, and the third makes up for both.
    for (cells_wanted, submitted) in [(false, true), (true, false), (true, true)] {
        let mut area = Area::default();
        area.add_points(0, &[5, 69], 2);
        area.add_span(2, 1..68, 3);
        link.forget_dropped_flights();
        link.add_batch(&[Job::new(kernel, Footprint::new(0..2, area))]).unwrap();
        let mut encoder = device.create_command_encoder(&Default::default());
        link.launch(&mut encoder, link.protocol.order(cells_wanted).unwrap(), &grid.meta).unwrap();
        if submitted {
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
            link.land(&mut mirror).unwrap();
        }
    }
    for (plane, [point, span, untouched]) in [(0, [9, 12, 0]), (1, [7, 10, 1])] {
        let cells = mirror.grid.planes[plane].cells();
        assert_eq!([69, 2 * 70 + 67, 2 * 70 + 68].map(|at| cells[at][0]), [point, span, untouched]);
        let texture = read_texture(&device, &queue, &link.executor.textures.planes[plane]).unwrap();
        assert_eq!(texture, cells.as_flattened());
    }
}
