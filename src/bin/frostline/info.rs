//! `frostline info`: what a terrain file holds.

use frostline::tool::config::ConfigFile;
use frostline::tool::failure::{About, Result};
use frostline::tool::flags::{WorldFlags, in_flag_terms};
use frostline::tool::world::{open, units_in_words, water_share};

use crate::args::Info;
use crate::console::{assumed, say};

pub fn run(args: &Info) -> Result {
    let flags = WorldFlags {
        config: args.config.clone(),
        reading: args.reading.clone(),
        ..Default::default()
    };
    let terrain = open(&args.map, &ConfigFile::of(&flags)?.1.reading)?;
    let (width, height, [min, max]) =
        (terrain.width(), terrain.height(), terrain.range().map(as_written));
    if let Some([col, row]) = args.at.filter(|&[col, row]| col >= width || row >= height) {
        return Err(format!(
            "--at {col},{row} is off this {width}x{height} map; cells count from 0"
        ))
        .about(&args.map);
    }
    let value = args.at.map(|[col, row]| terrain.sample(col as i32, row as i32).map(as_written));
    assumed(&terrain.assumptions().iter().map(in_flag_terms).collect::<Vec<_>>());

    if args.json {
        let mut object = serde_json::json!({
            "format": terrain.format().to_string(),
            "width": width,
            "height": height,
            "min": min,
            "max": max,
            "nodata": terrain.nodata(),
            "latitudes": terrain.latitudes(),
            "metres_per_unit": terrain.metres_per_unit(),
            "cell_metres": terrain.cell_metres(),
            "water": water_share(&terrain),
        });
        if let Some(value) = value {
            object["value"] = value.into();
        }
        return say(object);
    }
    say(format_args!("format     {}", terrain.format()))?;
    say(format_args!("size       {width}x{height}"))?;
    say(format_args!("heights    {min} to {max} ({})", units_in_words(&terrain)))?;
    say(format_args!("nodata     {} cells", terrain.nodata()))?;
    say(format_args!("water      {:.1}% of cells", 100.0 * water_share(&terrain)))?;
    let or_unknown = |known: Option<String>| known.unwrap_or("not known".to_owned());
    let latitudes =
        terrain.latitudes().map(|[top, bottom]| format!("{} to {}", top as f32, bottom as f32));
    say(format_args!("latitudes  {}", or_unknown(latitudes)))?;
    let cell = terrain.cell_metres().map(|metres| format!("{} m", metres as f32));
    say(format_args!("cell       {}", or_unknown(cell)))?;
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
