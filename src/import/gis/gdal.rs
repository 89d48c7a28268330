//! What GDAL records as XML. In a TIFF that is `<Item sample="0" role="scale">0.1</Item>`, and in an
//! `.aux.xml` it is `<PAMRasterBand band="1"><Scale>0.1</Scale>`.

use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::units::unit_of_name;
use super::{Metadata, Transform, read_projection};

const OF_THE_FILE: [&str; 3] = ["srs", "wkt", "geotransform"];
const OF_A_BAND: [&str; 4] = ["scale", "offset", "unittype", "nodatavalue"];

/// What `xml` says of the file and of its first band.
pub fn read_xml(xml: &str, notes: &mut Vec<String>) -> Metadata {
    let mut texts = HashMap::new();
    if read_texts(xml, &mut texts).is_err() {
        notes.push("no scale, offset or unit after the damage in GDAL's metadata".to_owned());
    }
    let text = |key: &str| texts.get(key).map(String::as_str);
    let number = |key: &str| text(key)?.replace(',', ".").parse().ok();
    let numbers =
        text("geotransform").unwrap_or_default().split(',').map(|word| word.trim().parse());
    let transform = match numbers.take(7).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok(&[x, a, c, y, b, d]) => {
            Some(Transform { cell: [0.0; 2], point: [x, y], per_col: [a, b], per_row: [c, d] })
        }
        _ => None,
    };
    let unit = text("unittype").unwrap_or_default().to_lowercase();
    if !unit.is_empty() && unit_of_name(&unit).is_none() {
        notes.push(format!(
            "no unit from {:?}; see ImportOptions::metres_per_unit",
            format!("{unit:.40}")
        ));
    }
    let band = Metadata {
        transform,
        height_metres: unit_of_name(&unit),
        is_depth: (unit.contains("below") || unit.contains("depth")).then_some(true),
        scale: number("scale"),
        offset: number("offset"),
        nodata: number("nodatavalue"),
        ..Metadata::default()
    };
    // ArcGIS writes `WKT` where GDAL writes `SRS`.
    band.or(read_projection(text("srs").or(text("wkt")).unwrap_or_default()))
}

/// Adds the texts that matter to `texts`, by their role or element in lower case, as far as the XML can be read.
fn read_texts(xml: &str, texts: &mut HashMap<String, String>) -> quick_xml::Result<()> {
    // Names and roles are matched in any letter case. The texts are cut from `xml`, to keep theirs.
    let lower = xml.to_ascii_lowercase();
    let mut reader = Reader::from_str(&lower);
    let config = reader.config_mut();
    // Other items hold free text, whose slips should not hide the few that matter.
    (config.allow_dangling_amp, config.allow_unmatched_ends) = (true, true);
    config.check_end_names = false;
    let mut is_first_band = false;
    loop {
        let element = match reader.read_event()? {
            Event::Start(element) => element,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        let attribute = |name| Some(element.try_get_attribute(name).ok()??.value.into_owned());
        let key = match element.name().into_inner() {
            "item" if attribute("sample").as_deref() == Some("0") => attribute("role"),
            "pamrasterband" => {
                is_first_band = attribute("band").as_deref() == Some("1");
                None
            }
            name if OF_THE_FILE.contains(&name) || is_first_band && OF_A_BAND.contains(&name) => {
                Some(name.to_owned())
            }
            _ => None,
        };
        if let Some(key) = key {
            let span = reader.read_to_end(element.name())?;
            let text = xml.get(span.start as usize..span.end as usize).unwrap_or_default().trim();
            let text = quick_xml::escape::unescape(text).unwrap_or(text.into());
            texts.entry(key).or_insert_with(|| text.into_owned());
        }
    }
}
