//! Serde for a struct that has gained fields since a release stored it.
//!
//! Formats such as postcard store fields by position, with no count. So there the new fields are written only if one
//! of them is not at its default, and a minus sign on one of the old fields, the *mark*, says that they follow.
//! Some binary formats keep the names, so one more field, `marked`, says that the sign was put there.

use std::fmt;
use std::marker::PhantomData;

use ::serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use ::serde::ser::{self, SerializeStruct};
use ::serde::{Deserializer, Serializer};

/// What [`serde!`] declares.
pub trait Grown: Copy + PartialEq {
    const NAME: &str;
    /// The old ones come first, and `marked` last.
    const FIELDS: &[&str];
    const OLD: usize;
    /// Whether text must give every old field.
    const NEEDS_OLD: bool;

    fn start() -> Self;
    fn without_new(self) -> Self;
    fn is_marked(&self) -> bool;
    fn flip_mark(&mut self);
    fn write<S: SerializeStruct>(&self, at: usize, to: &mut S) -> Result<(), S::Error>;
    fn read<'de, D: Deserializer<'de>>(&mut self, at: usize, from: D) -> Result<(), D::Error>;
}

/// The old fields are listed as `required` or as `old`. Any that is left out has the value that it starts with.
macro_rules! serde_for {
    ($name:ident, starting as $start:expr, marked on $mark:ident $kind:ident [$($old:ident),*] new [$($new:ident),*]) => {
        const _: () = {
            use ::serde::{Deserialize, Deserializer, Serialize, Serializer};
            use const_format::{Case, map_ascii_case};
            use $crate::base::grown::{self, Grown};

            #[allow(non_camel_case_types, reason = "they are the fields' own names")]
            enum At { $($old,)* $($new,)* }

            impl Grown for $name {
                const NAME: &str = stringify!($name);
                const FIELDS: &[&str] = &[$(map_ascii_case!(Case::Camel, stringify!($old)),)* $(map_ascii_case!(Case::Camel, stringify!($new)),)* "marked"];
                const OLD: usize = [$(At::$old),*].len();
                const NEEDS_OLD: bool = matches!(stringify!($kind).as_bytes(), b"required");

                fn start() -> Self {
                    $start
                }

                fn without_new(self) -> Self {
                    Self { $($old: self.$old,)* ..Self::start() }
                }

                fn is_marked(&self) -> bool {
                    self.$mark.is_sign_negative()
                }

                fn flip_mark(&mut self) {
                    self.$mark = -self.$mark;
                }

                fn write<S: ::serde::ser::SerializeStruct>(&self, at: usize, to: &mut S) -> std::result::Result<(), S::Error> {
                    $(if at == At::$old as usize { to.serialize_field(Self::FIELDS[at], &self.$old)?; })*
                    $(if at == At::$new as usize { to.serialize_field(Self::FIELDS[at], &self.$new)?; })*
                    Ok(())
                }

                fn read<'de, D: Deserializer<'de>>(&mut self, at: usize, from: D) -> std::result::Result<(), D::Error> {
                    $(if at == At::$old as usize { return Deserialize::deserialize(from).map(|value| self.$old = value); })*
                    $(if at == At::$new as usize { return Deserialize::deserialize(from).map(|value| self.$new = value); })*
                    bool::deserialize(from).map(drop)
                }
            }

            impl Serialize for $name {
                fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
                    grown::serialize(*self, to)
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                    grown::deserialize(from)
                }
            }
        };
    };
}
pub(crate) use serde_for as serde;

pub fn serialize<T: Grown, S: Serializer>(mut value: T, to: S) -> Result<S::Ok, S::Error> {
    let has_new = to.is_human_readable() || value != value.without_new();
    let is_marked = has_new && !to.is_human_readable();
    if !to.is_human_readable() {
        // Equal values include 0 and -0.
        let given = value;
        value.flip_mark();
        if !given.is_marked() || value != given {
            value = given;
        }
        if value.is_marked() {
            return Err(ser::Error::custom(format_args!(
                "a number of the {} is negative, and cannot be",
                T::NAME
            )));
        } else if has_new {
            value.flip_mark();
        }
    }
    let count = if has_new { T::FIELDS.len() - 1 } else { T::OLD };
    let mut fields = to.serialize_struct(T::NAME, count + usize::from(is_marked))?;
    (0..count).try_for_each(|at| value.write(at, &mut fields))?;
    if is_marked {
        fields.serialize_field(T::FIELDS[count], &true)?;
    }
    fields.end()
}

pub fn deserialize<'de, T: Grown, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let visitor = Fields(from.is_human_readable(), PhantomData);
    from.deserialize_struct(T::NAME, T::FIELDS, visitor)
}

/// It knows whether the format is text.
struct Fields<T>(bool, PhantomData<T>);

impl<'de, T: Grown> Visitor<'de> for Fields<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let (mut value, mut seen) = (T::start(), 0u64);
        while let Some(key) = fields.next_key_seed(Key(T::FIELDS))? {
            let Some(at) = key else {
                fields.next_value::<IgnoredAny>()?;
                continue;
            };
            if seen & 1 << at != 0 {
                return Err(Error::duplicate_field(T::FIELDS[at]));
            }
            fields.next_value_seed(Slot(&mut value, at))?;
            seen |= 1 << at;
        }
        if seen >> (T::FIELDS.len() - 1) != 0 && value.is_marked() {
            value.flip_mark();
        }
        let missing = seen.trailing_ones() as usize;
        if T::NEEDS_OLD && missing < T::OLD {
            Err(Error::missing_field(T::FIELDS[missing]))
        } else {
            Ok(value)
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let mut value = T::start();
        for (at, name) in T::FIELDS.iter().enumerate() {
            if at == T::OLD && !self.0 && !value.is_marked() {
                break;
            }
            match fields.next_element_seed(Slot(&mut value, at))? {
                None if at < T::OLD => return Err(Error::missing_field(name)),
                None => break,
                Some(()) if at + 1 == T::FIELDS.len() => value.flip_mark(),
                Some(()) => {}
            }
        }
        Ok(value)
    }
}

/// Reads one field into a struct.
struct Slot<'a, T>(&'a mut T, usize);

impl<'de, T: Grown> DeserializeSeed<'de> for Slot<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        self.0.read(self.1, from)
    }
}

/// Reads a field's name as its place among these.
struct Key(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Option<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(self.0.iter().position(|own| *own == name))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        Ok(self.0.iter().position(|own| own.as_bytes() == name))
    }

    fn visit_u64<E: Error>(self, at: u64) -> Result<Self::Value, E> {
        Ok((at < self.0.len() as u64).then_some(at as usize))
    }
}
