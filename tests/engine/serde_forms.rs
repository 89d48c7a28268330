//! Our types inside a game's own save struct.

use frostline::{HeightMap, Region, Save, SeasonCycle};
use serde::{Deserialize, Serialize};

use crate::support::{at_phase, grid, hills};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Game {
    save: Save,
    seasons: SeasonCycle,
    map: HeightMap,
    regions: [Region; 2],
}

#[test]
fn a_games_struct_comes_back_exactly_from_text_and_from_binary() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut seasons = SeasonCycle::new(crate::script::options(&mut rng)).unwrap();
    seasons.advance_days(-1e15 / 7.0).unwrap();
    seasons.set_paused(true);
    let game = Game {
        save: Save::capture(&seasons, &grid(9, 7)).unwrap(),
        seasons,
        map: hills(9, 7).into_tile([3, 4], [50, 60]).unwrap(),
        regions: [
            Region::Disc { col: -1, row: 2, radius: 0.1 },
            Region::Rect { col: 1, row: 2, width: 3, height: 4 },
        ],
    };
    assert_eq!(serde_json::from_str::<Game>(&serde_json::to_string(&game).unwrap()).unwrap(), game);
    assert_eq!(postcard::from_bytes::<Game>(&postcard::to_allocvec(&game).unwrap()).unwrap(), game);
}

#[test]
fn the_stored_forms_are_fixed() {
    let save = Save::capture(&at_phase(0.1), &grid(2, 2)).unwrap();
    assert_eq!(serde_json::to_value(&save).unwrap(), save.to_base64());
    assert_eq!(
        serde_json::from_value::<SeasonCycle>(save.to_base64().into()).unwrap(),
        at_phase(0.1)
    );
    assert_eq!(
        serde_json::to_string(&HeightMap::new(2, 1, vec![0.5, -1.0]).unwrap()).unwrap(),
        r#"{"v1":{"width":2,"height":1,"origin":[0,0],"world":[2,1],"levels":[0.5,-1.0]}}"#
    );
    assert_eq!(
        serde_json::to_string(&Region::Disc { col: 1, row: 2, radius: 3.0 }).unwrap(),
        r#"{"disc":{"col":1,"row":2,"radius":3.0}}"#
    );
}

#[test]
fn what_a_constructor_would_refuse_is_refused_with_its_reason() {
    let map = r#"{"v1":{"width":2,"height":2,"origin":[0,0],"world":[2,2],"levels":[1]}}"#;
    let error = serde_json::from_str::<HeightMap>(map).unwrap_err();
    assert!(error.to_string().contains("has 1 values, but 4 are needed"), "{error}");
    let error = serde_json::from_str::<SeasonCycle>(r#""RlJTVg==""#).unwrap_err();
    assert!(error.to_string().contains("cut short"), "{error}");
}
