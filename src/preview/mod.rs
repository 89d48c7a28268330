//! [`Preview`]: a ready-made picture of a map from above.

mod frame;
mod view;

use frame::Frame;
pub use view::PreviewView;

use crate::base::error::{Error, Result};
use crate::base::options::check;
use crate::base::size::Size;
use crate::climate::Climate;
use crate::gpu::ClimateData;
use crate::gpu::compat::{create_layers, create_texture, wgpu};
use crate::gpu::limits::{check_same_device, check_size, scoped, scoped_async};
use crate::gpu::patch::Patch;
use crate::map::HeightMap;
use crate::material::ShaderSeason;
use crate::season::SeasonCycle;

const LABEL: &str = "frostline preview";
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Draws a map and its climate from above into a texture, for a minimap or a tool. It needs no
/// readback.
///
/// It is the renderer of `frostline render` and the viewer. Its pictures are for the eye: unlike the
/// climate's bytes, they may differ a little between GPUs and between releases.
///
/// ```
/// use frostline::{Adapters, ClimateData, HeightMap, Layout, Preview, PreviewView, SeasonCycle};
///
/// let (device, queue) = frostline::headless(Adapters::Any)?;
/// let map = HeightMap::new(64, 64, vec![1.0; 64 * 64])?;
/// let mut climate = ClimateData::from_map(&device, &queue, &map, &Default::default())?;
/// let mut minimap = Preview::new(&device, &queue, &map, [128, 128])?;
/// let view = PreviewView::fit(&map, Layout::Square { size: 1.0 }, [128, 128]);
///
/// let seasons = SeasonCycle::default();
/// seasons.apply(&mut climate);
/// let mut encoder = device.create_command_encoder(&Default::default());
/// climate.update(&mut encoder);
/// minimap.draw(&mut encoder, &climate, &seasons, &view)?;
/// queue.submit([encoder.finish()]);
///
/// let pixels = frostline::read_texture(&device, &queue, minimap.texture())?;
/// assert!(pixels[..3].iter().all(|&byte| byte > 200)); // snow at the pole
/// # Ok::<(), frostline::Error>(())
/// ```
#[derive(Debug)]
pub struct Preview {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    /// Compiled when a simulated climate is first drawn.
    simulated: Option<wgpu::RenderPipeline>,
    uniform: wgpu::Buffer,
    /// The height map's levels.
    terrain: wgpu::Texture,
    /// The fields of the uniform that depend only on the terrain.
    shading: Frame,
    /// The climate that was last drawn, whether it had a ground texture then, and the bind group that reads it.
    bound: Option<((u32, bool), wgpu::BindGroup)>,
    picture: wgpu::Texture,
}

impl Preview {
    /// Uploads `map`, at four bytes a cell, and makes a picture of `size` pixels.
    ///
    /// # Errors
    /// A side of `size` is 0, or the map or the picture is too large for the device.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        map: &HeightMap,
        size: [u32; 2],
    ) -> Result<Self> {
        use wgpu::{BufferUsages as B, TextureUsages as T};
        let cells = Size::new(map.width(), map.height())?;
        check_size(&device.limits(), cells)?;
        let picture = create_picture(device, size)?;
        scoped(device, 4 * cells.cells() as u64, || {
            let usage = T::TEXTURE_BINDING | T::COPY_DST;
            let terrain =
                create_texture(device, LABEL, cells, wgpu::TextureFormat::R32Float, usage);
            Patch::whole(cells).write(queue, &terrain, map.levels(), cells.width as usize);
            Self {
                device: device.clone(),
                queue: queue.clone(),
                pipeline: create_pipeline(device, false),
                simulated: None,
                uniform: device.create_buffer(&wgpu::BufferDescriptor {
                    label: Some(LABEL),
                    size: size_of::<Frame>() as u64,
                    usage: B::UNIFORM | B::COPY_DST,
                    mapped_at_creation: false,
                }),
                terrain,
                shading: Frame::suited_to(map),
                bound: None,
                picture,
            }
        })
    }

    /// [`new`](Self::new) for a browser, which reports a failure only after the call has returned.
    ///
    /// # Errors
    /// Those of `new`.
    pub async fn new_async(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        map: &HeightMap,
        size: [u32; 2],
    ) -> Result<Self> {
        scoped_async(device, size_of_val(map.levels()) as u64, || {
            Self::new(device, queue, map, size)
        })
        .await
    }

    /// The picture: opaque `Rgba8Unorm` whose bytes are already gamma-encoded, as a PNG's are. It has
    /// `TEXTURE_BINDING` and `COPY_SRC`, and is the same texture until the size changes.
    #[must_use]
    pub fn texture(&self) -> &wgpu::Texture {
        &self.picture
    }

    /// Replaces the [`texture`](Self::texture) with a blank one of `size` pixels, unless it has that size.
    ///
    /// # Errors
    /// A side of `size` is 0, or the picture is too large for the device.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<()> {
        if size != [self.picture.width(), self.picture.height()] {
            self.picture = create_picture(&self.device, size)?;
        }
        Ok(())
    }

    /// Takes another map of the same size, and suits the shading to it.
    ///
    /// # Errors
    /// The map has another size.
    pub fn set_terrain(&mut self, map: &HeightMap) -> Result<()> {
        self.set_terrain_in(map, [0, 0], [map.width(), map.height()])?;
        self.shading = Frame::suited_to(map);
        Ok(())
    }

    /// Follows a change to a rectangle of `size` cells from `origin` (column, row), at the cost of that
    /// rectangle. `map` is the whole map as it is now. The rest of the picture keeps its shading.
    ///
    /// ```
    /// use frostline::{Adapters, HeightMap, Preview};
    ///
    /// let (device, queue) = frostline::headless(Adapters::Any)?;
    /// let mut levels = vec![1.0; 64];
    /// let mut minimap = Preview::new(&device, &queue, &HeightMap::new(8, 8, levels.clone())?, [32, 32])?;
    /// levels[2 * 8 + 5] = -1.0; // a pond
    /// minimap.set_terrain_in(&HeightMap::new(8, 8, levels)?, [5, 2], [1, 1])?;
    /// # Ok::<(), frostline::Error>(())
    /// ```
    ///
    /// # Errors
    /// The map has another size.
    pub fn set_terrain_in(
        &mut self,
        map: &HeightMap,
        origin: [i32; 2],
        size: [u32; 2],
    ) -> Result<()> {
        Size::new(self.terrain.width(), self.terrain.height())?
            .check_same([map.width(), map.height()])?;
        let width = map.width() as usize;
        Patch::under(&map.placement, origin, size).try_for_each(|patch| {
            let levels = &map.levels()[patch.rows.start * width + patch.cols.start..];
            scoped(&self.device, 4 * patch.cells() as u64, || {
                patch.write(&self.queue, &self.terrain, levels, width)
            })
        })
    }

    /// Records the picture. Call it after [`ClimateData::update`], and submit before drawing again:
    /// two views in one submit need a `Preview` each.
    ///
    /// # Errors
    /// The climate has another size than the map or is on another device, a number in `view` is
    /// out of range, or the climate is classic and the layer is one of the simulation's.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        climate: &ClimateData,
        seasons: &SeasonCycle,
        view: &PreviewView,
    ) -> Result<()> {
        Size::new(self.terrain.width(), self.terrain.height())?
            .check_same([climate.width(), climate.height()])?;
        if view.layer.needs_simulation() && climate.sky_texture().is_none() {
            let reason = "classic has no such layer; make the climate with ClimateGrid::simulate";
            return Err(Error::WrongModel { call: "Preview::draw", reason });
        }
        let frame = self.shading.showing(view, ShaderSeason::new(seasons, climate))?;
        let group = self.bind(climate)?;
        self.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&frame));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(LABEL),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.picture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(self.pipeline_for(climate));
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
        Ok(())
    }

    fn pipeline_for(&self, climate: &ClimateData) -> &wgpu::RenderPipeline {
        climate.sky_texture().and(self.simulated.as_ref()).unwrap_or(&self.pipeline)
    }

    /// The bind group for `climate`, which is made anew only when another climate is drawn, or a classic
    /// one gains its ground texture.
    fn bind(&mut self, climate: &ClimateData) -> Result<wgpu::BindGroup> {
        let (its_device, signature) = climate.identity();
        let key = (signature, climate.ground_texture().is_some());
        if let Some((_, group)) = self.bound.as_ref().filter(|(bound, _)| *bound == key) {
            return Ok(group.clone());
        }
        check_same_device(&self.device, its_device, "the climate")?;
        if climate.sky_texture().is_some() && self.simulated.is_none() {
            self.simulated = Some(scoped(&self.device, 0, || create_pipeline(&self.device, true))?);
        }
        let group = scoped(&self.device, 0, || {
            let ground =
                climate.ground_texture().cloned().unwrap_or_else(|| open_sky(&self.device));
            let textures = [
                Some(climate.texture()),
                Some(&self.terrain),
                Some(&ground),
                climate.sky_texture(),
            ];
            let views: Vec<wgpu::TextureView> = textures
                .iter()
                .flatten()
                .map(|texture| texture.create_view(&Default::default()))
                .collect();
            let resources = std::iter::once(self.uniform.as_entire_binding())
                .chain(views.iter().map(wgpu::BindingResource::TextureView));
            let entries: Vec<wgpu::BindGroupEntry<'_>> = (0..)
                .zip(resources)
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(LABEL),
                layout: &self.pipeline_for(climate).get_bind_group_layout(0),
                entries: &entries,
            })
        })?;
        self.bound = Some((key, group.clone()));
        Ok(group)
    }
}

/// Stands in for the ground texture of a climate that has no shelter. GL takes one layer for a plain image.
fn open_sky(device: &wgpu::Device) -> wgpu::Texture {
    let size = Size { width: 1, height: 1 };
    create_layers(device, LABEL, size, 2, FORMAT, wgpu::TextureUsages::TEXTURE_BINDING)
}

fn create_picture(device: &wgpu::Device, [width, height]: [u32; 2]) -> Result<wgpu::Texture> {
    use wgpu::TextureUsages as T;
    let sides = 1.0..=device.limits().max_texture_dimension_2d.into();
    check("the picture's width", width.into(), sides.clone())?;
    check("the picture's height", height.into(), sides)?;
    let usage = T::RENDER_ATTACHMENT | T::TEXTURE_BINDING | T::COPY_SRC;
    scoped(device, 4 * u64::from(width) * u64::from(height), || {
        create_texture(device, LABEL, Size { width, height }, FORMAT, usage)
    })
}

fn create_pipeline(device: &wgpu::Device, is_simulated: bool) -> wgpu::RenderPipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(LABEL),
        source: wgpu::ShaderSource::Wgsl(frame::source(is_simulated).into()),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(LABEL),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
