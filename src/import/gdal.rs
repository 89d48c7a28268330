//! The scale, offset and unit that GDAL records for a band, as XML such as
//! `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.

use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::Units;
use super::raster::Raster;

/// Applies what `xml` says of the first band.
pub fn apply_metadata(xml: &str, raster: &mut Raster) {
    let mut roles = HashMap::new();
    // Names, roles and units are all matched in any letter case.
    if read_roles(&xml.to_ascii_lowercase(), &mut roles).is_err() {
        let note = "no scale, offset or unit after the damage in GDAL's metadata";
        raster.notes.push(note.to_owned());
    }
    let number = |role: &str| roles.get(role).and_then(|text| text.parse::<f64>().ok());
    let (scale, offset) = (number("scale").unwrap_or(1.0), number("offset").unwrap_or(0.0));
    for sample in &mut raster.samples {
        *sample = (f64::from(*sample) * scale + offset) as f32;
    }
    match roles.get("unittype") {
        Some(unit) if ["ft", "foot", "feet"].iter().any(|name| unit.contains(name)) => {
            raster.units = Units::Feet
        }
        Some(unit) if unit == "m" || unit.starts_with("met") => raster.units = Units::Metres,
        _ => {}
    }
}

/// Adds the text of the first band's items to `roles`, by role, as far as the XML can be read.
fn read_roles(xml: &str, roles: &mut HashMap<String, String>) -> quick_xml::Result<()> {
    let mut reader = Reader::from_str(xml);
    let config = reader.config_mut();
    // Other items hold free text, whose slips should not hide the three that matter.
    (config.allow_dangling_amp, config.allow_unmatched_ends) = (true, true);
    config.check_end_names = false;
    loop {
        match reader.read_event()? {
            Event::Start(item) if item.name().into_inner() == "item" => {
                let attribute = |name| Some(item.try_get_attribute(name).ok()??.value);
                if let (Some("0"), Some(role)) = (attribute("sample").as_deref(), attribute("role"))
                {
                    let text = reader.read_text(item.name())?.into_inner();
                    roles.entry(role.into_owned()).or_insert_with(|| text.trim().to_owned());
                }
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
