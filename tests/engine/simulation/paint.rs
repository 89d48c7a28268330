//! Warmth and rain that a game paints onto a climate.

use frostline::{Biome, Field, HeightMap, NormalYear, Region, Save, SimulationOptions};

use super::{calendar, checksum, on_both_engines, pass, read, simulate};

const CURSED: Region = Region::Rect { col: 1, row: 0, width: 1, height: 2 };

#[test]
fn painted_land_has_its_own_normals_biome_and_ground_through_every_change_and_a_save() {
    on_both_engines(|engine| {
        let mut map = HeightMap::from_metres(3, 2, vec![0.0; 6]).unwrap();
        let jungle = SimulationOptions::default()
            .with_latitude(5.0)
            .with_normal_year(Some(NormalYear::RAINFOREST));
        let (climate, mut seasons) = (&mut *engine(simulate(&map, jungle)), calendar(8.0, 0.0));
        climate.set_field_in(Field::WarmerCelsius, CURSED, -30.0).unwrap();
        climate.add_field_in(Field::WarmerCelsius, CURSED, -5.5).unwrap();
        climate.write_field(Field::PrecipitationScale, [1, 0], [2, 1], &[0.25, 0.0]).unwrap();
        climate
            .terraform(&mut map, [1, 1], &HeightMap::from_metres(1, 1, vec![1.0]).unwrap())
            .unwrap();
        climate.set_simulation_options(&map, jungle.with_warmer_celsius(1.0)).unwrap();
        seasons.apply(climate);
        pass(4.0, &mut seasons, climate);

        assert_eq!(read(climate, Field::WarmerCelsius), [0.0, -35.5, 0.0, 0.0, -35.5, 0.0]);
        assert_eq!(read(climate, Field::PrecipitationScale), [1.0, 0.25, 0.0, 1.0, 1.0, 1.0]);
        let [green, frozen, dry] = [0, 1, 2].map(|col| climate.normals(col, 0).unwrap());
        assert_eq!(
            [green.biome, frozen.biome, dry.biome],
            [Biome::Rainforest, Biome::IceCap, Biome::Desert]
        );
        assert_eq!(
            (green.celsius[0] - frozen.celsius[0], frozen.precipitation_mm * 4.0),
            (35.5, green.precipitation_mm)
        );
        assert_eq!(
            [climate.temperature(1, 0), climate.moisture(2, 0), climate.snow_depth(0, 0)],
            [0.0; 3]
        );
        let snow = read(climate, Field::SnowWaterMm);
        assert!(
            snow[1] > 500.0
                && (snow[4] / snow[1] - 4.0).abs() < 0.3
                && read(climate, Field::Wetness)[2] == 0.0,
            "{snow:?}"
        );

        let save = Save::from_bytes(&Save::capture(&seasons, climate).unwrap().to_bytes()).unwrap();
        for restored in [save.restore(Some(&map)), save.restore_onto(&map)] {
            assert_eq!(restored.unwrap().1.checksum(), checksum(climate));
        }
        let error = climate.set_field_in(Field::PrecipitationScale, CURSED, 9.0).unwrap_err();
        assert_eq!(error.to_string(), "precipitation_scale is 9, but must be from 0 to 8");
    });
}
