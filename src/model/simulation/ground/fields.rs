//! The table of all that a cell stores. `table.rs` makes Rust's packing, the shaders' accessors and the save's
//! names from it. CONTRIBUTING.md has the steps to add a field.

use super::table::fields;

// Each line gives the name in the code, the name in a save, how many units make one of what that name says, the
// bits of the plane, and the least value. Plane 0 is the texture, which follows from these. No step
// writes the terrain, which comes last.
fields! {
    plane snow {
        /// The water that the snow would melt to.
        water: "snow_water_mm", 16, bits 0..16, from 0;
        depth: "snow_cm", 40, bits 16..32, from 0;
    }
    plane crust {
        /// On land, the ground's temperature. On water, how far it is above freezing; or, below 0, the
        /// thickness of its ice, in units of [`ICE_CM`](super::ICE_CM).
        heat: "celsius", 256, bits 0..16, from -0x8000;
        wetness: "wetness", 255, bits 16..24, from 0;
        /// The texture's snow byte before the last tick, which drawing blends from.
        snow_before: "snow_cover_before", 255, bits 24..32, from 0;
    }
    plane growing {
        /// Its unit is a mm of water.
        soil: "soil_water", 250, bits 0..8, from 0;
        /// How far its plants are through their year: buds, leaves, autumn colours, and bare again.
        stage: "leaf_year", 256, bits 8..16, from 0;
        /// What a game has added to its climate's temperature, and to the 1 that multiplies its rain.
        painted_warmth: "warmer_celsius", 4, bits 16..25, from -64 * 4;
        painted_rain: "extra_precipitation", 16, bits 25..32, from -16;
    }
    plane terrain {
        /// From -4,096 m to 12,288 m. It is that of its top; but on a lake, a height below 0 is that of its bed.
        height: "metres", 256, bits 0..22, from -4096 * 256;
        /// Land, lake, sea or river.
        surface: "surface", 1, bits 22..24, from 0;
        /// What the hills around add to the 1 that multiplies its rain. It follows from the heights, so no save holds it.
        extra_rain: "extra_rain", 64, bits 24..32, from -64;
    }
}

/// The plane that holds the paint, and its bytes there. Only the host changes those, and only a tick or an edit the others.
pub const PAINT: usize = FIELDS.painted_warmth.plane;
pub const PAINT_BYTES: std::ops::Range<usize> = 2..4;

impl StoredField {
    pub fn is_paint(self) -> bool {
        self.plane == PAINT && PAINT_BYTES.contains(&(self.shift as usize / 8))
    }
}

#[test]
fn no_two_fields_share_a_bit_and_each_holds_its_whole_range() {
    for field in FIELDS.all() {
        for value in [field.least, 0, field.most()] {
            let mut words = [0; PLANES];
            words[field.plane] = field.pack(value);
            let ground = Ground::<i32>::unpack(words);
            let expected = FIELDS.all().map(|other| if other == field { value } else { 0 });
            assert_eq!((ground.all(), ground.pack()), (expected, words), "{}", field.name);
        }
    }
}

#[test]
fn any_word_unpacks_and_packs_again() {
    for field in FIELDS.all() {
        for word in [i32::MIN, -1, i32::MAX] {
            assert_eq!(field.pack(field.unpack(word)), word & (field.mask << field.shift));
        }
    }
}
