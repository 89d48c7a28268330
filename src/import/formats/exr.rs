//! OpenEXR: the first layer, at its full resolution.

use std::io::Cursor;

use exr::prelude::{AnyChannel, Compression, FlatSamples, ReadChannels, ReadLayers};

use super::pixels::{self, VOID};
use crate::base::error::{Error, Result};
use crate::base::size::Size;
use crate::import::Units;
use crate::import::raster::{DEFLATE_RATIO, Raster, USUAL_VOIDS, bad, cut_short, make_room};

type Channel = AnyChannel<FlatSamples>;

fn explain(error: exr::error::Error) -> Error {
    match error {
        exr::error::Error::NotSupported(what) => {
            bad(format_args!("this EXR is not supported ({what}); save it with ZIP compression"))
        }
        other => bad(format_args!("the EXR is cut short or damaged: {other}")),
    }
}

pub fn read(bytes: &[u8]) -> Result<Raster> {
    let size = check_header(bytes)?;
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let image = exr::prelude::ReadImage::non_parallel(reader.first_valid_layer().all_attributes())
        .from_buffered(Cursor::new(bytes))
        .map_err(explain)?;
    let all = &image.layer_data.channel_data.list[..];
    let channels = &group_of_heights(all)[..];
    let colour = choose(channels)?;
    let value = |channel: &Channel, at: usize| channel.sample_data.value_by_flat_index(at).to_f32();
    // As in a PNG, clear pixels are voids, unless all are clear. Some tools copy the heights into alpha too.
    let alpha = channels.iter().find(|channel| {
        name_of(channel) == "a" && channel.sample_data != colour[0].sample_data && varies(channel)
    });
    let mut raster = Raster::new(size, Units::Unitless)?;
    pixels::fill(&mut raster, None, |sink| {
        for at in 0..size.cells() {
            let is_clear = alpha.is_some_and(|alpha| value(alpha, at) == 0.0);
            sink(at, if is_clear { VOID } else { colour.map(|channel| value(channel, at).into()) });
        }
        Ok(())
    })?;
    raster.void(&USUAL_VOIDS);
    if all.len() > channels.len() || all.len() > 1 && colour[0].name == colour[1].name {
        raster.notes.push(format!("channel {:?} holds the heights", colour[0].name.to_string()));
    }
    Ok(raster)
}

/// The size of the first layer, if the file could hold it and there is memory to decode it.
fn check_header(bytes: &[u8]) -> Result<Size> {
    let reader = exr::block::read(Cursor::new(bytes), false).map_err(explain)?;
    let headers = reader.headers();
    let header = headers.first().filter(|header| !header.deep);
    let header = header.ok_or_else(|| bad("this EXR holds deep data, not heights"))?;
    let side = |cells: usize| u32::try_from(cells).unwrap_or(u32::MAX);
    let size = Size::new(side(header.layer_size.0), side(header.layer_size.1))?;
    let decoded = size.cells().saturating_mul(header.channels.bytes_per_pixel);
    let most_bytes_a_byte = match header.compression {
        Compression::Uncompressed => 1,
        // One number for a block of 64, deflated.
        Compression::DWAA(_) | Compression::DWAB(_) => 128 * DEFLATE_RATIO,
        _ => 2 * DEFLATE_RATIO,
    };
    // Each chunk has an entry of 8 bytes in a table.
    let chunks = headers.iter().fold(0, |sum, header| header.chunk_count.saturating_add(sum));
    if decoded / most_bytes_a_byte > bytes.len() || chunks > bytes.len() / 8 {
        return Err(cut_short(size));
    }
    // This tests the table's entries, which a header that claims too many chunks fails.
    reader.all_chunks(true).map_err(explain)?;
    make_room(decoded.saturating_add(4 * size.cells()))?;
    Ok(size)
}

/// The channels with a name like "height" or "Height.R" if there are any, or else those with no group, or else all.
fn group_of_heights(all: &[Channel]) -> Vec<&Channel> {
    let those = |is_wanted: fn(&str) -> bool| -> Vec<&Channel> {
        all.iter().filter(|channel| is_wanted(&channel.name.to_string().to_lowercase())).collect()
    };
    let groups = [
        those(|name| {
            ["height", "elevation", "displacement"].iter().any(|word| name.contains(word))
        }),
        those(|name| !name.contains('.')),
    ];
    let has_relief = |group: &Vec<&Channel>| group.iter().any(|channel| varies(channel));
    groups.into_iter().find(has_relief).unwrap_or_else(|| all.iter().collect())
}

/// The channels to take as red, green and blue: those three, or one channel three times.
fn choose<'a>(channels: &[&'a Channel]) -> Result<[&'a Channel; 3]> {
    let named = |name: &str| channels.iter().copied().find(|channel| name_of(channel) == name);
    let (alpha, others): (Vec<&Channel>, Vec<&Channel>) =
        channels.iter().partition(|&channel| name_of(channel) == "a");
    let varied: Vec<&Channel> = others.iter().copied().filter(|channel| varies(channel)).collect();
    let one = match varied[..] {
        [] => {
            alpha.iter().find(|alpha| varies(alpha)).or(others.first()).or(alpha.first()).copied()
        }
        [only] => Some(only),
        _ => named("y").filter(|_| named("x").is_none()),
    };
    let colour = || Some([named("r")?, named("g")?, named("b")?]);
    one.map(|one| [one; 3]).or_else(colour).ok_or_else(|| {
        let names: Vec<String> = varied.iter().take(8).map(|one| one.name.to_string()).collect();
        bad(format_args!("any of the channels {names:?} could hold the heights; save only one"))
    })
}

/// In lower case, without its group's name before it.
fn name_of(channel: &Channel) -> String {
    channel.name.to_string().rsplit('.').next().unwrap_or_default().to_lowercase()
}

fn varies(channel: &Channel) -> bool {
    let mut values = channel.sample_data.values_as_f32().map(f32::to_bits);
    values.next().is_some_and(|first| values.any(|value| value != first))
}
