//! Drawing
//!
//! Make three textures, keep them up to date with the uploads, and read them with `frostline.glsl` or `frostline.hlsl`.
//! None is sRGB, and none needs mipmaps or filtering. Row 0 is the first in memory.
//!
//! ```c
//! frostline_Upload part = {.size = sizeof part};
//! while (frostline_next_upload(climate, &part) == FROSTLINE_OK) {
//!     // Copy part.bytes to that rectangle of your texture.
//! }
//! ```

use engine::ShaderSeason;

use crate::climates::Climate;
use crate::clock::Seasons;
use crate::declare::Shows;
use crate::pointers::{Fills, Out, Reads, Room, Writes};
use crate::status::some;

mirror! {
    /// One of the textures that shaders read.
    pub enum TextureKind { Climate, Ground, Sky }
}

growable! {
    /// A rectangle of a texture, and its new bytes.
    pub struct Upload {
        /// Which one.
        texture: TextureKind,
        /// Which of its layers.
        layer: u32,
        /// The first texel's column.
        x: u32,
        /// Its row.
        y: u32,
        /// In texels.
        width: u32,
        /// In texels.
        height: u32,
        /// Row by row, with no gaps. They last until the climate's next upload, or until it is freed.
        bytes: *const u8,
        /// How many there are.
        byte_count: usize,
    }
}

impl Shows<engine::Upload<'_>> for Upload {
    fn of(
        engine::Upload { texture, layer, origin: [x, y], size: [width, height], bytes, .. }: engine::Upload<'_>,
    ) -> Self {
        Self {
            size: 0,
            texture: TextureKind::of(texture),
            layer,
            x,
            y,
            width,
            height,
            bytes: bytes.as_ptr(),
            byte_count: bytes.len(),
        }
    }
}

calls! {
    /// Gives a texture's size, which never changes. Classic has no sky.
    fn frostline_texture_size(climate: Reads<Climate>, texture: TextureKind, width: Out<u32>, height: Out<u32>, layers: Out<u32>) {
        let size = some(climate.grid.texture_size(texture), "classic has no sky")?;
        [width, height, layers].into_iter().zip(size).for_each(|(side, texels)| side.write(texels));
    }

    /// Gives the next rectangle that has changed, or FROSTLINE_NONE once your textures are up to date. At first that is
    /// everything, and then a few rows on each frame.
    fn frostline_next_upload(climate: Writes<Climate>, upload: Fills<Upload>) {
        upload.put(some(climate.grid.next_upload(), "the textures are up to date")?);
    }

    /// Starts the uploads again from the beginning, for when your textures have been lost.
    fn frostline_restart_uploads(climate: Writes<Climate>) {
        climate.grid.restart_uploads();
    }

    /// Gives the 8 floats of the shaders' `frostline_Season`, which classic's effects take.
    fn frostline_shader_season(seasons: Reads<Seasons>, climate: Reads<Climate>, floats: Room<f32>, capacity: usize) {
        let season = ShaderSeason::new(&seasons, &climate.grid);
        for (float, bytes) in floats.cells(capacity, [8, 1])?.iter_mut().zip(season.as_bytes().as_chunks().0) {
            *float = f32::from_ne_bytes(*bytes);
        }
    }
}
