//! What a climate remembers besides its cells.

use super::Edit;
use crate::cell::{BASE, SNOW};
use crate::map::{Hemisphere, TemperatureOptions, Window};
use crate::season::{Carry, Weather};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meta {
    pub version: u64,
    pub window: Window,
    pub hemisphere: Hemisphere,
    /// The options that rebuild base temperature from the map, while they still do.
    pub temperature: Option<TemperatureOptions>,
    /// The last step's weather: what the seasonal bytes hold, but for easing and edits.
    pub weather: Weather,
    pub carry: Carry,
}

impl Meta {
    /// A climate whose bytes are all 0.
    pub fn new(window: Window) -> Self {
        Self {
            version: 0,
            window,
            hemisphere: Hemisphere::default(),
            temperature: None,
            weather: Weather::ZERO,
            carry: Carry::HALF,
        }
    }

    /// Moves on to the version after `edit`.
    pub fn note(&mut self, edit: &Edit) {
        let version = self.version + 1;
        match edit {
            Edit::Cell(_) => {}
            Edit::Step(order) => (self.weather, self.carry) = (order.weather, order.carry),
            Edit::Patch(patch) => match patch.channels.start {
                BASE => self.temperature = None,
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
