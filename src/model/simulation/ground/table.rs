//! What is made from the table in `fields.rs`.

use crate::base::lanes::Lanes;

/// One stored quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredField {
    /// What a save calls it. The name ends in its unit, unless it is a share or a code.
    pub name: &'static str,
    /// The stored number that stands for 1 of that unit.
    pub per_unit: i32,
    pub plane: usize,
    pub shift: u32,
    pub mask: i32,
    pub least: i32,
}

impl StoredField {
    pub const fn most(self) -> i32 {
        self.least + self.mask
    }

    /// Its bits in its plane's word. They are the value's lowest, so a plane of zeroes holds zeroes.
    #[inline(always)]
    pub fn pack<L: Lanes>(self, value: L) -> L {
        (value & self.mask) << self.shift
    }

    #[inline(always)]
    pub fn unpack<L: Lanes>(self, word: L) -> L {
        ((((word >> self.shift) & self.mask) - self.least) & self.mask) + self.least
    }

    /// The number that it can hold which is nearest to this one.
    #[inline]
    pub fn nearest(self, number: i32) -> i32 {
        number.max(self.least).min(self.most())
    }

    /// A word of its plane, with the nearest to `number` in its place.
    #[inline]
    pub fn set(self, word: i32, number: i32) -> i32 {
        word & !(self.mask << self.shift) | self.pack(self.nearest(number))
    }

    /// The stored number that is nearest to an amount in its unit.
    #[inline]
    pub fn number(self, amount: f64) -> i32 {
        let above_least = amount * f64::from(self.per_unit) - f64::from(self.least);
        ((above_least + 0.5) as i32).clamp(0, self.mask) + self.least
    }

    /// The amount in its unit that a stored number stands for.
    #[inline]
    pub fn amount(self, number: i32) -> f32 {
        number as f32 / self.per_unit as f32
    }
}

macro_rules! fields {
    ($(
        plane $plane:ident {$(
            $(#[$doc:meta])*
            $field:ident: $name:literal, $per_unit:literal, bits $first:literal..$end:literal, from $least:expr;
        )*}
    )*) => {
        use const_format::concatcp;

        use super::table::StoredField;
        use crate::base::lanes::Lanes;

        #[expect(non_camel_case_types, reason = "the table names its planes as shaders do")]
        enum Plane {
            /// The texture.
            _First,
            $($plane,)*
        }

        /// Not counting the overlay, which comes after them.
        pub const PLANES: usize = 1 + [$(Plane::$plane),*].len();

        /// The plane that no step writes.
        pub const TERRAIN: usize = Plane::terrain as usize;

        /// One cell's state, or that of several side by side.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Ground<T = i32> {$($(
            $(#[$doc])*
            pub $field: T,
        )*)*}

        pub const FIELDS: Ground<StoredField> = Ground {$($(
            $field: StoredField {
                name: $name,
                per_unit: $per_unit,
                plane: Plane::$plane as usize,
                shift: $first,
                mask: (1 << ($end - $first)) - 1,
                least: $least,
            },
        )*)*};

        impl<T> Ground<T> {
            /// In the table's order.
            pub fn all(self) -> [T; [$($($name,)*)*].len()] {
                [$($(self.$field,)*)*]
            }
        }

        impl<L: Lanes> Ground<L> {
            /// From a word of each plane.
            #[inline(always)]
            pub fn unpack(words: [L; PLANES]) -> Self {
                Self {$($($field: FIELDS.$field.unpack(words[FIELDS.$field.plane]),)*)*}
            }

            /// A word of each plane, with 0 for the texture.
            #[inline(always)]
            pub fn pack(&self) -> [L; PLANES] {
                let zero = L::splat(self.surface.simd(), 0);
                [zero, $(zero $(| FIELDS.$field.pack(self.$field))*,)*]
            }
        }

        /// For any shader: the struct, each field's units, and what reads a cell from the layers.
        pub const READING: &str = concatcp!(
            "struct frostline_private_Ground {\n", $($("    ", stringify!($field), ": i32,\n",)*)* "}\n",
            $($("const frostline_private_per_", stringify!($field), ": f32 = ", FIELDS.$field.per_unit, ".0;\n",)*)*
            "const frostline_private_OVERLAY_LAYER: i32 = ", PLANES - 1, ";\n",
            $(
                "fn frostline_private_with_", stringify!($plane),
                "(ground: frostline_private_Ground, word: u32) -> frostline_private_Ground {\n    var next = ground;\n",
                $(
                    "    next.", stringify!($field), " = (((bitcast<i32>(word) >> ", FIELDS.$field.shift, "u) - (",
                    FIELDS.$field.least, ")) & ", FIELDS.$field.mask, ") + (", FIELDS.$field.least, ");\n",
                )*
                "    return next;\n}\n",
            )*
            // Every load of the library names this, so that the Bevy plugin can take it out when it binds the textures as storage.
            "const frostline_private_MIP: i32 = 0;\n",
            "fn frostline_private_load(layers: texture_2d_array<f32>, at: vec2<i32>) -> frostline_private_Ground {\n",
            "    var ground: frostline_private_Ground;\n",
            $(
                "    ground = frostline_private_with_", stringify!($plane),
                "(ground, frostline_private_word(textureLoad(layers, at, ", Plane::$plane as usize - 1, ", frostline_private_MIP)));\n",
            )*
            "    return ground;\n}\n",
        );

        /// For kernels: each field's greatest value, and what writes four cells to the records of the planes
        /// after the first, up to `planes`.
        #[cfg(gpu)]
        pub const WRITING: &str = concatcp!(
            "alias Ground = frostline_private_Ground;\nconst TERRAIN: u32 = ", TERRAIN, ";\n",
            $($("const most_", stringify!($field), ": i32 = ", FIELDS.$field.most(), ";\n",)*)*
            $(
                "fn word_of_", stringify!($plane), "(ground: Ground) -> u32 {\n    return 0u",
                $(" | (u32(ground.", stringify!($field), " & ", FIELDS.$field.mask, ") << ", FIELDS.$field.shift, "u)",)*
                ";\n}\n",
            )*
            "fn write_layers(record: u32, quads: u32, planes: u32, a: Ground, b: Ground, c: Ground, d: Ground) {\n",
            $(
                "    if ", Plane::$plane as usize, "u < planes {\n        records[record + ", Plane::$plane as usize,
                "u * quads] = vec4(word_of_", stringify!($plane), "(a), word_of_", stringify!($plane),
                "(b), word_of_", stringify!($plane), "(c), word_of_", stringify!($plane), "(d));\n    }\n",
            )*
            "}\n",
        );
    };
}
pub(super) use fields;
