//! `frostline info`: what a terrain file holds.

use frostline::tool::failure::{About, Result};
use frostline::tool::flags::in_flag_terms;
use frostline::{Hemisphere, Terrain};

use crate::args::Info;
use crate::console::{assumed, say};

pub fn run(args: &Info) -> Result {
    let terrain = Terrain::open(&args.map, &args.reading.options())
        .map_err(in_flag_terms)
        .about(&args.map)?;
    let (width, height, [min, max]) =
        (terrain.width(), terrain.height(), terrain.range().map(as_written));
    if let Some([col, row]) = args.at.filter(|&[col, row]| col >= width || row >= height) {
        return Err(format!(
            "--at {col},{row} is off this {width}x{height} map; cells count from 0"
        ))
        .about(&args.map);
    }
    let value = args.at.map(|[col, row]| terrain.sample(col as i32, row as i32).map(as_written));
    assumed(terrain.assumptions());

    if args.json {
        let format = terrain.format().to_string();
        let mut object = serde_json::json!({ "format": format, "width": width, "height": height, "min": min, "max": max, "nodata": terrain.nodata() });
        if let Some(value) = value {
            object["value"] = value.into();
        }
        return say(object);
    }
    say(format_args!("format     {}", terrain.format()))?;
    say(format_args!("size       {width}x{height}"))?;
    say(format_args!("heights    {min} to {max} ({})", terrain.units()))?;
    say(format_args!("nodata     {} cells", terrain.nodata()))?;
    match terrain.temperature_options().hemisphere {
        Hemisphere::Range { top, bottom } => {
            say(format_args!("latitudes  {} to {}", top as f32, bottom as f32))?
        }
        _ => say("latitudes  not known")?,
    }
    value.map_or(Ok(()), |value| {
        say(format_args!(
            "value      {}",
            value.map_or("nodata".to_owned(), |value| value.to_string())
        ))
    })
}

/// Widens a sample for printing. It takes the shortest decimal, 12.3 and not 12.300000190734863,
/// except for a multiple of 1/256, such as a Terrarium height, which is exact as it is.
fn as_written(sample: f32) -> f64 {
    let exact = f64::from(sample);
    if (exact * 256.0).fract() == 0.0 { exact } else { sample.to_string().parse().unwrap_or(exact) }
}
