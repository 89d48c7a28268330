//! Filling each climate's [`Frame`].

use std::sync::PoisonError;

use bevy::prelude::*;
use bevy::render::Extract;
use frostline::{Climate, SeasonCycle};

use crate::climate::ClimateArea;
use crate::climates::Climates;
use crate::factory::Gpu;
use crate::frame::{Frame, TEXELS};
use crate::images::GpuImages;
use crate::year::Seasons;

pub fn write(
    climates: Extract<Climates>,
    seasons: Extract<Option<Res<Seasons>>>,
    gpu: Extract<Gpu>,
    mut images: GpuImages,
) {
    let Some(factory) = gpu.current() else { return images.end_frame() };
    for (_, area) in climates.iter().filter(|(_, area)| area.is_on(factory.device_number)) {
        let mut frame = area.shared.frame.lock().unwrap_or_else(PoisonError::into_inner);
        frame.take_if(|frame| frame.device_number != factory.device_number);
        let frame = frame
            .get_or_insert_with(|| Frame::new(factory.device.wgpu_device(), factory.device_number));
        if let Some(seasons) = seasons.as_deref() {
            frame.set(&factory.queue, texels(area, seasons));
        }
        images.show(&area.shared.images.frame, &frame.texture);
    }
    images.end_frame();
}

/// `frame_texel` in `effects.wgsl` reads these.
fn texels(area: &ClimateArea, seasons: &SeasonCycle) -> [[f32; 4]; TEXELS] {
    let ([year, tilt], placement) = (area.season_uniform(seasons), area.placement);
    // Scaled so that neighbours in a row are one unit apart, whatever the layout.
    let [across, down] =
        [0, 2].map(|axis| Mat4::from(placement.local_from_world).row(axis) / placement.pitch());
    let climate = area.read();
    let flags =
        [placement.is_hex(), climate.has_seam(), climate.simulation_options().is_some(), false];
    [year.into(), tilt.into(), across.into(), down.into(), flags.map(f32::from)]
}
