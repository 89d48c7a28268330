//! What a climate remembers besides its cells.

use super::{Edit, Patch, Rect};
use crate::base::cell::{BASE, SNOW};
use crate::base::error::Result;
use crate::base::options::check;
use crate::base::size::Size;
use crate::map::{Hemisphere, Recipe, Window};
use crate::season::{Carry, Weather};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meta {
    pub(crate) version: u64,
    pub(crate) window: Window,
    pub(crate) hemisphere: Hemisphere,
    /// What rebuilds base fields from the map, while it still does.
    pub(crate) recipe: Option<Recipe>,
    /// The last step's weather: what the seasonal bytes hold, but for easing and edits.
    pub(crate) weather: Weather,
    pub(crate) carry: Carry,
}

impl Meta {
    /// A climate whose bytes are all 0.
    pub(crate) fn new(window: Window) -> Self {
        Self {
            version: 0,
            window,
            hemisphere: Hemisphere::default(),
            recipe: None,
            weather: Weather::ZERO,
            carry: Carry::HALF,
        }
    }

    /// Checks what was read from a save.
    pub(crate) fn validate(&self) -> Result<()> {
        check("version", self.version as f64, 0.0..=i64::MAX as f64)?;
        self.recipe.iter().try_for_each(Recipe::validate)?;
        self.hemisphere.validate()?;
        self.weather.validate()
    }

    /// Moves on to the version after `edit`.
    pub(crate) fn note(&mut self, edit: &Edit) {
        let version = self.version + 1;
        match edit {
            Edit::Cell(_) | Edit::Brush(_) => {}
            Edit::Step(order) => (self.weather, self.carry) = (order.weather, order.carry),
            Edit::Patch(patch) if patch.channels.start == SNOW => self.carry = Carry::HALF,
            Edit::Patch(patch) => {
                self.recipe =
                    self.recipe.and_then(|recipe| after_patch(recipe, patch, self.window.size))
            }
            Edit::ClearSeasonal => (self.weather, self.carry) = (Weather::CLEAR, Carry::HALF),
            Edit::Reset => *self = Self { hemisphere: self.hemisphere, ..Self::new(self.window) },
            Edit::Replace(_, meta) => *self = **meta,
        }
        self.version = version;
    }
}

/// What is left of a recipe once part or all of a base field has been set by hand.
fn after_patch(mut recipe: Recipe, patch: &Patch, size: Size) -> Option<Recipe> {
    let channel = patch.channels.start;
    if patch.rect == Rect::whole(size) {
        (recipe.moisture, recipe.edited[channel]) = (None, None);
        return (channel != BASE).then_some(recipe);
    }
    recipe.edited[channel].get_or_insert_default().add(size, &patch.rect.cols, &patch.rect.rows);
    Some(recipe)
}
