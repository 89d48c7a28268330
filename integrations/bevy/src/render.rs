//! The render world's side: the texture as a `GpuImage`, and the pass in Bevy's encoder.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{DefaultImageSampler, Texture, TextureDescriptor};
use bevy::render::renderer::{RenderContext, RenderGraph, RenderGraphSystems};
use bevy::render::texture::GpuImage;
use bevy::render::{Extract, RenderApp};

use crate::MapClimate;

/// The main world's climate, as of the frame being rendered.
#[derive(Resource, Default)]
struct Extracted(Option<MapClimate>);

pub fn build(app: &mut App) {
    if let Some(render) = app.get_sub_app_mut(RenderApp) {
        // `Begin` comes before every camera, so all of them draw this frame's snow.
        let record = record.in_set(RenderGraphSystems::Begin);
        render
            .init_resource::<Extracted>()
            .add_systems(ExtractSchedule, extract)
            .add_systems(RenderGraph, record);
    }
}

fn extract(
    climate: Extract<Option<Res<MapClimate>>>,
    mut extracted: ResMut<Extracted>,
    mut images: ResMut<RenderAssets<GpuImage>>,
    sampler: Res<DefaultImageSampler>,
) {
    let image_of = |climate: Option<&MapClimate>| climate.map(|climate| climate.image().id());
    let (old, new) = (image_of(extracted.0.as_ref()), image_of(climate.as_deref()));
    if old == new {
        return;
    }
    if let Some(old) = old {
        images.remove(old);
    }
    extracted.0 = climate.as_deref().cloned();
    if let Some(climate) = &extracted.0 {
        let texture = Texture::from(climate.read().texture().clone());
        let texture_descriptor = TextureDescriptor {
            label: Some("frostline climate"),
            size: texture.size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: texture.dimension(),
            format: texture.format(),
            usage: texture.usage(),
            view_formats: &[],
        };
        let (texture_view, sampler) = (texture.create_view(&default()), (**sampler).clone());
        let image = GpuImage {
            texture,
            texture_view,
            sampler,
            texture_descriptor,
            texture_view_descriptor: None,
            had_data: true,
        };
        images.insert(&climate.image(), image);
    }
}

fn record(extracted: Res<Extracted>, mut context: RenderContext) {
    if let Some(mut climate) =
        extracted.0.as_ref().map(MapClimate::write).filter(|climate| climate.needs_update())
    {
        climate.update(context.command_encoder());
    }
}
