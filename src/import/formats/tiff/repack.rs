//! Chunks that the tiff crate cannot read where they lie. Each is handed to it as a plain file of its own.
//!
//! It refuses a mask, ignores `FillOrder`, and garbles a colour that has further bands and a predictor. And it reads LZW through
//! weezl 0.1, which fails on sound tiles at an image's right edge when it is asked for a few bytes at a time,
//! so such a chunk is first unpacked here in one go.

use std::io::Cursor;

use tiff::TiffResult;
use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;

use super::Decoder;

const UNCOMPRESSED: u32 = 1;
pub const LZW: u32 = 5;

/// How the samples of every chunk are laid out.
pub struct Layout {
    big_endian: bool,
    width: u32,
    pub bits: u32,
    /// Whether each band has chunks of its own.
    pub is_planar: bool,
    /// In one pixel of a chunk.
    pub samples: u32,
    /// 1 for unsigned integers, 2 for signed, and 3 for floats.
    pub sample_format: u32,
    pub compression: u32,
    predictor: u32,
}

impl Layout {
    pub fn of(decoder: &mut Decoder<'_>) -> Self {
        let (big_endian, width) =
            (decoder.inner().get_ref().starts_with(b"MM"), decoder.chunk_dimensions().0);
        let mut first = |tag: Tag| {
            let values = decoder.find_tag_unsigned_vec::<u32>(tag).ok().flatten();
            values.and_then(|values| values.first().copied()).unwrap_or(1)
        };
        let is_planar = first(Tag::PlanarConfiguration) == 2;
        Self {
            big_endian,
            width,
            bits: first(Tag::BitsPerSample),
            is_planar,
            samples: if is_planar { 1 } else { first(Tag::SamplesPerPixel) },
            sample_format: first(Tag::SampleFormat),
            compression: first(Tag::Compression),
            predictor: first(Tag::Predictor),
        }
    }

    /// The first `rows` of a chunk, at its full width.
    pub fn read(&self, packed: &[u8], rows: usize, limits: &Limits) -> TiffResult<DecodingResult> {
        let bits = (self.width as usize).saturating_mul(self.samples as usize * self.bits as usize);
        let len = bits.div_ceil(8).saturating_mul(rows);
        if len > limits.decoding_buffer_size {
            return Err(tiff::TiffError::LimitsExceeded);
        }
        let file = if self.compression == LZW {
            unpack_lzw(packed, self.header(rows, UNCOMPRESSED, len), len)?
        } else {
            [&self.header(rows, self.compression, packed.len()), packed].concat()
        };
        Decoder::new(Cursor::new(&file))?.with_limits(Limits::unlimited()).read_chunk(0)
    }

    /// A TIFF of one gray strip, up to where its `len` bytes start.
    fn header(&self, rows: usize, compression: u32, len: usize) -> Vec<u8> {
        const LONG: u32 = 4;
        const END: u32 = 8 + 2 + 10 * 12 + 4;
        // In the order of their numbers.
        let tags = [
            (Tag::ImageWidth, self.width),
            (Tag::ImageLength, rows as u32),
            (Tag::BitsPerSample, self.bits),
            (Tag::Compression, compression),
            (Tag::PhotometricInterpretation, 1),
            (Tag::StripOffsets, END),
            (Tag::SamplesPerPixel, self.samples),
            (Tag::StripByteCounts, len as u32),
            (Tag::Predictor, self.predictor),
            (Tag::SampleFormat, self.sample_format),
        ];
        let entries = tags
            .iter()
            .flat_map(|&(tag, value)| [(2, tag.to_u16().into()), (2, LONG), (4, 1), (4, value)]);
        let mut header = if self.big_endian { b"MM" } else { b"II" }.to_vec();
        for (width, value) in
            [(2, 42), (4, 8), (2, 10)].into_iter().chain(entries).chain([(4, 0u32)])
        {
            match self.big_endian {
                true => header.extend(&value.to_be_bytes()[4 - width..]),
                false => header.extend(&value.to_le_bytes()[..width]),
            }
        }
        header
    }
}

/// Adds the first `len` bytes that `packed` holds to `file`.
fn unpack_lzw(packed: &[u8], mut file: Vec<u8>, len: usize) -> TiffResult<Vec<u8>> {
    let start = file.len();
    file.try_reserve_exact(len).map_err(|_| tiff::TiffError::LimitsExceeded)?;
    file.resize(start + len, 0);
    let mut lzw = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    let (mut read, mut written) = (0, start);
    while written < file.len() {
        let done = lzw.decode_bytes(&packed[read..], &mut file[written..]);
        (read, written) = (read + done.consumed_in, written + done.consumed_out);
        if written < file.len() && !matches!(done.status, Ok(weezl::LzwStatus::Ok)) {
            return Err(std::io::Error::from(std::io::ErrorKind::InvalidData).into());
        }
    }
    Ok(file)
}
