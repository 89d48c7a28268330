//! The macros that declare what C sees. What they are given is plain Rust, which `tools` parses too.

use crate::status::{Failure, Result, Status};

/// Something that C gives, and what it is once checked. `name` is for the error.
pub trait Given {
    type Checked;
    fn check(self, name: &'static str) -> Result<Self::Checked>;
}

/// What C is given for one of the engine's values.
pub trait Shows<T> {
    fn of(value: T) -> Self;
}

/// A struct that starts with its size as a `u32`, and for which any bytes are valid.
pub trait Growable: Copy {}

/// One that C gives, with the values of any fields that an older program lacks.
pub trait Defaults: Growable + Given {
    fn defaults() -> Self;
}

/// Calls that return a status. Each body has its arguments checked, in order. So that no two calls can wait for each other,
/// handles come in one order: the seasons, the climate, and then the map.
macro_rules! calls {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),* $(,)?) $body:block)*) => {$(
        $(#[$doc])*
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($($argument: $type),*) -> $crate::status::Status {
            $crate::status::guard(|| {
                $(
                    #[allow(unused_mut)]
                    let mut $argument = $crate::declare::Given::check($argument, stringify!($argument))?;
                )*
                $body
                Ok(())
            })
        }
    )*};
}

/// Types that C holds only pointers to.
macro_rules! handles {
    ($(#[$doc:meta])* pub struct $name:ident($inner:ty);) => {
        $(#[$doc])*
        pub type $name = std::sync::RwLock<$inner>;
    };
}

/// Enums, as integers that may have any value. Add variants only at the end.
macro_rules! codes {
    ($(#[$doc:meta])* pub enum $name:ident { $($(#[$own:meta])* $variant:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(transparent)]
        pub struct $name(pub i32);

        const _: () = {
            enum Order { $($variant),* }
            #[expect(non_upper_case_globals)]
            impl $name {
                $($(#[$own])* pub const $variant: Self = Self(Order::$variant as i32);)*
            }
        };
    };
}

/// The engine's type of the same name. `tools` checks that it has every field or variant, and takes their docs from the
/// engine's. A struct gains a `size`. If C can give one, it says what it `starts_as`. Add fields only at the end, and so that the
/// struct grows.
macro_rules! mirror {
    ($(#[doc = $doc:literal])* pub enum $name:ident { $($variant:ident),* $(,)? }) => {
        codes! { $(#[doc = $doc])* pub enum $name { $($variant),* } }

        impl $crate::declare::Given for $name {
            type Checked = engine::$name;
            fn check(self, name: &'static str) -> $crate::status::Result<engine::$name> {
                match self {
                    $(Self::$variant => Ok(engine::$name::$variant),)*
                    _ => Err($crate::declare::unknown(name, self.0)),
                }
            }
        }

        impl $crate::declare::Shows<engine::$name> for $name {
            fn of(value: engine::$name) -> Self {
                [$((engine::$name::$variant, Self::$variant)),*].into_iter().find(|pair| pair.0 == value).map_or(Self(-1), |pair| pair.1)
            }
        }
    };
    (
        $(#[doc = $doc:literal])* #[starts_as($start:expr)]
        pub struct $name:ident { $($(#[doc = $own:literal])* $field:ident: $type:ty),* $(,)? }
    ) => {
        mirror! { $(#[doc = $doc])* pub struct $name { $($(#[doc = $own])* $field: $type),* } }

        impl $crate::declare::Given for $name {
            type Checked = engine::$name;
            fn check(self, _: &'static str) -> $crate::status::Result<engine::$name> {
                let mut checked: engine::$name = $start;
                $(checked.$field = $crate::declare::Given::check(self.$field, stringify!($field))?;)*
                Ok(checked)
            }
        }

        impl $crate::declare::Defaults for $name {
            fn defaults() -> Self {
                <Self as $crate::declare::Shows<engine::$name>>::of($start)
            }
        }
    };
    ($(#[doc = $doc:literal])* pub struct $name:ident { $($(#[doc = $own:literal])* $field:ident: $type:ty),* $(,)? }) => {
        growable! { $(#[doc = $doc])* pub struct $name { $($(#[doc = $own])* $field: $type),* } }

        impl $crate::declare::Shows<engine::$name> for $name {
            fn of(value: engine::$name) -> Self {
                Self { size: 0, $($field: $crate::declare::Shows::of(value.$field)),* }
            }
        }
    };
}

/// A struct of C's own that gains a `size`.
macro_rules! growable {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$own:meta])* $field:ident: $type:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub struct $name {
            size: u32,
            $($(#[$own])* $field: $type,)*
        }

        impl $crate::declare::Growable for $name {}
    };
}

pub fn unknown(name: &str, code: i32) -> Failure {
    Failure(Status::OutOfRange, format!("{name} is {code}, which is none of its values"))
}

macro_rules! as_they_are {
    ($($type:ty),*) => {$(
        impl Given for $type {
            type Checked = Self;
            fn check(self, _: &'static str) -> Result<Self> {
                Ok(self)
            }
        }

        impl Shows<Self> for $type {
            fn of(value: Self) -> Self {
                value
            }
        }
    )*};
}
as_they_are!(u8, i32, u32, i64, u64, usize, f32, f64, [f32; 12], [f64; 4]);

/// C's `bool`, which another language may have given any byte.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Bool(pub u8);

impl Given for Bool {
    type Checked = bool;
    fn check(self, _: &'static str) -> Result<bool> {
        Ok(self.0 != 0)
    }
}

impl Shows<bool> for Bool {
    fn of(value: bool) -> Self {
        Self(value.into())
    }
}

/// An `Option`, in no more room than its value takes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Maybe<T>(T);

/// What a [`Maybe`] can hold. The first four bytes of `NONE` are all ones, which is both a NaN and -1.
pub trait Absent {
    const NONE: Self;
    fn is_none(&self) -> bool;
}

impl Absent for f32 {
    const NONE: Self = Self::from_bits(!0);
    fn is_none(&self) -> bool {
        self.is_nan()
    }
}

impl Absent for f64 {
    const NONE: Self = Self::from_bits(!0);
    fn is_none(&self) -> bool {
        self.is_nan()
    }
}

impl<T: Absent + Given> Given for Maybe<T> {
    type Checked = Option<T::Checked>;
    fn check(self, name: &'static str) -> Result<Self::Checked> {
        (!self.0.is_none()).then(|| self.0.check(name)).transpose()
    }
}

impl<T: Absent + Shows<U>, U> Shows<Option<U>> for Maybe<T> {
    fn of(value: Option<U>) -> Self {
        Self(value.map_or(T::NONE, T::of))
    }
}
