//! A multiplayer game on the Earth, as hexes that wrap. `docs/examples.md` walks through it.
//!
//! `cargo run --example world -- world.png` says where the picture goes.

mod common;

use std::time::Duration;

use common::{Picture, Result};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use frostline::{
    Adapters, Biome, Climate, ClimateData, ClimateGrid, HeightMap, ImportOptions, Influence,
    Layout, Preview, PreviewView, Region, Save, SeasonCycle, SeasonOptions, SimulationOptions,
    Surface, Terrain, WATER_FREEZE_POINT, wgpu,
};

const CELLS: [u32; 2] = [180, 104];
const HEXES: Layout = Layout::Hex { radius: 1.0 };
const PICTURE_WIDTH: u32 = 1080;
/// A turn is a day, and a year has 24.
const TURN: Duration = Duration::from_secs(10);

const GREAT_LAKES: [i32; 2] = [44, 24];
const HUDSON_BAY: [i32; 2] = [47, 17];
/// It lies across the seam, in the North Pacific.
const SPELL: Region = Region::HexDisc { col: 0, row: 28, radius: 7.0 };

fn main() -> Result {
    let (device, queue) = frostline::headless(Adapters::Any)?;
    let (mut map, mut client_map) = (earth()?, earth()?);
    let seasons = SeasonCycle::new(
        SeasonOptions::default().with_days_per_year(24.0).with_day_length(10.0).with_phase(0.75),
    )?;
    let simulate = |map| ClimateGrid::simulate(map, &SimulationOptions::planet());
    let server = Peer::new(seasons.clone(), simulate(&map)?);
    let client = Peer::new(seasons, ClimateData::new(&device, &queue, simulate(&client_map)?)?);
    let mut game = Game { device, queue, server, clients: vec![client] };

    // The height map has no lakes above sea level, so every peer adds these.
    let lakes = HeightMap::new(6, 3, vec![0.3; 18])?.with_surfaces(vec![Surface::Lake; 18])?;
    game.server.climate.terraform(&mut map, GREAT_LAKES, &lakes)?;
    game.clients[0].climate.terraform(&mut client_map, GREAT_LAKES, &lakes)?;

    check_biomes(&game.server.climate);
    game.play(&[Order::EndTurn; 4])?;
    join_late(&mut game)?;
    game.play(&[Order::EndTurn; 4])?;
    check_ice(&game.server.climate);
    let spell = cast_and_undo(&mut game, &client_map)?;
    game.play(&[Order::EndTurn])?;
    Picture::sheet(&[atlas(&game.server, &map), spell], 1).save("world.png")
}

fn earth() -> Result<HeightMap> {
    // The file holds metres + 11,000.
    let metres = ImportOptions::default()
        .with_sea_level(Some(11_000.0))
        .with_level_height(Some(SimulationOptions::planet().level_metres));
    let terrain = Terrain::from_bytes(include_bytes!("../assets/earth.png"), "earth.png", &metres)?;
    Ok(terrain.into_height_map(&Default::default())?.with_wrap(true).resample(CELLS, HEXES)?)
}

fn check_biomes(climate: &impl Climate) {
    for (place, [col, row], biome) in [
        ("The Amazon", [57, 53], Biome::Rainforest),
        ("The Sahara", [96, 38], Biome::Desert),
        ("Siberia", [145, 16], Biome::Taiga),
        ("Antarctica", [120, 98], Biome::IceCap),
    ] {
        assert_eq!(climate.normals(col, row).map(|normals| normals.biome), Some(biome), "{place}");
        println!("{place} is {biome}");
    }
}

fn check_ice(climate: &impl Climate) {
    for (place, [col, row], surface) in
        [("Hudson Bay", HUDSON_BAY, Surface::Sea), ("The Great Lakes", GREAT_LAKES, Surface::Lake)]
    {
        let ice_cm = climate.conditions(col, row).map_or(0.0, |now| now.ice_cm);
        assert_eq!(climate.normals(col, row).map(|normals| normals.surface), Some(surface));
        assert!(ice_cm > 0.0, "{place}");
        println!("{place}: {ice_cm:.0} cm of ice");
    }
}

fn join_late(game: &mut Game) -> Result {
    let sent = Save::capture_standalone(&game.server.seasons, &game.server.climate)?.to_bytes();
    let (seasons, grid) = Save::from_bytes(&sent)?.restore(None)?;
    game.clients.push(Peer::new(seasons, ClimateData::new(&game.device, &game.queue, grid)?));
    println!("A player joins with {} KB, and no map", sent.len() / 1000);
    Ok(())
}

/// Returns a picture of the spell.
fn cast_and_undo(game: &mut Game, map: &HeightMap) -> Result<(String, Picture)> {
    let frozen = |game: &Game| game.server.climate.summary(SPELL).frozen(Some(WATER_FREEZE_POINT));
    let before = game.server.checksum();
    assert_eq!(frozen(game), 0.0);

    game.play(&[Order::Freeze(SPELL), Order::EndTurn, Order::EndTurn])?;
    let is_ice = |col| game.server.climate.is_frozen(col, 28, Some(WATER_FREEZE_POINT));
    assert!(is_ice(-2) && is_ice(2), "the ice must lie on both sides of the seam");
    println!("The spell has frozen {:.0}% of its hexes", 100.0 * frozen(game));
    let picture = screen(game, map)?;

    game.play(&[Order::Undo])?;
    assert_eq!((game.server.checksum(), frozen(game)), (before, 0.0));
    assert!(game.clients.iter().all(|client| client.climate.influences().is_empty()));
    Ok(picture)
}

/// All that crosses the network, but for checksums and a joiner's save.
#[derive(Clone, Copy, Debug)]
enum Order {
    EndTurn,
    Freeze(Region),
    Undo,
}

/// One machine's copy of the game. The same code runs on either engine.
struct Peer<C> {
    seasons: SeasonCycle,
    climate: C,
    history: Vec<(SeasonCycle, ClimateGrid)>,
}

impl<C: Climate> Peer<C> {
    fn new(seasons: SeasonCycle, mut climate: C) -> Self {
        seasons.apply(&mut climate);
        Self { seasons, climate, history: Vec::new() }
    }

    /// A turn takes `frames` frames, which need not be the same on every peer.
    fn obey(&mut self, order: Order, frames: u32) -> Result {
        match order {
            Order::EndTurn => {
                for _ in 0..frames {
                    self.seasons.advance(TURN / frames);
                    self.seasons.apply_eased(&mut self.climate, TURN / frames);
                }
            }
            Order::Freeze(region) => {
                self.history.push((self.seasons.clone(), self.climate.grid().clone()));
                self.climate.set_influence(0, Influence::new(region).with_celsius(-100.0))?;
            }
            Order::Undo => {
                let (seasons, grid) = self.history.pop().ok_or("nothing to undo")?;
                self.seasons = seasons;
                self.climate.replace(grid)?;
            }
        }
        // Snapshots and checksums are of the mirror, so let it catch up.
        Ok(self.climate.sync()?)
    }

    fn checksum(&self) -> u64 {
        self.climate.grid().checksum()
    }
}

struct Game {
    device: wgpu::Device,
    queue: wgpu::Queue,
    server: Peer<ClimateGrid>,
    clients: Vec<Peer<ClimateData>>,
}

impl Game {
    fn play(&mut self, orders: &[Order]) -> Result {
        for &order in orders {
            self.server.obey(order, 1)?;
            for (client, frames) in self.clients.iter_mut().zip([25, 10]) {
                client.obey(order, frames)?;
                assert_eq!(client.checksum(), self.server.checksum(), "out of step at {order:?}");
            }
        }
        let (season, checksum) = (self.server.seasons.evaluate(), self.server.checksum());
        println!("{season}: {} peers agree on {checksum:016x}", 1 + self.clients.len());
        Ok(())
    }
}

/// The whole map with the seam down the middle, and the size of that picture.
fn pacific(map: &HeightMap) -> (PreviewView, [u32; 2]) {
    let (mut view, size) = PreviewView::whole(map, HEXES, PICTURE_WIDTH);
    view.corner[0] -= view.units_per_pixel * size[0] as f32 / 2.0;
    (view, size)
}

/// What the first client sees.
fn screen(game: &Game, map: &HeightMap) -> Result<(String, Picture)> {
    let (Game { device, queue, .. }, client, (view, size)) = (game, &game.clients[0], pacific(map));
    let mut preview = Preview::new(device, queue, map, size)?;
    let mut encoder = device.create_command_encoder(&Default::default());
    preview.draw(&mut encoder, &client.climate, &client.seasons, &view)?;
    queue.submit([encoder.finish()]);
    let rgba = frostline::read_texture(device, queue, preview.texture())?;
    let mut picture = Picture { width: size[0], rgba };
    picture.label("spell", Point::new(size[0] as i32 / 2, 210));
    Ok((
        format!(
            "A client's Preview, before the undo\n{}: a frost spell lies across the seam",
            client.seasons.evaluate()
        ),
        picture,
    ))
}

const BIOMES: [(Biome, Rgb888); 10] = [
    (Biome::Rainforest, Rgb888::new(10, 100, 40)),
    (Biome::Savanna, Rgb888::new(165, 180, 60)),
    (Biome::Desert, Rgb888::new(235, 205, 130)),
    (Biome::Steppe, Rgb888::new(195, 160, 90)),
    (Biome::Mediterranean, Rgb888::new(205, 115, 55)),
    (Biome::TemperateForest, Rgb888::new(80, 170, 70)),
    (Biome::ContinentalForest, Rgb888::new(50, 130, 95)),
    (Biome::Taiga, Rgb888::new(40, 85, 75)),
    (Biome::Tundra, Rgb888::new(150, 140, 130)),
    (Biome::IceCap, Rgb888::new(250, 250, 250)),
];
const WATERS: [(&str, Rgb888); 4] = [
    ("sea", Rgb888::new(25, 50, 100)),
    ("sea ice", Rgb888::new(165, 205, 235)),
    ("lake", Rgb888::new(50, 120, 220)),
    ("lake ice", Rgb888::new(235, 160, 245)),
];

fn colour(climate: &impl Climate, col: i32, row: i32) -> Option<Rgb888> {
    let normals = climate.normals(col, row)?;
    let ice = usize::from(climate.is_frozen(col, row, Some(WATER_FREEZE_POINT)));
    Some(match normals.surface {
        Surface::Land => BIOMES.iter().find(|(biome, _)| *biome == normals.biome)?.1,
        Surface::Sea => WATERS[ice].1,
        Surface::Lake => WATERS[2 + ice].1,
    })
}

/// The game's own map, drawn from the server's reads. Left of the seam the columns are negative.
fn atlas(server: &Peer<ClimateGrid>, map: &HeightMap) -> (String, Picture) {
    let (view, size) = pacific(map);
    let mut picture = Picture::blank(size);
    let pixels = picture.bounding_box().points().filter_map(|pixel| {
        let at = [(0, pixel.x), (1, pixel.y)];
        let (col, row) =
            HEXES.cell_at(at.map(|(axis, along)| {
                view.corner[axis] + (along as f32 + 0.5) * view.units_per_pixel
            }));
        Some(Pixel(pixel, colour(&server.climate, col, row)?))
    });
    let Ok(()) = picture.draw_iter(pixels);

    let key = BIOMES.map(|(biome, colour)| (biome.to_string(), colour));
    let waters = WATERS.map(|(name, colour)| (name.to_string(), colour));
    for (line, (name, colour)) in (0..).zip(key.into_iter().chain(waters)) {
        let corner = Point::new(640, 250 + 14 * line);
        let Ok(()) = picture.fill_solid(&Rectangle::new(corner, Size::new(14, 14)), colour);
        picture.label(&format!(" {name:<19}"), corner + Point::new(83, 6));
    }
    picture.label("seam", Point::new(size[0] as i32 / 2, size[1] as i32 / 2));
    (
        format!(
            "The server's map, after the undo\n{}: biomes, sea ice and lake ice",
            server.seasons.evaluate()
        ),
        picture,
    )
}
