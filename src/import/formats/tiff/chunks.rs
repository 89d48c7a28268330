//! The strips or tiles of one image in a TIFF.

use std::ops::Range;

use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::Tag;

use super::repack::{LZW, Layout};
use super::{Decoder, explain};
use crate::base::error::Result;
use crate::base::size::Size;
use crate::import::raster::{CONVERT, DEFLATE_RATIO, Guesses, bad, cut_short};

/// A sample, and whether it is the nodata value.
type Value = (f64, bool);

pub struct Chunks<'a> {
    pub decoder: Decoder<'a>,
    pub size: Size,
    /// How many of each pixel's samples are wanted: 4 at most.
    wanted: usize,
    nodata: Option<f64>,
    layout: Layout,
    /// Where each chunk is in the file: the first plane's, and then those of other planes that are wanted.
    stored: Vec<Range<usize>>,
    per_plane: usize,
    /// Whether each stored byte has its lowest bit first, which is a `FillOrder` of 2.
    pub is_reversed: bool,
    is_repacked: bool,
    limits: Limits,
}

impl<'a> Chunks<'a> {
    /// Checks that the file is long enough for the image that `decoder` is at.
    pub fn new(
        mut decoder: Decoder<'a>,
        wanted: usize,
        nodata: Option<f64>,
        guesses: Guesses,
    ) -> Result<Self> {
        let (width, height) = decoder.dimensions().map_err(explain)?;
        let (size, layout) = (Size::new(width, height)?, Layout::of(&mut decoder));
        let file_len = decoder.inner().get_ref().len();
        let most_decoded = file_len.saturating_mul(most_bytes_a_byte(layout.compression)?);

        let tags = match decoder.get_chunk_type() {
            ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
            ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
        };
        let [offsets, lengths] = tags.map(|tag| decoder.get_tag_u64_vec(tag).map_err(explain));
        let ends = offsets?.into_iter().zip(lengths?).map(|(offset, length)| {
            let end = offset.checked_add(length).filter(|&end| end <= file_len as u64)?;
            Some(offset as usize..end as usize)
        });
        let mut stored: Vec<Range<usize>> =
            ends.collect::<Option<_>>().ok_or_else(|| cut_short(size))?;
        let (chunk_width, chunk_height) = decoder.chunk_dimensions();
        let per_plane = width.div_ceil(chunk_width.max(1)) as usize
            * height.div_ceil(chunk_height.max(1)) as usize;
        let needed = per_plane * if layout.is_planar { wanted } else { 1 };
        stored.truncate(needed);
        let present = stored.iter().take(per_plane).filter(|range| !range.is_empty()).count();
        let cells_a_byte = if layout.bits == 1 { 8 } else { 1 };
        if stored.len() < needed || size.cells() / per_plane * present / cells_a_byte > most_decoded
        {
            return Err(cut_short(size));
        }

        // No pixel of heights is wider than 32 bytes, and a tile may overhang a small image.
        let most_in_a_chunk = most_decoded.min(size.cells().saturating_mul(32)).min(1 << 30);
        let mut limits = Limits::default();
        (limits.decoding_buffer_size, limits.intermediate_buffer_size) =
            (most_in_a_chunk.max(16 << 20), file_len);
        let has_every_band = decoder
            .colortype()
            .is_ok_and(|colour| u32::from(colour.num_samples()) >= layout.samples);
        let is_reversed = guesses == Guesses::Present
            && decoder.get_tag_u32(Tag::FillOrder).is_ok_and(|order| order == 2);
        let is_repacked =
            is_reversed || layout.compression == LZW || layout.bits == 1 || !has_every_band;
        let decoder = decoder.with_limits(limits.clone());
        Ok(Self {
            decoder,
            size,
            wanted,
            nodata,
            layout,
            stored,
            per_plane,
            is_reversed,
            is_repacked,
            limits,
        })
    }

    /// The largest value that a sample can hold, if it is a small integer.
    pub fn ceiling(&self) -> Option<f64> {
        let bits = match (self.layout.sample_format, self.layout.bits) {
            (1, bits @ 1..=16) => bits,
            (2, bits @ 1..=16) => bits - 1,
            _ => return None,
        };
        Some(f64::from((1 << bits) - 1))
    }

    /// Gives `visit` each cell's index and samples.
    pub fn for_each(&mut self, mut visit: impl FnMut(usize, &[Value])) -> Result<()> {
        let (width, height) = (self.size.width as usize, self.size.height as usize);
        let (chunk_width, chunk_height) = self.decoder.chunk_dimensions();
        let (chunk_width, chunk_height) = (chunk_width as usize, chunk_height as usize);
        let across = width.div_ceil(chunk_width.max(1));
        let planes = self.stored.len() / self.per_plane;
        let stride = self.layout.samples as usize;
        for index in 0..self.per_plane {
            let (left, top) = (index % across * chunk_width, index / across * chunk_height);
            let (columns, rows) = (chunk_width.min(width - left), chunk_height.min(height - top));
            let decoded =
                (0..planes).map(|plane| self.decode(plane * self.per_plane + index, rows));
            let decoded: Vec<Option<DecodingResult>> = decoded.collect::<Result<_>>()?;
            let values: Vec<Values<'_>> = decoded.iter().map(|chunk| self.values(chunk)).collect();
            let pitch = match self.is_repacked {
                true if self.layout.bits == 1 => chunk_width.next_multiple_of(8),
                true => chunk_width,
                false => columns,
            };
            let mut pixel = [(0.0, false); 4];
            for (row, col) in (0..rows).flat_map(|row| (0..columns).map(move |col| (row, col))) {
                let first = (row * pitch + col) * stride;
                for (sample, value) in pixel[..self.wanted].iter_mut().enumerate() {
                    *value =
                        if planes > 1 { values[sample](first) } else { values[0](first + sample) };
                }
                visit((top + row) * width + left + col, &pixel);
            }
        }
        Ok(())
    }

    /// The first `rows` of a chunk, or `None` if the file leaves it out.
    fn decode(&mut self, index: usize, rows: usize) -> Result<Option<DecodingResult>> {
        let packed = &self.decoder.inner().get_ref()[self.stored[index].clone()];
        let chunk = match self.is_repacked {
            _ if packed.is_empty() => return Ok(None),
            true if self.is_reversed => {
                let turned: Vec<u8> = packed.iter().map(|byte| byte.reverse_bits()).collect();
                self.layout.read(&turned, rows, &self.limits)
            }
            true => self.layout.read(packed, rows, &self.limits),
            false => self.decoder.read_chunk(index as u32),
        };
        chunk.map(Some).map_err(explain)
    }

    /// A way to get each value of a chunk. Nodata is text with more digits than an f32 has, so it is compared
    /// in the sample's own type.
    fn values<'b>(&self, chunk: &'b Option<DecodingResult>) -> Values<'b> {
        fn of<T: Copy>(values: &[T], nodata: Option<f64>, widen: fn(T) -> f64) -> Values<'_> {
            Box::new(move |at| {
                let value = values.get(at).map_or(f64::NAN, |&value| widen(value));
                (value, value.is_nan() || Some(value) == nodata)
            })
        }
        let nodata = self.nodata;
        // GDAL leaves out a chunk that is all nodata, or all 0 if there is no such value.
        let Some(chunk) = chunk else { return Box::new(move |_| (0.0, nodata.is_some())) };
        match chunk {
            DecodingResult::U8(bytes) if self.layout.bits == 1 => Box::new(|at| {
                (bytes.get(at / 8).map_or(0, |byte| byte >> (7 - at % 8) & 1).into(), false)
            }),
            DecodingResult::U8(values) => of(values, nodata, f64::from),
            DecodingResult::U16(values) => of(values, nodata, f64::from),
            DecodingResult::U32(values) => of(values, nodata, f64::from),
            DecodingResult::U64(values) => of(values, nodata, |value| value as f64),
            DecodingResult::I8(values) => of(values, nodata, f64::from),
            DecodingResult::I16(values) => of(values, nodata, f64::from),
            DecodingResult::I32(values) => of(values, nodata, f64::from),
            DecodingResult::I64(values) => of(values, nodata, |value| value as f64),
            DecodingResult::F16(values) => {
                of(values, nodata.map(|void| half::f16::from_f64(void).into()), f64::from)
            }
            DecodingResult::F32(values) => {
                of(values, nodata.map(|void| f64::from(void as f32)), f64::from)
            }
            DecodingResult::F64(values) => of(values, nodata, f64::from),
        }
    }
}

type Values<'a> = Box<dyn Fn(usize) -> Value + 'a>;

/// The most bytes that a compression can pack into one, if it is one that is read.
fn most_bytes_a_byte(compression: u32) -> Result<usize> {
    let name = match compression {
        1 => return Ok(1),
        // PackBits.
        32_773 => return Ok(64),
        8 | 32_946 => return Ok(DEFLATE_RATIO),
        LZW => return Ok(4096),
        // Zstandard.
        50_000 => return Ok(1 << 16),
        2..=4 => "CCITT",
        6 | 7 => "JPEG",
        34_712 => "JPEG 2000",
        34_887 => "LERC",
        34_925 => "LZMA",
        50_001 => "WebP",
        50_002 | 52_546 => "JPEG XL",
        other => &format!("method {other}"),
    };
    Err(bad(format_args!("this TIFF is compressed with {name}, which is not read; {CONVERT}")))
}
