//! What a climate remembers besides its cells.

use super::Edit;
use crate::bytes::stored;
use crate::cell::{BASE, MOISTURE, SNOW};
use crate::error::Result;
use crate::map::{Hemisphere, Recipe, Window};
use crate::options::check;
use crate::season::{Carry, Weather};
use crate::size::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meta {
    pub version: u64,
    pub window: Window,
    pub hemisphere: Hemisphere,
    /// What rebuilds base fields from the map, while it still does.
    pub recipe: Option<Recipe>,
    /// The last step's weather: what the seasonal bytes hold, but for easing and edits.
    pub weather: Weather,
    pub carry: Carry,
}

stored!(Meta { version, window, hemisphere, carry, weather, recipe });

impl Meta {
    /// A climate whose bytes are all 0.
    pub fn new(window: Window) -> Self {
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
    pub fn validate(&self) -> Result<()> {
        let Window { size, origin, world } = self.window;
        Window::new(Size::new(size.width, size.height)?, origin, world)?;
        check("version", self.version as f64, 0.0..=i64::MAX as f64)?;
        self.recipe.iter().try_for_each(Recipe::validate)?;
        self.hemisphere.validate()?;
        self.weather.validate()
    }

    /// Moves on to the version after `edit`.
    pub fn note(&mut self, edit: &Edit) {
        let version = self.version + 1;
        match edit {
            Edit::Cell(_) => {}
            Edit::Step(order) => (self.weather, self.carry) = (order.weather, order.carry),
            Edit::Patch(patch) => match patch.channels.start {
                BASE => self.recipe = None,
                MOISTURE => self.recipe.iter_mut().for_each(|recipe| recipe.moisture = None),
                SNOW => self.carry = Carry::HALF,
                _ => {}
            },
            Edit::ClearSeasonal => (self.weather, self.carry) = (Weather::CLEAR, Carry::HALF),
            Edit::Reset => *self = Self { hemisphere: self.hemisphere, ..Self::new(self.window) },
            Edit::Replace(_, meta) => *self = **meta,
        }
        self.version = version;
    }
}
