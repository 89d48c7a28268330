//! What all options structs share: their shape, and the range check.

use std::ops::RangeInclusive;

use crate::base::error::{Error, Result};

/// Declares an options struct with its defaults and one chainable setter for each field.
macro_rules! options {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[$field_attribute:meta])* $field:ident, $setter:ident: $type:ty = $default:expr;)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, rename_all = "camelCase"))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_attribute])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            $(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
                #[must_use]
                pub fn $setter(mut self, $field: $type) -> Self {
                    self.$field = $field;
                    self
                }
            )*
        }
    };
}
pub(crate) use options;

pub const FINITE: RangeInclusive<f64> = f64::MIN..=f64::MAX;
pub const NOT_NEGATIVE: RangeInclusive<f64> = 0.0..=f64::MAX;

/// Refuses `value` by name unless it lies in `range`.
pub fn check(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let expected = match range.into_inner() {
        (f64::MIN, f64::MAX) => "a finite number".to_owned(),
        (low, f64::MAX) => format!("a finite number, {low} or more"),
        (low, high) => format!("from {low} to {high}"),
    };
    Err(Error::OutOfRange { name, value, expected })
}
