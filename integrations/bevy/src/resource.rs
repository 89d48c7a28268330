//! A climate as a resource.

use bevy::prelude::*;

use crate::climate::ClimateArea;

/// A [`ClimateArea`] as a resource, for a game with one map. It lies at the world's origin. Make it with
/// `MapClimate::from`, insert it when the map is loaded, and replace or remove it at any time. A clone is another way to the same climate.
#[derive(Resource, Debug, Deref)]
pub struct MapClimate(pub(crate) ClimateArea);

impl From<ClimateArea> for MapClimate {
    fn from(mut area: ClimateArea) -> Self {
        area.placement.local_from_world = default();
        Self(area)
    }
}

impl Clone for MapClimate {
    fn clone(&self) -> Self {
        Self(self.0.share())
    }
}
