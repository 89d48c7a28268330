//! Units and places, from GeoTIFF's keys and from the files beside a raster.

use frostline::{Hemisphere, ImportOptions, SimulationOptions, Terrain, Units};
use tiff::encoder::{Compression, colortype};
use tiff::tags::Tag;

use super::files::{awkward, awkward_bytes, plain, tiff};
use super::{assert_refused, assumes, latitudes, open};

/// Opens the first of some files, with the rest beside it.
fn open_among(files: &[(&str, &[u8])], options: ImportOptions) -> Terrain {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    Terrain::open(folder.path().join(files[0].0), &options).unwrap()
}

/// A 2×2 GeoTIFF of 100s, with cells of 30 from 500,000 east and 5,000,000 north. Each key is `id value`.
fn geotiff(keys: &[&str], citation: &str) -> Vec<u8> {
    let keys: Vec<String> = keys.iter().map(|key| key.replace(' ', " 0 1 ")).collect();
    let directory =
        format!("1 1 0 {} 1026 34737 {} 0 {}", keys.len() + 1, citation.len(), keys.join(" "));
    let tags = [
        (Tag::GeoKeyDirectoryTag, directory.as_str()),
        (Tag::Unknown(34_737), citation),
        (Tag::ModelTiepointTag, "0 0 0 500000 5000000 0"),
        (Tag::ModelPixelScaleTag, "30 30 0"),
    ];
    tiff::<colortype::GrayI16>(&[100; 4], Compression::Uncompressed, &tags)
}

fn top(terrain: &Terrain) -> Option<f64> {
    terrain.latitudes().map(|[top, _]| (top * 100.0).round() / 100.0)
}

#[test]
fn geokeys_give_the_unit_and_direction_of_heights() {
    for (keys, citation, unit, sample) in [
        (&["3076 9001"][..], "-", 1.0, 100.0),
        (&["3076 9002"], "-", 0.3048, 100.0),
        (&["3076 9003", "4096 5703"], "-", 1.0, 100.0),
        (&["3076 9003", "4096 5103"], "-", 0.3048, 100.0),
        (&["4096 8228"], "-", 0.3048, 100.0),
        (&["4096 6358"], "-", 0.3048, -100.0),
        (&["4096 5703", "4099 9003"], "-", 0.3048, 100.0),
        (&["4096 32767", "4099 1025"], "-", 0.001, 100.0),
        (&["4096 5861", "4099 9014"], "-", 1.8288, -100.0),
        (&["4096 30000"], "WGS 84 + Newer depth (ft)|", 0.3048, -100.0),
    ] {
        let file = geotiff(&[&["1024 1"], keys].concat(), citation);
        let terrain = open(&file, "").unwrap();
        assert_eq!(
            (terrain.metres_per_unit(), terrain.sample(0, 0)),
            (Some(unit), Some(sample)),
            "{keys:?}"
        );
        let level = terrain.into_simulation_map().unwrap().levels()[0];
        assert!((f64::from(level) * 550.0 / (f64::from(sample) * unit) - 1.0).abs() < 1e-6);

        let given = |unit| {
            Terrain::from_bytes(&file, "", &plain().with_metres_per_unit(Some(unit))).unwrap()
        };
        assert_eq!((given(1.0).units(), given(1.0).sample(0, 0)), (Units::Metres, Some(100.0)));
        assert_eq!((given(-0.5).units(), given(-0.5).sample(0, 0)), (Units::Other, Some(-100.0)));
    }
    let implied = open(&awkward_bytes("feet_state_plane.tif"), "").unwrap();
    assert!(assumes(&implied, "feet, as the grid is"));
}

#[test]
fn a_projection_is_known_by_its_code_its_zone_or_its_name() {
    let esri = r#"ESRI PE String = PROJCS["x",GEOGCS["g",DATUM["d",SPHEROID["s",6378137,298.257]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["Scale_Factor",0.9996],PARAMETER["False_Easting",500000],UNIT["Meter",1]]|"#;
    let mut in_projected_citation = geotiff(&["1024 1"], esri);
    let key =
        in_projected_citation.windows(4).position(|entry| entry == [2, 4, 0xb1, 0x87]).unwrap();
    in_projected_citation[key..key + 2].copy_from_slice(&3073u16.to_le_bytes());
    for (file, expected) in [
        (geotiff(&["1024 1", "3072 32632"], "-"), Some(45.15)),
        (geotiff(&["1024 1", "3072 26710"], "-"), Some(45.15)),
        (geotiff(&["1024 1", "3072 32767", "3074 16132"], "-"), Some(-45.15)),
        (geotiff(&["1024 1", "3072 30999"], "New / UTM zone 18S + height|"), Some(-45.15)),
        (in_projected_citation, Some(45.15)),
        (geotiff(&["1024 1", "3072 30999"], "New grid|"), None),
    ] {
        let terrain = open(&file, "").unwrap();
        assert_eq!((top(&terrain), terrain.cell_metres()), (expected, Some(30.0)));
        assert_eq!(assumes(&terrain, "not a known one"), expected.is_none());
    }
}

#[test]
fn a_prj_may_be_in_any_of_its_forms() {
    let grid = b"ncols 1 nrows 1 xllcorner 500000 yllcorner 4999970 cellsize 30 100";
    let utm = r#"PROJCS["x",GEOGCS["g",DATUM["d",SPHEROID["s",6378137,298.257]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["Scale_Factor",0.9996],PARAMETER["False_Easting",500000],UNIT["Meter",1]]"#;
    let standard = format!(
        r#"COMPD_CS["c",{utm},VERT_CS["v",VERT_DATUM["d",2005],UNIT["foot",0.3048],AXIS["Depth",DOWN]]]"#
    );
    let esri = format!(
        r#"{utm},VERTCS["v",VDATUM["d"],PARAMETER["Direction",-1.0],UNIT["Centimeter",0.01]]"#
    );
    for (text, north, unit, sample) in [
        (utm.to_owned(), Some(45.15), 1.0, 100.0),
        (standard.to_lowercase(), Some(45.15), 0.3048, -100.0),
        (format!("\u{feff}{}\r\n", esri.replace(',', ",\r\n    ")), Some(45.15), 0.01, -100.0),
        (
            "Projection UTM\r\nZone 13\r\nZunits FEET\r\nUnits METERS".into(),
            Some(45.15),
            0.3048,
            100.0,
        ),
        ("Projection UTM\nZone 35\nZunits NO\nYshift 10000000.0".into(), Some(-45.15), 1.0, 100.0),
        ("Projection STATEPLANE\nFipszone 403\nUnits FEET".into(), None, 0.3048, 100.0),
        ("+proj=utm +zone=10 +datum=NAD27 +vunits=us-ft".into(), Some(45.15), 0.3048, 100.0),
        ("epsg:32732\n".into(), Some(-45.15), 1.0, 100.0),
        ("EPSG:26910+6358".into(), Some(45.15), 0.3048, -100.0),
        ("A[".repeat(100_000), None, 1.0, 100.0),
    ] {
        let terrain = open_among(&[("a.asc", grid), ("a.prj", text.as_bytes())], plain());
        let found = (top(&terrain), terrain.metres_per_unit(), terrain.sample(0, 0));
        assert_eq!(found, (north, Some(unit), Some(sample)), "{text:.400}");
    }
}

#[test]
fn a_world_file_or_an_aux_xml_places_a_picture() {
    let picture = awkward_bytes("level.png");
    let placed = |beside: &[(&str, &[u8])]| {
        open_among(&[&[("a.png", &picture[..])], beside].concat(), plain())
    };
    let degrees = b"0,125\r\n0\r\n0\r\n-0,125\r\n7,0625\r\n46,9375\r\n";
    for name in ["a.pgw", "a.PGW", "a.pngw", "a.wld"] {
        let terrain = placed(&[(name, degrees)]);
        assert_eq!((terrain.latitudes(), terrain.units()), (Some([47.0, 45.0]), Units::Unitless));
    }
    let metres = b"30 0 0 -30 500015 4999985";
    assert_eq!(
        (placed(&[("a.pgw", metres)]).cell_metres(), top(&placed(&[("a.pgw", metres)]))),
        (Some(30.0), None)
    );
    assert_eq!(top(&placed(&[("a.pgw", metres), ("a.prj", b"EPSG:32632")])), Some(45.15));
    assert!(assumes(&placed(&[("a.pgw", b"30 0 0")]), "not six numbers"));
    assert_eq!(placed(&[("a.prj", b"+proj=longlat +vunits=ft")]).units(), Units::Unitless);

    let xml = r#"<PAMDataset><SRS>EPSG:32632</SRS><GeoTransform> 5e5, 30, 0, 5e6, 0, -30</GeoTransform>
        <PAMRasterBand band="2"><Scale>9</Scale></PAMRasterBand><PAMRasterBand band="1"><NoDataValue>26</NoDataValue>
        <UnitType>Decimeters</UnitType><Scale>2</Scale></PAMRasterBand></PAMDataset>"#;
    let terrain = placed(&[("a.png.aux.xml", xml.as_bytes()), ("a.pgw", degrees)]);
    assert_eq!((top(&terrain), terrain.metres_per_unit()), (Some(45.15), Some(0.1)));
    assert_eq!([0, 1].map(|col| terrain.sample(col, 0)), [Some(46.0), None]);
}

#[test]
fn the_simulations_options_follow_from_the_file() {
    let options =
        |name: &str, given| Terrain::open(awkward(name), &given).unwrap().simulation_options();
    let mercator = options("mercator_60n.tif", plain());
    // Web Mercator's cells of 30 are half that on the ground, this far north.
    assert!(
        mercator.cell_metres.is_some_and(|metres| (metres - 15.0).abs() < 0.1)
            && !mercator.spans_globe
    );
    assert_eq!(
        options("feet_geo_int.tif", plain().with_level_height(Some(1000.0))).level_metres,
        304.8
    );
    assert_eq!(
        options("utm_equator.tif", plain().with_cell_metres(Some(2.0))).cell_metres,
        Some(2.0)
    );
    let poles = Hemisphere::Range { top: 90.0, bottom: -90.0 };
    assert_eq!(options("globe.tif", plain()), SimulationOptions::planet().with_hemisphere(poles));
    assert_eq!(
        options("level.png", plain()),
        SimulationOptions::default().with_level_metres(200.0)
    );
}

#[test]
fn tiles_of_one_world_get_the_same_options() {
    let tile = |name: &str, origin, world| {
        let options = plain().with_tile_origin(Some(origin)).with_world_size(Some(world));
        Terrain::from_bytes(&awkward_bytes("N70E020.hgt"), name, &options)
    };
    let [north, south] = [("N47E007.hgt", [0, 0]), ("N46E008.hgt", [15, 15])]
        .map(|(name, origin)| tile(name, origin, [31, 31]).unwrap());
    assert_eq!(north.simulation_options(), south.simulation_options());
    assert_eq!(north.simulation_options().longitude, Some(8.0));
    assert_eq!(latitudes(&north), Some([48.033_333, 45.966_667]));
    assert_refused(tile("N80E007.hgt", [0, 1500], [2000; 2]), "runs off the globe");
    assert_refused(tile("N46E007.hgt", [20, 0], [31, 31]), "tile column");
    let half = plain().with_tile_origin(Some([0, 0]));
    assert_refused(Terrain::from_bytes(b"", "", &half), "needs both");
    let floats = half.with_world_size(Some([16, 16]));
    assert_refused(Terrain::open(awkward("hill_half.exr"), &floats), "ImportOptions::level_height");
}

#[test]
fn what_gdal_could_convert_is_named_with_the_command() {
    for (name, bytes, format) in [
        ("a", &b"CDF\x01...."[..], "netCDF"),
        ("a.img", b"EHFA_HEADER_TAG", "Erdas"),
        ("a.DT1", b"....", "DTED"),
        ("a.hdr", b"NROWS 2\nNCOLS 2", "BIL"),
        ("a.tif", &awkward_bytes("lerc.tif"), "LERC"),
        ("a.dat", b"....", "if it is a GIS file"),
    ] {
        assert_refused(open(bytes, name), format);
        assert_refused(open(bytes, name), "gdal_translate -of GTiff");
    }
}

#[test]
fn a_bands_unit_may_be_any_phrase_but_does_not_hold_for_a_stretched_picture() {
    let with_unit = |file: &str, unit: &str| {
        let xml = format!(r#"<PAMDataset><PAMRasterBand band="1"><UnitType>{unit}</UnitType>"#);
        open_among(
            &[(file, &awkward_bytes(file)), (&format!("{file}.aux.xml"), xml.as_bytes())],
            plain(),
        )
    };
    for (unit, metres) in [
        ("in meters", 1.0),
        ("Elevation (cm)", 0.01),
        ("0.1 m", 0.1),
        ("US survey feet", 0.3048),
        ("in", 0.0254),
    ] {
        assert_eq!(with_unit("level.png", unit).metres_per_unit(), Some(metres), "{unit}");
    }
    let below = with_unit("level.png", "metres below sea level");
    assert!(!below.surfaces().unwrap().contains(&frostline::Surface::Land));
    assert!(assumes(&with_unit("level.png", "cubits"), r#"no unit from "cubits""#));
    assert_eq!(with_unit("tile_x1.png", "metre").units(), Units::Unitless);
    assert!(assumes(&with_unit("unit_cm.tif", "km"), "higher than any on Earth"));
}

#[test]
fn latitudes_have_no_digits_that_depend_on_the_platform() {
    let terrain = open_among(
        &[("utm.tif", &geotiff(&["1024 1", "3072 32632"], "UTM"))],
        ImportOptions::default(),
    );
    let [top, bottom] = terrain.latitudes().unwrap();
    assert_eq!(terrain.simulation_options().hemisphere, Hemisphere::Range { top, bottom });
    assert!(
        (top - 45.1535).abs() < 1e-3
            && [top, bottom].iter().all(|edge| (edge * 1e7).round() / 1e7 == *edge)
    );
}

#[test]
fn another_globe_has_its_own_size_of_cell_and_none_of_the_earths_surroundings() {
    let grid = b"ncols 1 nrows 1 xllcorner 10 yllcorner 0 cellsize 0.01 5";
    let mars = r#"GEOGCS["Mars",DATUM["D_Mars",SPHEROID["Mars",3396190,FLAT]],PRIMEM["Reference",0],UNIT["Degree",0.0174532925199433]]"#;
    for prj in [
        mars.replace("FLAT", "0.0"),
        mars.replace("FLAT", "169.89"),
        "+proj=longlat +R=3396190".into(),
    ] {
        let terrain = open_among(&[("a.asc", grid), ("a.prj", prj.as_bytes())], plain());
        assert_eq!(terrain.cell_metres().map(f64::round), Some(593.0), "{prj}");
        assert_eq!(terrain.simulation_options().longitude, None);
    }
}

#[test]
fn a_negative_scale_y_puts_the_south_first_and_gdals_other_way_is_named() {
    let tags = [(Tag::ModelTiepointTag, "0 0 0 7 46 0"), (Tag::ModelPixelScaleTag, "0.1 -0.1 0")];
    let bytes = tiff::<colortype::GrayI16>(&[1, 2, 3, 4], Compression::Uncompressed, &tags);
    let terrain = Terrain::from_bytes(&bytes, "", &plain()).unwrap();
    assert_eq!((terrain.sample(0, 0), terrain.latitudes()), (Some(3.0), Some([46.2, 46.0])));
    assert!(assumes(&terrain, "GDAL reads such a file north up"));
}
