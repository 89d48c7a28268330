//! Options structs. Each option is declared once, and its check, its stored form and its slider in the
//! viewer all follow from that declaration.

use std::any::Any;
use std::ops::RangeInclusive;

use super::bytes::{Reader, Stored, write_name};
use super::error::{Error, Result};

pub const FINITE: RangeInclusive<f64> = f64::MIN..=f64::MAX;
pub const NOT_NEGATIVE: RangeInclusive<f64> = 0.0..=f64::MAX;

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

/// [`options!`] for a struct that goes into saves. After its default, an option may give any of
/// [`Setting`]'s `range` and `slider`, as in `band, with_band: f64 = 0.1, range 0.0..=2.0;`.
/// The list at the end is [`Options::IN_ORDER`].
macro_rules! saved_options {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $(
                $(#[$field_attribute:meta])*
                $field:ident, $setter:ident: $type:ty = $default:expr $(, $key:ident $value:expr)*;
            )*
        }
        stored_in_order [$($recorded:ident),* $(,)?]
    ) => {
        $crate::base::options::options! {
            $(#[$attribute])*
            pub struct $name {
                $($(#[$field_attribute])* $field, $setter: $type = $default;)*
            }
        }

        impl $crate::base::options::Options for $name {
            const IN_ORDER: &[&str] = &[$(stringify!($recorded)),*];

            fn fields(&mut self) -> Vec<$crate::base::options::Setting<'_>> {
                use $crate::base::options::Setting;
                vec![$(Setting { $($key: $value.into(),)* ..Setting::new(stringify!($field), &mut self.$field) }),*]
            }
        }
    };
}
pub(crate) use saved_options;

/// One option of a struct, with what its declaration says about it.
pub struct Setting<'a> {
    pub name: &'static str,
    pub value: &'a mut dyn Value,
    /// What each number in it may be.
    pub range: RangeInclusive<f64>,
    /// The part of the range that is worth dragging through. An option with none has no slider.
    #[cfg_attr(not(feature = "internal-tools"), expect(dead_code, reason = "the viewer reads it"))]
    pub slider: Option<RangeInclusive<f64>>,
}

impl<'a> Setting<'a> {
    pub fn new(name: &'static str, value: &'a mut dyn Value) -> Self {
        Self { name, value, range: FINITE, slider: None }
    }
}

/// A struct declared with [`saved_options!`].
pub trait Options: Copy + Default {
    /// The options that a save holds without their names, which keeps classic's small. The list can never change.
    const IN_ORDER: &[&str];

    fn fields(&mut self) -> Vec<Setting<'_>>;

    fn check_ranges(mut self) -> Result<()> {
        self.fields().into_iter().try_for_each(|field| field.value.check(field.name, field.range))
    }

    /// Every other option, as its name and its value. One at its default is written too, so that defaults can change.
    fn write_named(mut self, to: &mut Vec<u8>) {
        for field in self.fields().iter().filter(|field| !Self::IN_ORDER.contains(&field.name)) {
            write_name(field.name, to);
            field.value.write_to(to);
        }
    }

    /// Sets the options that [`write_named`](Self::write_named) wrote.
    fn read_named(&mut self, mut from: Reader<'_>) -> Result<()> {
        let mut fields = self.fields();
        while !from.0.is_empty() {
            let name = from.name()?;
            let unknown = || Error::UnknownValue { name: name.to_owned() };
            named(&mut fields, name).ok_or_else(unknown)?.value.read_from(&mut from)?;
        }
        Ok(())
    }
}

fn named<'a, 'b>(fields: &'a mut [Setting<'b>], name: &str) -> Option<&'a mut Setting<'b>> {
    fields.iter_mut().find(|field| field.name == name)
}

/// The options of [`Options::IN_ORDER`]. Reading leaves the others at their defaults.
impl<T: Options> Stored for T {
    fn write(&self, to: &mut Vec<u8>) {
        let mut copy = *self;
        let mut fields = copy.fields();
        for name in T::IN_ORDER {
            named(&mut fields, name).into_iter().for_each(|field| field.value.write_to(to));
        }
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let mut options = T::default();
        let mut fields = options.fields();
        for name in T::IN_ORDER {
            named(&mut fields, name).ok_or(Error::Damaged)?.value.read_from(from)?;
        }
        Ok(options)
    }
}

/// A type that an option can have.
pub trait Checked {
    /// Refuses the value by `name` unless each number in it lies in `range`.
    fn check_range(&self, _name: &'static str, _range: RangeInclusive<f64>) -> Result<()> {
        Ok(())
    }
}

impl Checked for bool {}

impl Checked for u64 {}

macro_rules! checked_numbers {
    ($($type:ty),*) => {$(
        impl Checked for $type {
            fn check_range(&self, name: &'static str, range: RangeInclusive<f64>) -> Result<()> {
                check(name, (*self).into(), range)
            }
        }
    )*};
}
checked_numbers!(f64, u8, u32);

impl<T: Checked, const N: usize> Checked for [T; N] {
    fn check_range(&self, name: &'static str, range: RangeInclusive<f64>) -> Result<()> {
        self.iter().try_for_each(|value| value.check_range(name, range.clone()))
    }
}

impl<T: Checked> Checked for Option<T> {
    fn check_range(&self, name: &'static str, range: RangeInclusive<f64>) -> Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.check_range(name, range))
    }
}

/// [`Checked`] and [`Stored`] as one trait object, so that options of every type fit one list.
pub trait Value: Any {
    fn check(&self, name: &'static str, range: RangeInclusive<f64>) -> Result<()>;
    fn write_to(&self, to: &mut Vec<u8>);
    fn read_from(&mut self, from: &mut Reader<'_>) -> Result<()>;
}

impl<T: Checked + Stored + Any> Value for T {
    fn check(&self, name: &'static str, range: RangeInclusive<f64>) -> Result<()> {
        self.check_range(name, range)
    }

    fn write_to(&self, to: &mut Vec<u8>) {
        self.write(to);
    }

    fn read_from(&mut self, from: &mut Reader<'_>) -> Result<()> {
        from.get().map(|value| *self = value)
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    saved_options! {
        /// A struct with options of both kinds.
        pub struct Mixed {
            /// Stored by name.
            flag, with_flag: bool = false;
            /// Stored in order.
            old, with_old: f64 = 1.0;
            /// Stored by name.
            count, with_count: u8 = 5, range 1.0..=9.0;
        }
        stored_in_order [old]
    }

    #[test]
    fn every_option_is_stored_even_at_its_default() {
        let (options, mut in_order, mut named) =
            (Mixed::default().with_old(2.0).with_flag(true), vec![], vec![]);
        options.write(&mut in_order);
        options.write_named(&mut named);
        assert_eq!(
            (&in_order[..], &named[..]),
            (&2f64.to_le_bytes()[..], &b"\x04flag\x01\x05count\x05"[..])
        );

        let mut read = Reader(&in_order).get::<Mixed>().unwrap().with_count(9);
        read.read_named(Reader(&named)).unwrap();
        assert_eq!(read, options);
        assert_eq!(read.read_named(Reader(b"\x05other\x06")).unwrap_err().kind(), "UnknownValue");
    }

    #[test]
    fn the_declared_range_is_checked() {
        let error = Mixed::default().with_count(0).check_ranges().unwrap_err();
        assert_eq!(error.to_string(), "count is 0, but must be from 1 to 9");
    }
}
