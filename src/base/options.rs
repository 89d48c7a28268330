//! Options structs. Each option is declared once, and its check, its stored form and its slider in the
//! viewer all follow from that declaration.

use std::any::Any;
use std::ops::RangeInclusive;

use super::bytes::{Reader, Stored};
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

/// [`options!`] for a struct that goes into saves. After its default, an option may give any of
/// [`Setting`]'s `range`, `slider` and `since`, as in `band, with_band: f64 = 0.1, range 0.0..=2.0;`.
/// The list at the end is [`Options::RECORD`].
macro_rules! saved_options {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $(
                $(#[$field_attribute:meta])*
                $field:ident, $setter:ident: $type:ty = $default:expr $(, $key:ident $value:expr)*;
            )*
        }
        version_1_record [$($recorded:ident),* $(,)?]
    ) => {
        $crate::base::options::options! {
            $(#[$attribute])*
            pub struct $name {
                $($(#[$field_attribute])* $field, $setter: $type = $default;)*
            }
        }

        impl $crate::base::options::Options for $name {
            const RECORD: &[&str] = &[$(stringify!($recorded)),*];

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
    /// The `Save` version that brought it. Leave it out only for those in the version 1 record.
    pub since: i32,
}

impl<'a> Setting<'a> {
    pub fn new(name: &'static str, value: &'a mut dyn Value) -> Self {
        Self { name, value, range: FINITE, slider: None, since: 1 }
    }

    fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.value.write_to(&mut bytes);
        bytes
    }
}

/// A struct declared with [`saved_options!`].
pub trait Options: Copy + Default {
    /// The options that a version 1 save holds, in its order. It can never change.
    const RECORD: &[&str];

    fn fields(&mut self) -> Vec<Setting<'_>>;

    fn check_ranges(mut self) -> Result<()> {
        self.fields().into_iter().try_for_each(|field| field.value.check(field.name, field.range))
    }

    /// The options that came after version 1 and are not at their default, each as its name and its
    /// value. Also returns the lowest `Save` version that has them all.
    fn write_later(mut self) -> (Vec<u8>, u8) {
        let (mut bytes, mut version, mut defaults) = (Vec::new(), 1, Self::default());
        for (field, default) in self.fields().iter().zip(defaults.fields()) {
            if field.since > 1 && field.bytes() != default.bytes() {
                bytes.push(field.name.len() as u8);
                bytes.extend(field.name.bytes().chain(field.bytes()));
                version = version.max(field.since as u8);
            }
        }
        (bytes, version)
    }

    /// Sets the options that [`write_later`](Self::write_later) wrote.
    fn read_later(&mut self, mut from: Reader<'_>) -> Result<()> {
        let mut fields = self.fields();
        while !from.0.is_empty() {
            let len: u8 = from.get()?;
            let name = from.bytes(len.into())?;
            named(&mut fields, name).ok_or(Error::Damaged)?.value.read_from(&mut from)?;
        }
        Ok(())
    }
}

fn named<'a, 'b>(fields: &'a mut [Setting<'b>], name: &[u8]) -> Option<&'a mut Setting<'b>> {
    fields.iter_mut().find(|field| field.name.as_bytes() == name)
}

/// The version 1 record. Reading it leaves later options at their defaults.
impl<T: Options> Stored for T {
    fn write(&self, to: &mut Vec<u8>) {
        let mut copy = *self;
        let mut fields = copy.fields();
        for name in T::RECORD {
            to.extend(
                named(&mut fields, name.as_bytes()).into_iter().flat_map(|field| field.bytes()),
            );
        }
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let mut options = T::default();
        let mut fields = options.fields();
        for name in T::RECORD {
            named(&mut fields, name.as_bytes()).ok_or(Error::Damaged)?.value.read_from(from)?;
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
        /// A struct that has gained two options since version 1.
        pub struct Grown {
            /// From version 3.
            newest, with_newest: bool = false, since 3;
            /// From version 1.
            old, with_old: f64 = 1.0;
            /// From version 2.
            newer, with_newer: u8 = 5, range 1.0..=9.0, since 2;
        }
        version_1_record [old]
    }

    #[test]
    fn a_new_option_leaves_the_version_1_record_alone() {
        let (options, mut record) = (Grown::default().with_old(2.0), Vec::new());
        options.with_newer(6).with_newest(true).write(&mut record);
        assert_eq!(record, 2f64.to_le_bytes());
        assert_eq!(Reader(&record).get(), Ok(options));
    }

    #[test]
    fn a_new_option_is_written_only_when_set_and_under_the_lowest_version() {
        let old = Grown::default().with_old(2.0);
        assert_eq!(old.write_later(), (vec![], 1));
        assert_eq!(old.with_newer(6).write_later(), (b"\x05newer\x06".to_vec(), 2));

        let (options, mut read) = (old.with_newer(6).with_newest(true), old);
        let (bytes, version) = options.write_later();
        read.read_later(Reader(&bytes)).unwrap();
        assert_eq!((read, version), (options, 3));
        assert_eq!(read.read_later(Reader(b"\x05other\x06")), Err(Error::Damaged));
    }

    #[test]
    fn the_declared_range_is_checked() {
        let error = Grown::default().with_newer(0).check_ranges().unwrap_err();
        assert_eq!(error.to_string(), "newer is 0, but must be from 1 to 9");
    }
}
