//! One cell's state, and what follows from it. It is the twin of `shaders/ground.wgsl`.
//!
//! The first plane is the texture. Its four bytes are the warmest month, moisture, snow and the ground's
//! temperature, and all of them follow from the fields in the planes after it.

pub mod edits;
mod fields;
mod land;
mod lie;
mod plants;
mod rule;
mod table;

pub use edits::GroundEdit;
pub use fields::{FIELDS, Ground, PAINT, PAINT_BYTES, PLANES, TERRAIN};
pub use land::{FIRST_SOIL, budding, usual_soil};
pub use lie::{LIE, Lie};
pub use plants::WILTED;
pub use rule::{FRESH_TIMES, HALF_SNOW, LEAST_SPREAD, Overhead, Tick};
pub use table::StoredField;

use super::climate::geography::{LAPSE, RAIN_GAIN};
use crate::base::cell::{Cell, WATER_FREEZE_POINT};
use crate::base::lanes::{Lanes, Mask};
use crate::base::wgsl::{constants, nearest};
use crate::map::{Body, Surface, Top};
use crate::model::Site;
use crate::season::SCALE_CELSIUS;

/// Where 0 °C lies on the texture's scale of temperature.
const SCALE_ZERO: f64 = WATER_FREEZE_POINT as f64;

/// The effective temperature below which it snows rather than rains.
pub const SNOWS_BELOW: f32 = (SCALE_ZERO + HALF_SNOW as f64 / DEGREE as f64 / SCALE_CELSIUS) as f32;

/// Every temperature of the simulation is in these units.
pub const fn celsius(degrees: f64) -> i32 {
    nearest(degrees * DEGREE as f64)
}

constants! {
    const CONSTANTS with prefix "frostline_private_";

    /// The units of temperature in a °C.
    DEGREE: i32 = FIELDS.heat.per_unit;
    /// The units of ice in a cm are 2 to this power.
    ICE_BITS: u32 = 6;
    ICE_CM: i32 = 1 << ICE_BITS;

    DRY_LAND: i32 = Surface::Land as i32;
    FRESH_WATER: i32 = Surface::Lake as i32;
    SALT_WATER: i32 = Surface::Sea as i32;
    /// Fresh water that a map has marked as a river.
    RUNNING_WATER: i32 = 3;
    SEA_FREEZES: i32 = celsius(-1.8);

    /// The highest temperature byte at which water is frozen.
    FROZEN: i32 = (SCALE_ZERO * 255.0) as i32;
    /// The temperature byte for each unit of temperature, and for 0 °C with a half to round it; in 65,536ths.
    BYTE_PER_HEAT: i32 = nearest(65_536.0 * 255.0 / SCALE_CELSIUS / DEGREE as f64);
    BYTE_AT_ZERO: i32 = nearest(65_536.0 * (255.0 * SCALE_ZERO + 0.5));

    /// How much colder it is for each metre of height, in 256ths of a unit.
    COLDER_PER_METRE: i32 = celsius(256.0 * LAPSE / 1000.0);
    /// How many 256ths wetter it is for each metre of height, in 4096ths, and the height at which that stops.
    WETTER_PER_METRE: i32 = nearest(4096.0 * 256.0 * RAIN_GAIN / 1000.0);
    WETTEST_METRES: i32 = 3000;
    /// The units of temperature, and the 256ths of rain, in a unit of paint.
    HEAT_PER_PAINT: i32 = DEGREE / FIELDS.painted_warmth.per_unit;
    RAIN_PER_PAINT: i32 = 256 / FIELDS.painted_rain.per_unit;
    /// A cell's `extra_rain` has so many bits of fraction.
    SHARE_BITS: u32 = FIELDS.extra_rain.per_unit.ilog2();
    /// The most that soil holds. As under classic, only water has a moisture byte of 255.
    FULL_SOIL: i32 = FIELDS.soil.per_unit;
    /// An eighth of its square is the pace at which a lake follows the air, in 28 days if it is 13 m deep.
    LAKE_RESPONSE: i32 = 34;
    /// The depth for each unit of water, in 16ths, at which snow starts to count as packed, and at which it is hardest.
    FIRM: i32 = rule::times_its_water(2.0);
    HARD: i32 = rule::times_its_water(1.5);
    /// A height without these bits is in whole metres.
    METRE_BITS: u32 = FIELDS.height.per_unit.ilog2();
}

/// What any shader needs in order to read the ground.
pub const WGSL: &str = const_format::concatcp!(
    fields::READING,
    CONSTANTS,
    plants::WGSL,
    include_str!("../../../../shaders/ground.wgsl")
);

/// What a kernel needs in order to change it. The kernel's own source follows.
#[cfg(gpu)]
pub const KERNEL: &str = const_format::concatcp!(
    crate::protocol::COMMON,
    crate::protocol::shaders!("word", "compute", "layers"),
    WGSL,
    fields::WRITING,
    crate::protocol::shaders!("ground_kernel"),
);

/// The rule of a tick, for a kernel.
#[cfg(gpu)]
pub const RULE: &str = const_format::concatcp!(
    lie::WGSL,
    rule::WGSL,
    land::WGSL,
    crate::protocol::shaders!("ground_rule", "ground_land")
);

/// A cell's word in each plane.
pub type Words = [i32; PLANES];

/// Turns a depth of snow into the texture's byte.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// The depth at which the byte is 255.
    pub full: i32,
    /// The byte for each unit of depth, in 65,536ths.
    scale: i32,
}

impl Gauge {
    pub fn new(full_snow_cm: f64) -> Self {
        let full = FIELDS.depth.number(full_snow_cm);
        Self { full, scale: (255 << 16) / full }
    }

    /// It rounds up, so that the byte is 0 only on bare ground.
    #[inline(always)]
    pub fn snow_byte<L: Lanes>(self, depth: L) -> L {
        (depth.at_most(self.full) * self.scale + 0xffff) >> 16
    }
}

impl<L: Lanes> Ground<L> {
    #[inline(always)]
    pub fn is_land(&self) -> L::Mask {
        self.surface.is(DRY_LAND)
    }

    /// The temperature at which it freezes.
    #[inline(always)]
    pub fn freezing(&self) -> L {
        self.surface.is(SALT_WATER).choose(SEA_FREEZES, 0)
    }

    /// The temperature of the land, or of the water under any ice.
    #[inline(always)]
    pub fn celsius(&self) -> L {
        self.is_land().choose(self.heat, self.heat.at_least(0) + self.freezing())
    }

    #[inline(always)]
    pub fn ice(&self) -> L {
        self.is_land().choose(0, self.heat.short_of(0).at_least(0))
    }

    #[inline(always)]
    pub fn height_of_top(&self) -> L {
        self.is_land().choose(self.height, self.height.at_least(0))
    }

    /// How much colder its air is than that at sea level.
    #[inline(always)]
    pub fn colder(&self) -> L {
        ((self.height_of_top() >> METRE_BITS) * COLDER_PER_METRE) >> 8
    }

    #[inline(always)]
    pub fn painted_heat(&self) -> L {
        self.painted_warmth * HEAT_PER_PAINT
    }

    /// Its precipitation for 256 of the sky's: as it would be at sea level, what its height adds, and what the
    /// hills around add to both.
    #[inline(always)]
    pub fn wetter(&self) -> [L; 3] {
        let level = self.painted_rain * RAIN_PER_PAINT + 256;
        let higher =
            ((self.height >> METRE_BITS).within(0, WETTEST_METRES) * WETTER_PER_METRE) >> 12;
        let higher = (level * higher) >> 8;
        [level, higher, ((level + higher) * self.extra_rain) >> SHARE_BITS]
    }

    /// On water it is frozen exactly while there is ice, and falls by 1 for each cm of that.
    #[inline(always)]
    pub fn temperature_byte(&self) -> L {
        let byte = byte_of_heat(self.heat + self.freezing());
        let of_ice = (self.heat.short_of(0) >> ICE_BITS).short_of(FROZEN).at_least(0);
        let of_water = self.heat.is_below(0).choose(of_ice, byte.at_least(FROZEN + 1));
        self.is_land().choose(byte, of_water)
    }

    /// Open water holds no snow, and no water has mud or leaves.
    #[inline(always)]
    pub fn sink(&mut self) {
        let bears_snow = self.is_land() | self.heat.is_below(0);
        self.water = bears_snow.choose(self.water, 0);
        self.depth = bears_snow.choose(self.depth, 0);
        self.snow_before = bears_snow.choose(self.snow_before, 0);
        self.wetness = self.is_land().choose(self.wetness, 0);
        self.soil = self.is_land().choose(self.soil, FULL_SOIL);
        self.stage = self.is_land().choose(self.stage, 0);
    }

    /// Keeps only its terrain and its paint, and has this much water in its soil.
    #[inline(always)]
    pub fn bare(&self, soil: i32) -> Self {
        let simd = self.surface.simd();
        let (zero, soil) = (L::splat(simd, 0), L::splat(simd, soil));
        let (water, depth, heat, wetness, snow_before, stage) =
            (zero, zero, zero, zero, zero, zero);
        Self { water, depth, heat, wetness, snow_before, stage, soil, ..*self }
    }

    /// Its word of the texture, with the first byte of `old`.
    #[inline(always)]
    pub fn texel(&self, old: L, gauge: Gauge) -> L {
        old & 0xff
            | self.is_land().choose(self.soil, 255) << 8
            | gauge.snow_byte(self.depth) << 16
            | self.temperature_byte() << 24
    }
}

impl Ground {
    /// Bare ground with this word of the terrain plane.
    #[inline]
    pub fn on(terrain: Cell) -> Self {
        let mut words = [0; PLANES];
        words[TERRAIN] = i32::from_le_bytes(terrain);
        Self::unpack(words)
    }

    /// The same with this word of the plane of paint.
    #[inline]
    pub fn with_paint(self, paint: Cell) -> Self {
        let mut words = self.pack();
        words[PAINT] = i32::from_le_bytes(paint);
        Self::unpack(words)
    }

    #[inline]
    pub fn top(&self) -> Top<i32> {
        Top(self.height_of_top(), self.is_land())
    }

    /// What is added to the normal year at sea level.
    #[inline]
    pub fn usually_warmer(&self, lie: Lie) -> i32 {
        lie.sun_heat() + self.painted_heat() - self.colder()
    }

    /// The depths at which its snow would be firm, and hard.
    #[inline]
    pub fn packed_depths(&self) -> [i32; 2] {
        [FIRM, HARD].map(|times| (self.water * times + 15) >> 4)
    }

    /// How far its snow is from the one to the other, in 255ths.
    #[inline]
    pub fn packing(&self) -> i32 {
        let [firm, hard] = self.packed_depths();
        (255 * (firm - self.depth) / (firm - hard).max(1)).clamp(0, 255)
    }

    /// What multiplies the sky's precipitation.
    #[inline]
    pub fn usually_wetter(&self) -> f32 {
        self.wetter().iter().sum::<i32>() as f32 / 256.0
    }

    pub fn kind(&self) -> Surface {
        [Surface::Land, Surface::Lake, Surface::Sea, Surface::Lake][self.surface as usize & 3]
    }

    #[inline]
    pub fn body(&self) -> Body {
        Body::NAMED[self.surface as usize & 3]
    }

    /// The heat that gives this [`celsius`](Self::celsius) and this [`ice`](Self::ice) on its surface.
    #[inline]
    pub fn heat_for(&self, celsius: i32, ice: i32) -> i32 {
        let of_water = if ice > 0 { -ice } else { (celsius - self.freezing()).max(0) };
        if self.is_land() { celsius } else { of_water }
    }

    #[inline]
    pub fn ice_cm(&self) -> f32 {
        self.ice() as f32 / ICE_CM as f32
    }
}

/// A temperature on the texture's scale.
#[inline(always)]
pub fn byte_of_heat<L: Lanes>(heat: L) -> L {
    ((heat * BYTE_PER_HEAT + BYTE_AT_ZERO) >> 16).within(0, 255)
}

/// A cell on the map, and what it holds.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub col: usize,
    pub row: usize,
    /// Its bytes in each plane, and then in the overlay.
    pub cells: [Cell; PLANES + 1],
}

impl Sample {
    pub fn of(site: &Site<'_>) -> Option<Self> {
        site.index()?;
        let (col, row) = (site.cell.0 as usize, site.cell.1 as usize);
        let cell = |plane: usize| match plane < site.planes.len() {
            true => site.planes.row(plane, row)[col],
            false => [0; 4],
        };
        Some(Self { col, row, cells: std::array::from_fn(cell) })
    }

    pub fn words(&self) -> Words {
        std::array::from_fn(|plane| i32::from_le_bytes(self.cells[plane]))
    }

    pub fn ground(&self) -> Ground {
        Ground::unpack(self.words())
    }
}
