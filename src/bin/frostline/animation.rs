//! A looping GIF with one palette, in which each frame stores only the pixels that changed.

use std::io::Write;

use color_quant::NeuQuant;
use frostline::tool::failure::Result;

/// The transparent palette index, through which the frame before shows.
const UNCHANGED: u8 = 255;

/// In a lossy animation, a pixel stays as it was unless a channel has moved by more than this.
const SLACK: u8 = 8;

pub struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    palette: NeuQuant,
    /// A cache from a colour, at six bits a channel, to its palette index. `UNCHANGED` marks an empty slot.
    nearest: Vec<u8>,
    /// The palette index that each pixel shows so far.
    shown: Vec<u8>,
    size: [u16; 2],
    delay: u16,
    /// The palette's colours, if a pixel may be a little off so that the file is smaller.
    lossy: Option<Vec<[u8; 3]>>,
}

impl<W: Write> Animation<W> {
    /// `samples` are RGBA pixels from across the year, which the palette is learnt from. `delay`
    /// is how long a frame shows, in hundredths of a second.
    pub fn new(file: W, size: [u32; 2], delay: u32, samples: &[u8]) -> Result<Self> {
        // NeuQuant needs a few hundred thousand pixels to settle, so a small picture is repeated.
        let samples = samples.repeat((1usize << 20).div_ceil(samples.len()));
        let palette =
            NeuQuant::new((samples.len() >> 21).clamp(1, 30) as i32, UNCHANGED.into(), &samples);
        let size = [size[0] as u16, size[1] as u16];
        let mut encoder = gif::Encoder::new(file, size[0], size[1], &palette.color_map_rgb())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let shown = vec![UNCHANGED; usize::from(size[0]) * usize::from(size[1])];
        // Browsers play a delay under 2 as 10.
        let delay = delay.max(2) as u16;
        Ok(Self {
            encoder,
            palette,
            nearest: vec![UNCHANGED; 1 << 18],
            shown,
            size,
            delay,
            lossy: None,
        })
    }

    /// Moving clouds change nearly every pixel a little, which would otherwise make the file huge.
    pub fn allow_loss(&mut self) {
        self.lossy = Some(self.palette.color_map_rgb().as_chunks().0.to_vec());
    }

    pub fn add(&mut self, rgba: &[u8]) -> Result {
        let index = |(pixel, shown): (&[u8; 4], &mut u8)| {
            let old = self.lossy.as_ref().and_then(|colours| colours.get(usize::from(*shown)));
            if old.is_some_and(|old| old.iter().zip(pixel).all(|(a, b)| a.abs_diff(*b) <= SLACK)) {
                return UNCHANGED;
            }
            let [r, g, b] = [pixel[0], pixel[1], pixel[2]].map(|byte| byte >> 2);
            let nearest =
                &mut self.nearest[usize::from(r) << 12 | usize::from(g) << 6 | usize::from(b)];
            if *nearest == UNCHANGED {
                *nearest = self.palette.index_of(&[r << 2 | 2, g << 2 | 2, b << 2 | 2, 255]) as u8;
            }
            if std::mem::replace(shown, *nearest) == *nearest { UNCHANGED } else { *nearest }
        };
        let buffer = rgba.as_chunks().0.iter().zip(&mut self.shown).map(index).collect();
        Ok(self.encoder.write_frame(&gif::Frame {
            width: self.size[0],
            height: self.size[1],
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer,
            ..gif::Frame::default()
        })?)
    }

    pub fn finish(self) -> Result {
        self.encoder.into_inner()?;
        Ok(())
    }
}
