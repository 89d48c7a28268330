//! The levels that release 0.2 made of a terrain file, where they are not today's.
//!
//! A save opens only on the terrain that it was made on. So a map from such a file keeps those levels too, and a
//! climate that does not fit the map is tried on them.

use super::HeightMap;
use super::surroundings::Derived;
use crate::base::error::{Error, Result};

impl HeightMap {
    /// It keeps nothing of a map that has another size, or the same levels.
    pub(crate) fn with_earlier(self, earlier: Option<Self>) -> Self {
        let differs =
            |map: &Self| map.placement.size == self.placement.size && map.levels != self.levels;
        Self { earlier: earlier.filter(differs).map(|map| map.levels), ..self }
    }

    pub(crate) fn earlier(&self) -> Option<Self> {
        Some(Self {
            levels: self.earlier.clone()?,
            earlier: None,
            bodies: self.bodies.clone(),
            surroundings: self.surroundings.clone(),
            derived: Derived::default(),
            ..*self
        })
    }

    /// What `attempt` gives on this map or, if that is the wrong one, on the earlier.
    pub(crate) fn or_earlier<T>(&self, mut attempt: impl FnMut(&Self) -> Result<T>) -> Result<T> {
        attempt(self).or_else(|error| match error {
            Error::WrongMap => attempt(&self.earlier().ok_or(error)?),
            other => Err(other),
        })
    }
}
