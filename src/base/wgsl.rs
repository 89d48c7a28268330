//! Constants that Rust and the shaders share, written once.

/// Declares some constants, and a string that declares the same in WGSL, each with a prefix.
///
/// An integer may be worked out in any way. An `f32` must be a plain number, since WGSL gets it as it is typed.
macro_rules! constants {
    (
        $(#[$wgsl_attribute:meta])*
        $visibility:vis const $wgsl:ident with prefix $prefix:literal;
        $($(#[$attribute:meta])* $name:ident: $type:ident = $value:expr;)*
    ) => {
        $($(#[$attribute])* pub const $name: $type = $value;)*

        $(#[$wgsl_attribute])*
        $visibility const $wgsl: &str = const_format::concatcp!($(
            "const ", $prefix, stringify!($name), ": ", stringify!($type), " = ",
            $crate::base::wgsl::constants!(@$type $name, $value), ";\n",
        )*);
    };
    (@f32 $name:ident, $value:expr) => { stringify!($value) };
    (@$integer:ident $name:ident, $value:expr) => { $name };
}
pub(crate) use constants;

/// The whole number nearest to `value`, for constants.
pub const fn nearest(value: f64) -> i32 {
    (if value < 0.0 { value - 0.5 } else { value + 0.5 }) as i32
}
