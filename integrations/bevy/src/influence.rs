//! Influences that follow entities.

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::*;
use frostline::{Climate, ClimateData, Influence, Region};

use crate::climates::Climates;
use crate::placement::Placement;

/// The upper half of every key that the plugin uses. The lower half is the entity's index.
const OURS: u64 = 0xbe71_f205;

/// Warmth, cold or precipitation in a circle around its entity: a campfire, a frost giant, a storm.
///
/// It acts on every climate that it reaches, follows the entity's `GlobalTransform`, and goes when the entity or
/// the component does. The plugin keeps the influence keys from `0xbe71_f205_0000_0000` to
/// `0xbe71_f205_ffff_ffff` for it. A loaded climate drops those that no entity stands for.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_frostline::ClimateInfluence;
///
/// fn light_a_fire(mut commands: Commands) {
///     commands.spawn((ClimateInfluence::campfire(4.0), Transform::from_xyz(20.0, 0.0, 9.0)));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct ClimateInfluence {
    /// How far it reaches, in the world's units. The entity's scale and height do not count. On a climate that
    /// is stretched more one way than the other, the circle is stretched too, and this is its reach along a row.
    pub radius: f32,
    /// As [`Influence::celsius`].
    pub celsius: f32,
    /// As [`Influence::precipitation_mm_per_day`].
    pub precipitation_mm_per_day: f32,
    /// As [`Influence::softness`].
    pub softness: f32,
    /// As [`Influence::blizzard`](field@Influence::blizzard).
    pub blizzard: f32,
}

impl ClimateInfluence {
    /// One that does nothing yet.
    #[must_use]
    pub fn new(radius: f32) -> Self {
        Self::like(Influence::new, radius)
    }

    /// As [`Influence::campfire`].
    #[must_use]
    pub fn campfire(radius: f32) -> Self {
        Self::like(Influence::campfire, radius)
    }

    /// As [`Influence::blizzard()`].
    #[must_use]
    pub fn blizzard(radius: f32) -> Self {
        Self::like(Influence::blizzard, radius)
    }

    fn like(make: fn(Region) -> Influence, radius: f32) -> Self {
        let Influence { celsius, precipitation_mm_per_day, softness, blizzard, .. } =
            make(Region::Disc { col: 0, row: 0, radius });
        Self { radius, celsius, precipitation_mm_per_day, softness, blizzard }
    }

    /// Sets [`celsius`](Self::celsius).
    #[must_use]
    pub fn with_celsius(self, celsius: f32) -> Self {
        Self { celsius, ..self }
    }

    /// Sets [`precipitation_mm_per_day`](Self::precipitation_mm_per_day).
    #[must_use]
    pub fn with_precipitation_mm_per_day(self, precipitation_mm_per_day: f32) -> Self {
        Self { precipitation_mm_per_day, ..self }
    }

    /// Sets [`softness`](Self::softness).
    #[must_use]
    pub fn with_softness(self, softness: f32) -> Self {
        Self { softness, ..self }
    }

    /// Sets [`blizzard`](field@Self::blizzard).
    #[must_use]
    pub fn with_blizzard(self, blizzard: f32) -> Self {
        Self { blizzard, ..self }
    }

    /// What it is to one climate when its entity is at `point`. `None` if it cannot reach that far.
    fn on(&self, climate: &ClimateData, placement: &Placement, point: Vec3) -> Option<Influence> {
        let ((col, row), radius) = (placement.cell_at(point), placement.in_cells(self.radius));
        // Rows of hexes lie closer together than their columns do.
        let reach = 1.2 * radius + 1.0;
        let misses = |at: i32, side: u32| (at as f32) < -reach || at as f32 > side as f32 + reach;
        if misses(row, climate.height()) || misses(col, climate.width()) && !climate.has_seam() {
            return None;
        }
        let influence =
            Influence::new(placement.disc((col, row), radius)).with_blizzard(self.blizzard);
        let influence = influence.with_celsius(self.celsius).with_softness(self.softness);
        Some(influence.with_precipitation_mm_per_day(self.precipitation_mm_per_day))
    }
}

/// What the last frame worked out, so that this one need only look at what has moved.
#[derive(Default)]
pub struct Known {
    sources: HashMap<u64, (ClimateInfluence, Vec3)>,
    /// For each climate: where it lay, and the influences that it should have.
    climates: HashMap<AssetId<Image>, (Placement, BTreeMap<u64, Influence>)>,
}

pub fn follow(
    entities: Query<(Entity, &ClimateInfluence, &GlobalTransform)>,
    climates: Climates,
    mut known: Local<Known>,
) {
    let mut last = std::mem::take(&mut *known);
    let Known { sources, climates: placed } = &mut *known;
    sources.extend(entities.iter().map(|(entity, &influence, transform)| {
        (OURS << 32 | u64::from(entity.index_u32()), (influence, transform.translation()))
    }));
    let gone = last.sources.keys().filter(|key| !sources.contains_key(key));
    let moved = sources.keys().filter(|key| sources.get(key) != last.sources.get(key));
    let (changed, all): (Vec<u64>, Vec<u64>) =
        (gone.chain(moved).copied().collect(), sources.keys().copied().collect());

    for (_, area) in climates.iter() {
        let (id, mut climate) = (area.shared.images.climate.id(), area.write());
        let (keys, mut wanted) = match last.climates.remove(&id) {
            Some((placement, wanted)) if placement == area.placement => (&changed, wanted),
            _ => (&all, BTreeMap::new()),
        };
        for key in keys {
            let source = sources.get(key);
            match source.and_then(|(source, point)| source.on(&climate, &area.placement, *point)) {
                Some(influence) => wanted.insert(*key, influence),
                None => wanted.remove(key),
            };
        }
        impose(&mut wanted, &mut climate);
        placed.insert(id, (area.placement, wanted));
    }
}

/// It goes by what the climate holds, because a load or a reset changes that without a word.
fn impose(wanted: &mut BTreeMap<u64, Influence>, climate: &mut ClimateData) {
    wanted.retain(|&key, &mut influence| {
        let set = climate.set_influence(key, influence);
        set.inspect_err(|error| error_once!("frostline: a ClimateInfluence is ignored: {error}"))
            .is_ok()
    });
    for (key, _) in climate.influences() {
        if key >> 32 == OURS && !wanted.contains_key(&key) {
            climate.remove_influence(key);
        }
    }
}
