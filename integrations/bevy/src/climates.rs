//! All the climates of an app, and what each needs on every frame.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use frostline::{CellChange, Climate};

use crate::climate::ClimateArea;
use crate::resource::MapClimate;

/// A cell has crossed a threshold of its climate's [watch](ClimateArea::with_watch). It is sent in `PreUpdate`.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellChanged {
    /// The entity that has the climate.
    pub climate: Entity,
    /// The cell, with its values before and after.
    pub change: CellChange,
}

/// Every climate of the app. Bevy keeps a resource on an entity too, so that includes the `MapClimate`.
#[derive(SystemParam)]
pub struct Climates<'w, 's> {
    areas: Query<'w, 's, (Entity, &'static ClimateArea)>,
    map: Query<'w, 's, (Entity, &'static MapClimate)>,
}

impl Climates<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &ClimateArea)> {
        self.areas.iter().chain(self.map.iter().map(|(entity, map)| (entity, &map.0)))
    }

    /// The entity's own climate, or else the map's.
    pub fn of(&self, entity: Entity) -> Option<&ClimateArea> {
        let map = || self.map.single().ok().map(|(_, map)| &map.0);
        self.areas.get(entity).ok().map(|(_, area)| area).or_else(map)
    }
}

pub fn poll(climates: Climates, mut messages: MessageWriter<CellChanged>) {
    for (climate, area) in climates.iter() {
        let mut data = area.write();
        if let Err(error) = data.poll() {
            error_once!("frostline: {error}");
        }
        if area.sends_changes {
            let changes = data.take_changes().into_iter();
            messages.write_batch(changes.map(|change| CellChanged { climate, change }));
        }
    }
}

pub fn follow(mut areas: Query<(&mut ClimateArea, &GlobalTransform)>) {
    for (mut area, transform) in &mut areas {
        area.bypass_change_detection().placement.local_from_world = transform.affine().inverse();
    }
}
