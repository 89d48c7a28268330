//! One cell's state, and how its four planes hold it. It is the twin of `shaders/ground.wgsl`.
//!
//! | plane | bytes |
//! |---|---|
//! | 0 | the texture: warmest month, moisture, snow, slow temperature |
//! | 1 | snow water and snow depth, two bytes each |
//! | 2 | heat in two bytes, wetness, and the snow byte before the last tick |
//! | 3 | whole metres and surface in two bytes, sun, and 256ths of a metre |
//! | 4 | the overlay, once there is one |
//!
//! A temperature byte that is not what the other planes give has been edited, and the state is made to fit it
//! when it is read.

use crate::base::cell::Cell;
use crate::map::Surface;
use crate::model::Site;
use crate::overlay::Overlay;
use crate::store::Plane;

/// Not counting the overlay, which comes after them.
pub const PLANES: usize = 4;

/// The plane that no step writes.
pub const TERRAIN: usize = 3;

/// The units of a [`Ground`] in a mm of snow water, a cm of snow, and a cm of ice.
pub const WATER_MM: f32 = 16.0;
pub const SNOW_CM: f32 = 40.0;
pub const ICE_CM: f32 = 64.0;

/// The °C from 0 to 1 on the texture's scale of temperature.
pub const SCALE_CELSIUS: f64 = 37.0;

/// The effective temperature below which it snows rather than rains: 0.3 °C.
pub const SNOWS_BELOW: f32 = 0.128;

/// The height that plane 3 stores as 0, and how many metres above that it reaches.
pub const LOWEST_METRES: i32 = -4096;
pub const METRES: i32 = 1 << 14;

/// The highest temperature byte at which water is frozen.
pub const FROZEN: i32 = 30;

/// A cell's word in each plane.
pub type Words = [u32; PLANES];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ground {
    pub water: i32,
    pub depth: i32,
    /// On land, the ground's temperature in 256ths of a °C. On water, how far it is above freezing in that
    /// unit; or, below 0, the thickness of its ice.
    pub heat: i32,
    /// From 0 to 255.
    pub wetness: i32,
    pub snow_before: i32,
    pub metres: i32,
    /// A [`Surface`], as a number.
    pub surface: i32,
    /// How much it faces the equator, from -127 to 127.
    pub sun: i32,
}

/// Turns a depth of snow into the texture's byte.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// The depth at which the byte is 255.
    pub full: i32,
    /// The byte for each unit of depth, in 65,536ths.
    pub scale: i32,
}

impl Gauge {
    pub fn new(full_snow_cm: f64) -> Self {
        let full = (full_snow_cm * f64::from(SNOW_CM)).round() as i32;
        Self { full, scale: (255 << 16) / full }
    }

    /// It rounds up, so that the byte is 0 only on bare ground.
    #[inline]
    pub fn byte(self, depth: i32) -> i32 {
        (depth.min(self.full) * self.scale + 0xffff) >> 16
    }
}

pub fn words_at(planes: &[Plane], index: usize) -> Words {
    std::array::from_fn(|plane| u32::from_le_bytes(planes[plane].cells()[index]))
}

pub fn surface_of(terrain: Cell) -> Surface {
    let number = u32::from_le_bytes(terrain) >> 14 & 3;
    [Surface::Land, Surface::Lake, Surface::Sea][number.min(2) as usize]
}

impl Ground {
    /// The state as the last step left it.
    #[inline]
    pub fn stored([_, snow, soil, terrain]: Words) -> Self {
        Self {
            water: (snow & 0xffff) as i32,
            depth: (snow >> 16) as i32,
            heat: (soil as i16).into(),
            wetness: (soil >> 16 & 0xff) as i32,
            snow_before: (soil >> 24) as i32,
            metres: (terrain & 0x3fff) as i32 + LOWEST_METRES,
            surface: (terrain >> 14 & 3) as i32,
            sun: ((terrain >> 16) as i8).into(),
        }
    }

    /// The state with any edits since.
    #[inline]
    pub fn read(words: Words) -> Self {
        let (mut ground, temperature) = (Self::stored(words), (words[0] >> 24) as i32);
        if temperature != ground.temperature_byte() {
            ground.heat = if ground.surface == 0 && temperature < 255 {
                (temperature * 9510 - 291_000) >> 8
            } else if temperature <= FROZEN {
                (temperature - FROZEN) * 64 - 32
            } else {
                // A moment's warmth clears the ice, but cannot heat a lake. 255 only thaws land too, since it is
                // what `clear_seasonal` leaves.
                ground.heat.max(0)
            };
        }
        if ground.surface != 0 {
            ground.wetness = 0;
            if ground.heat >= 0 {
                (ground.water, ground.depth, ground.snow_before) = (0, 0, 0);
            }
        }
        ground
    }

    /// The words of the planes that a step writes. `first` is what the first plane held.
    #[inline]
    pub fn write(&self, first: u32, gauge: Gauge) -> [u32; TERRAIN] {
        [
            first & 0xffff
                | (gauge.byte(self.depth) as u32) << 16
                | (self.temperature_byte() as u32) << 24,
            self.water as u32 | (self.depth as u32) << 16,
            self.heat as u32 & 0xffff
                | (self.wetness as u32) << 16
                | (self.snow_before as u32) << 24,
        ]
    }

    /// Forgets its past, and takes the temperature of the air.
    #[inline]
    pub fn start_bare(&mut self, air: i32) {
        (self.water, self.depth, self.wetness) = (0, 0, 0);
        self.heat = if self.surface == 0 { air } else { air.max(0) };
    }

    pub fn ice(&self) -> i32 {
        if self.surface == 0 { 0 } else { (-self.heat).max(0) }
    }

    /// The temperature at which it freezes, in 256ths of a °C.
    #[inline]
    pub fn freezing(&self) -> i32 {
        if self.surface == Surface::Sea as i32 { -461 } else { 0 }
    }

    /// On water it is frozen exactly while there is ice, and falls by 1 for each cm of that.
    #[inline]
    pub fn temperature_byte(&self) -> i32 {
        let byte = byte_of_heat(self.heat + self.freezing());
        if self.surface == 0 {
            byte
        } else if self.heat >= 0 {
            byte.max(FROZEN + 1)
        } else {
            (FROZEN - (-self.heat >> 6)).max(0)
        }
    }

    /// How much warmer its air is than that at sea level, in 256ths of a °C.
    #[inline]
    pub fn warmer(&self) -> i32 {
        3 * self.sun - ((self.metres * LAPSE) >> 8)
    }

    /// Its precipitation for 256 of that at sea level.
    #[inline]
    pub fn wetter(&self) -> i32 {
        256 + ((self.metres.clamp(0, 3000) * RAIN_GAIN) >> 12)
    }
}

/// The geography's constants, in the units above.
const LAPSE: i32 = (super::geography::LAPSE * 65.536 + 0.5) as i32;
const RAIN_GAIN: i32 = (super::geography::RAIN_GAIN * 1048.576 + 0.5) as i32;

/// `0.12 + °C / 37` as a byte.
#[inline]
pub fn byte_of_heat(heat: i32) -> i32 {
    ((heat * 1764 + 2_038_170) >> 16).clamp(0, 255)
}

/// A cell on the map, and what it holds.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub col: usize,
    pub row: usize,
    pub words: Words,
    pub overlay: Overlay,
}

impl Spot {
    pub fn of(site: &Site<'_>) -> Option<Self> {
        let (words, (col, row)) = (words_at(site.planes, site.index()?), site.cell);
        Some(Self { col: col as usize, row: row as usize, words, overlay: site.overlay(PLANES) })
    }
}
