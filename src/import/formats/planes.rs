//! Raw files that store one channel after another, as paint programs can, or that end in padding.

use super::raw::{looks_like, size_of_file};
use crate::import::{ImportOptions, SampleType};

/// The first of a file's planes and its kind of sample, if the other planes hold no heights of their own.
pub fn first_plane<'a>(bytes: &'a [u8], options: &ImportOptions) -> Option<(&'a [u8], SampleType)> {
    use SampleType::{U8, U16};
    let fits =
        |len: usize, kind: SampleType| size_of_file(len as u64, kind.width(), options.size).is_ok();
    let is_given = options.sample_type.is_some();
    let kinds = options.sample_type.map_or(vec![U8, U16], |given| vec![given]);
    if is_given && fits(bytes.len(), kinds[0]) {
        return None;
    }
    kinds.into_iter().flat_map(|kind| (2..=4).map(move |count| (kind, count))).find_map(
        |(kind, count)| {
            let len = bytes.len() / count;
            if len * count != bytes.len() || !fits(len, kind) {
                return None;
            }
            let (first, rest) = bytes.split_at(len);
            let is_blank =
                |plane: &[u8]| [0, 255].iter().any(|fill| plane.iter().all(|byte| byte == fill));
            let is_copy = |plane: &[u8]| plane.iter().zip(first).all(|(a, b)| a.abs_diff(*b) <= 2);
            let copies = rest.chunks(len).filter(|plane| is_copy(plane)).count();
            let is_spare =
                !is_blank(first) && rest.chunks(len).all(|plane| is_blank(plane) || is_copy(plane));
            // An ordinary map may end in flat ground, or be the same in every row, so spare planes alone show little.
            let is_clear = match count {
                _ if is_given => true,
                2 => kind == U8 && len >= 64 && looks_like(U8, first),
                // If each byte comes three times running, these are gray pixels, and not planes.
                3 => !bytes
                    .as_chunks()
                    .0
                    .iter()
                    .all(|[red, green, blue]| red == green && green == blue),
                _ => copies == 2 && is_blank(&rest[2 * len..]),
            };
            (is_spare && is_clear).then_some((first, kind))
        },
    )
}
