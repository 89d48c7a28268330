//! LZW chunks of a TIFF.
//!
//! tiff 0.11 reads them through weezl 0.1, which fails on sound tiles at an image's right edge when
//! it is asked for a few bytes at a time. So a chunk is unpacked here in one go, and handed back to
//! tiff as a plain file of its own, to undo the predictor and the byte order.

use std::io::Cursor;

use tiff::TiffResult;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

/// How the samples of every chunk are laid out.
pub struct Layout {
    big_endian: bool,
    bytes_per_row: usize,
    tags: [(Tag, u32); 6],
}

impl Layout {
    pub fn of(decoder: &mut Decoder<Cursor<&[u8]>>, planar: bool) -> Self {
        let (big_endian, width) =
            (decoder.inner().get_ref().starts_with(b"MM"), decoder.chunk_dimensions().0);
        let mut first = |tag: Tag| {
            let values = decoder.find_tag_unsigned_vec::<u32>(tag).ok().flatten();
            values.and_then(|values| values.first().copied()).unwrap_or(1)
        };
        let (bits, samples) =
            (first(Tag::BitsPerSample), if planar { 1 } else { first(Tag::SamplesPerPixel) });
        let tags = [
            (Tag::ImageWidth, width),
            (Tag::BitsPerSample, bits),
            (Tag::PhotometricInterpretation, 1),
            (Tag::SamplesPerPixel, samples),
            (Tag::Predictor, first(Tag::Predictor)),
            (Tag::SampleFormat, first(Tag::SampleFormat)),
        ];
        let bytes_per_row = (width as usize).saturating_mul(samples as usize * bits as usize / 8);
        Self { big_endian, bytes_per_row, tags }
    }

    /// The first `rows` of a chunk, at its full width.
    pub fn read(&self, packed: &[u8], rows: usize, limits: &Limits) -> TiffResult<DecodingResult> {
        let len = self.bytes_per_row.saturating_mul(rows);
        if len > limits.decoding_buffer_size {
            return Err(tiff::TiffError::LimitsExceeded);
        }
        let mut file = self.header(rows as u32, len as u32);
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
        Decoder::new(Cursor::new(file))?.with_limits(Limits::unlimited()).read_chunk(0)
    }

    /// A TIFF of one uncompressed strip, up to where its samples start.
    fn header(&self, rows: u32, len: u32) -> Vec<u8> {
        const LONG: u32 = 4;
        const END: u32 = 8 + 2 + 9 * 12 + 4;
        let mut tags = [
            &self.tags[..],
            &[(Tag::ImageLength, rows), (Tag::StripOffsets, END), (Tag::StripByteCounts, len)],
        ]
        .concat();
        tags.sort_by_key(|(tag, _)| tag.to_u16());
        let entries = tags
            .iter()
            .flat_map(|&(tag, value)| [(2, tag.to_u16().into()), (2, LONG), (4, 1), (4, value)]);
        let mut header = if self.big_endian { b"MM" } else { b"II" }.to_vec();
        for (width, value) in
            [(2, 42), (4, 8), (2, 9)].into_iter().chain(entries).chain([(4, 0u32)])
        {
            match self.big_endian {
                true => header.extend(&value.to_be_bytes()[4 - width..]),
                false => header.extend(&value.to_le_bytes()[..width]),
            }
        }
        header
    }
}
