//! The simulation's options in 0.2. A save left out those that were at that release's defaults.

use crate::base::bytes::Reader;
use crate::base::error::{Error, Result};
use crate::base::options::Options as _;
use crate::map::Hemisphere;
use crate::model::simulation::SimulationOptions;

macro_rules! options {
    ($($name:ident: $type:ty = $default:expr,)*) => {
        pub struct Options {
            $(pub $name: $type,)*
        }

        impl Options {
            pub fn read(mut from: Reader<'_>) -> Result<Self> {
                let mut options = Self { $($name: $default,)* };
                while !from.0.is_empty() {
                    match from.name()? {
                        $(stringify!($name) => options.$name = from.get()?,)*
                        _ => return Err(Error::Damaged),
                    }
                }
                Ok(options)
            }

            /// The same as this release has them, checked.
            pub fn present(&self) -> Result<SimulationOptions> {
                let mut options = SimulationOptions::default();
                $(options.$name = self.$name;)*
                options.check_ranges().map(|()| options)
            }
        }
    };
}

options! {
    hemisphere: Hemisphere = Hemisphere::Range { top: 47.0, bottom: 47.0 },
    spans_globe: bool = false,
    level_metres: f64 = 550.0,
    cell_metres: Option<f64> = None,
    seed: u64 = 0,
    ticks_per_day: u32 = 48,
    full_snow_cm: f64 = 25.0,
    warmer_celsius: f64 = 0.0,
    precipitation_scale: f64 = 1.0,
    storminess: f64 = 1.0,
    continentality: f64 = 0.0,
}

impl Options {
    /// Of the top and bottom edges of the world.
    pub fn degrees_north(&self) -> [f64; 2] {
        [0.0, 1.0].map(|y| self.hemisphere.degrees_north(y))
    }

    pub fn cell_metres_in(&self, [width, height]: [u32; 2]) -> f64 {
        const MERIDIAN_METRES: f64 = 20_004_000.0;
        let [top, bottom] = self.degrees_north();
        self.cell_metres.unwrap_or(if top != bottom {
            ((top - bottom).abs() / 180.0 * MERIDIAN_METRES / f64::from(height)).max(0.01)
        } else if self.spans_globe {
            2.0 * MERIDIAN_METRES / f64::from(width)
        } else {
            100.0
        })
    }
}
