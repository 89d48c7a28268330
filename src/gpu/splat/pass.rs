//! The compute pass that lays the snow, and its account of what is still to redo.

use super::authored::Authored;
use super::texels::Reach;
use super::water::Water;
use super::{Settings, Target};
use crate::base::cell::MOISTURE;
use crate::base::error::Result;
use crate::base::size::Size;
use crate::gpu::compat::{mapped, wgpu};
use crate::gpu::computing::Computing;
use crate::gpu::limits::scoped;
use crate::gpu::patch::Patch;
use crate::gpu::pool::{Lease, Pool};
use crate::gpu::shader::{WORKGROUP, bind, compile};
use crate::gpu::ticket::{Fate, Ticket};
use crate::gpu::transfer::{create_buffer, create_staging};
use crate::model::simulation::Glide;
use crate::protocol::SIZES;
use crate::splat::SplatmapData;

/// With more changes of terrain than this between two updates, every texel is redone.
const MOST_PATCHES: usize = 1024;

fn source(hex: bool, bare_water: bool, glides: bool) -> String {
    let kernels = include_str!("../../../shaders/splat.wgsl");
    let plain = "fn snow_in(col: u32, row: u32) -> u32 { return bytes_at(climate, col, row).b; }";
    let snow = if glides { Glide::wgsl() } else { plain.to_owned() };
    format!("{SIZES}const HEX = {hex};\nconst BARE_WATER = {bare_water};\n{kernels}{snow}")
}

/// It serves one climate.
#[derive(Debug)]
pub struct Pass {
    /// The kernels for a list of rows, and for a list of texels.
    rows: wgpu::ComputePipeline,
    texels: wgpu::ComputePipeline,
    /// `Job` in `splat.wgsl`.
    job: wgpu::Buffer,
    /// A list whose count is 0, which stands for every row.
    no_list: wgpu::Buffer,
    reach: Reach,
    /// Where the terrain has changed since the last run.
    patches: Vec<Patch>,
    /// The climate's last recording that the textures show, or `None` if all of them must be redone.
    shown: Option<u32>,
    /// How far each row of a simulated climate had glided then.
    stages: Vec<u32>,
    lists: Pool<wgpu::Buffer>,
    unproven: Vec<Run>,
}

/// A recorded run, until it is known to have happened. It proves that by copying `job` into `proof`.
#[derive(Debug)]
struct Run {
    ticket: Ticket,
    proof: wgpu::Buffer,
    _list: Option<Lease<wgpu::Buffer>>,
}

/// A list is a count, and then what to redo.
enum Due {
    All,
    Rows(Vec<u32>),
    Texels(Vec<u32>),
}

impl Pass {
    pub fn new(target: &Target, climate: &Computing) -> Result<Self> {
        use wgpu::BufferUsages as B;
        let (Target { device, queue, .. }, Settings { size, snow_layer, hex }) =
            (target, target.settings);
        let (placement, glides) = (climate.shown().placement, Glide::of(climate.shown()).is_some());
        let source = source(hex, target.water.is_some(), glides);
        scoped(device, 0, || {
            let job = create_buffer(
                device,
                "frostline splat job",
                32,
                B::UNIFORM | B::COPY_SRC | B::COPY_DST,
            );
            let channel = if glides { MOISTURE as u32 } else { 0 };
            queue.write_buffer(
                &job,
                0,
                bytemuck::bytes_of(&[snow_layer, 1, placement.has_seam().into(), channel]),
            );
            Self {
                rows: compile(device, "frostline splat", &source, "rows", None),
                texels: compile(device, "frostline splat", &source, "texels", None),
                job,
                no_list: create_buffer(device, "frostline splat list", 8, B::STORAGE),
                reach: Reach::new(placement.size, size, hex, placement.has_seam()),
                patches: Vec::new(),
                shown: None,
                stages: Vec::new(),
                lists: Pool::new(),
                unproven: Vec::new(),
            }
        })
    }

    pub fn note_terrain(&mut self, patch: Patch) {
        if self.patches.len() < MOST_PATCHES {
            self.patches.push(patch);
        } else {
            self.shown = None;
        }
    }

    pub fn update(
        &mut self,
        target: &mut Target,
        encoder: &mut wgpu::CommandEncoder,
        climate: &Computing,
        authored: [(&SplatmapData, Size); 2],
    ) -> Result<()> {
        self.check_runs();
        for (slot, (map, size)) in target.authored.iter_mut().zip(authored) {
            if Authored::refresh(slot, &target.device, &target.queue, map, size)? {
                target.traffic.uploaded_bytes += map.rgba().len() as u64;
                self.shown = None;
            }
        }
        let (recording, glide) = (&climate.link.last_recording, Glide::of(climate.shown()));
        let height = climate.shown().placement.size.height as usize;
        let stages: Vec<u32> =
            glide.iter().flat_map(|glide| (0..height).map(|row| glide.stage(row))).collect();
        if self.shown == Some(recording.id) && self.patches.is_empty() && stages == self.stages {
            return Ok(());
        }
        let changed = match self.shown {
            Some(shown) if shown == recording.id => Some(&[][..]),
            Some(_) if self.shown == recording.follows => Some(&recording.footprints[..]),
            _ => None,
        };
        let due = match changed {
            Some(changed) if glide.is_some() => {
                let glided = stages.iter().zip(&self.stages).map(|(now, then)| now != then);
                Due::Rows(self.reach.rows(glided.collect(), changed, &self.patches))
            }
            Some(changed) => self
                .reach
                .texels(changed, &self.patches, longest_list(target))
                .map_or(Due::All, Due::Texels),
            None => Due::All,
        };
        self.record(target, encoder, climate, &due)?;
        (self.shown, self.stages) = (Some(recording.id), stages);
        self.patches.clear();
        Ok(())
    }

    /// Forgets the runs that have ended, and has everything redone if one of them did not run.
    fn check_runs(&mut self) {
        for run in self.unproven.extract_if(.., |run| run.ticket.fate() != Fate::Pending) {
            if run.ticket.fate() != Fate::Done
                || !mapped(&run.proof, 8).is_ok_and(|proof| proof[4..] != [0; 4])
            {
                self.shown = None;
            }
        }
    }

    fn record(
        &mut self,
        target: &mut Target,
        encoder: &mut wgpu::CommandEncoder,
        climate: &Computing,
        due: &Due,
    ) -> Result<()> {
        let Target { device, queue, settings, traffic, .. } = target;
        let across = settings.size.width.div_ceil(WORKGROUP);
        let (kernel, list, workgroups) = match due {
            Due::All => (&self.rows, &[][..], [across, settings.size.height]),
            Due::Rows(list) => (&self.rows, &list[..], [across, list[0]]),
            Due::Texels(list) => (&self.texels, &list[..], [list[0].div_ceil(WORKGROUP), 1]),
        };
        let (bytes, glide) = (size_of_val(list) as u64, Glide::of(climate.shown()));
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let create = |len: u64| {
            scoped(device, len, || create_buffer(device, "frostline splat list", len, usage))
        };
        let buffer = (bytes > 0).then(|| self.lists.take(bytes, 2 * bytes, create)).transpose()?;
        let proof = scoped(device, 8, || create_staging(device, 8))?;
        self.lists.age();
        scoped(device, bytes, || {
            buffer
                .as_ref()
                .inspect(|buffer| queue.write_buffer(buffer, 0, bytemuck::cast_slice(list)));
            glide.inspect(|glide| {
                queue.write_buffer(&self.job, 16, bytemuck::bytes_of(&glide.words()))
            });
        })?;

        let (cells, layers) =
            (&climate.textures()[0], climate.textures().get(1).filter(|_| glide.is_some()));
        // A simulated climate knows its own water.
        let water = target
            .water
            .as_ref()
            .filter(|_| glide.is_none())
            .map_or(cells, |Water { texture, .. }| texture);
        let authored = target.authored.iter().flatten().map(|authored| &authored.texture);
        let textures =
            [cells].into_iter().chain(authored).chain(&target.outputs).chain([water]).chain(layers);
        let views: Vec<wgpu::TextureView> =
            textures.map(|texture| texture.create_view(&Default::default())).collect();
        let resources = [
            self.job.as_entire_binding(),
            buffer.as_deref().unwrap_or(&self.no_list).as_entire_binding(),
        ]
        .into_iter()
        .chain(views.iter().map(wgpu::BindingResource::TextureView));
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("frostline splat"),
            timestamp_writes: None,
        });
        pass.set_pipeline(kernel);
        pass.set_bind_group(0, &bind(device, &kernel.get_bind_group_layout(0), resources), &[]);
        pass.dispatch_workgroups(workgroups[0], workgroups[1], 1);
        drop(pass);

        let ticket = Ticket::default();
        encoder.copy_buffer_to_buffer(&self.job, 0, &proof, 0, 8);
        ticket.map_on_submit(encoder, &proof, 8);
        self.unproven.push(Run { ticket, proof, _list: buffer });
        traffic.dispatches += 1;
        traffic.uploaded_bytes += bytes;
        traffic.staged_bytes += 8;
        Ok(())
    }
}

/// Past a quarter of the texels, a list of them saves too little to be worth making.
fn longest_list(target: &Target) -> usize {
    let limits = target.device.limits();
    let invocations = u64::from(limits.max_compute_workgroups_per_dimension) * u64::from(WORKGROUP);
    let words = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / 8;
    (invocations.min(words) as usize).min(target.settings.size.cells() / 4)
}

#[test]
fn the_splat_kernel_validates_and_translates_with_no_extra_capability() {
    use crate::shader_checks::{offsets, translate_everywhere, validate};
    translate_everywhere(&source(false, false, false));
    translate_everywhere(&source(true, true, true));
    let job = [("snow_layer", 0), ("proof", 4), ("seam", 8), ("water_channel", 12), ("sweep", 16)];
    assert_eq!(offsets(&validate(&source(true, true, true)).0, "Job"), job);
}
