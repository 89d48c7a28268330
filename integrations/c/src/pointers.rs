//! The pointers that C gives, and all the `unsafe` that following them takes.
//!
//! Only C can make one of these. The header asks that each is NULL or points at what it says, for the length of the call.

use std::alloc::Layout;
use std::ffi::{CStr, c_char};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use crate::declare::{Defaults, Given, Growable, Shows};
use crate::status::{Failure, Result, Status};

/// No struct will grow past this, so a greater `size` was never set.
const LARGEST: usize = 4096;

/// A handle to read, to change, to copy, to be given, and to free.
#[repr(transparent)]
pub struct Reads<T>(*const T);
#[repr(transparent)]
pub struct Writes<T>(*const T);
#[repr(transparent)]
pub struct Copies<T>(*const T);
#[repr(transparent)]
pub struct New<T>(*mut *mut T);
#[repr(transparent)]
pub struct Frees<T>(*mut T);

/// A struct with a `size` to read, and one to fill in, which may be the first of an array.
#[repr(transparent)]
pub struct In<T>(*const T);
#[repr(transparent)]
pub struct Fills<T>(*mut T);

/// Any other value to fill in.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// Arrays to read and to fill in, whose length is the next argument.
#[repr(transparent)]
pub struct Items<T>(*const T);
#[repr(transparent)]
pub struct Room<T>(*mut T);

#[repr(transparent)]
pub struct Text(*const c_char);

/// Any of those, which may be NULL.
#[repr(transparent)]
pub struct OrNull<T>(T);

fn there<T>(pointer: *const T, name: &str) -> Result<()> {
    match (pointer.is_null(), pointer.is_aligned()) {
        (true, _) => Err(Failure(Status::NullPointer, format!("{name} is NULL"))),
        (_, false) => {
            Err(Failure(Status::BadPointer, format!("{name} is not aligned for its type")))
        }
        _ => Ok(()),
    }
}

fn lock<T>(handle: *const RwLock<T>, name: &str) -> Result<&'static RwLock<T>> {
    there(handle, name)?;
    // SAFETY: a handle is from `New::put`, and is not freed during the call.
    Ok(unsafe { &*handle })
}

fn broken(name: &str) -> Failure {
    Failure(
        Status::Panic,
        format!("an earlier call failed part way through changing {name}; free it"),
    )
}

impl<T: 'static> Given for Reads<RwLock<T>> {
    type Checked = RwLockReadGuard<'static, T>;
    fn check(self, name: &'static str) -> Result<Self::Checked> {
        lock(self.0, name)?.read().map_err(|_| broken(name))
    }
}

impl<T: 'static> Given for Writes<RwLock<T>> {
    type Checked = RwLockWriteGuard<'static, T>;
    fn check(self, name: &'static str) -> Result<Self::Checked> {
        lock(self.0, name)?.write().map_err(|_| broken(name))
    }
}

impl<T: Clone + 'static> Given for Copies<RwLock<T>> {
    type Checked = T;
    fn check(self, name: &'static str) -> Result<T> {
        Ok(Reads(self.0).check(name)?.clone())
    }
}

impl<T> Given for New<T> {
    type Checked = Self;
    fn check(self, name: &'static str) -> Result<Self> {
        there(self.0, name).map(|()| self)
    }
}

impl<T> New<RwLock<T>> {
    pub fn put(self, value: impl Into<T>) {
        Out(self.0).write(Box::into_raw(Box::new(RwLock::new(value.into()))));
    }
}

impl<T> Frees<T> {
    pub fn free(self) {
        if !self.0.is_null() {
            // SAFETY: it is from `New::put`, and is freed once.
            drop(unsafe { Box::from_raw(self.0) });
        }
    }
}

fn size_in<T: Growable>(pointer: *const T, name: &str, most: usize) -> Result<usize> {
    there(pointer, name)?;
    // SAFETY: a `Growable` starts with its size.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    if (4..=most).contains(&size) && size.is_multiple_of(4) {
        return Ok(size);
    }
    let cause = format!(
        "{name}->size is {size}, but must be the struct's sizeof, which in this release is {}",
        size_of::<T>()
    );
    Err(Failure(Status::WrongSize, cause))
}

impl<T: Defaults> Given for In<T> {
    type Checked = T::Checked;
    fn check(self, name: &'static str) -> Result<T::Checked> {
        // A newer program's fields would be lost without a word.
        let (size, mut own) = (size_in(self.0, name, size_of::<T>())?, T::defaults());
        // SAFETY: both have that many bytes, and any bytes are valid.
        unsafe { self.0.cast::<u8>().copy_to((&raw mut own).cast(), size) };
        own.check(name)
    }
}

/// The first of some structs, and the bytes from one to the next.
pub struct Slots<T>(*mut T, usize);

impl<T: Growable> Given for Fills<T> {
    type Checked = Slots<T>;
    fn check(self, name: &'static str) -> Result<Slots<T>> {
        Ok(Slots(self.0, size_in(self.0, name, LARGEST)?))
    }
}

impl<T: Growable> Slots<T> {
    pub fn put<U>(self, value: U)
    where
        T: Shows<U>,
    {
        self.put_all([value], 1);
    }

    /// Takes no more than `capacity` of them.
    pub fn put_all<U>(self, values: impl IntoIterator<Item = U>, capacity: usize)
    where
        T: Shows<U>,
    {
        let Self(first, size) = self;
        for (at, value) in (0..capacity).zip(values) {
            let shown = T::of(value);
            // SAFETY: there is room for `capacity` of that size.
            unsafe {
                let slot = first.cast::<u8>().add(at * size);
                slot.copy_from((&raw const shown).cast(), size.min(size_of::<T>()));
                slot.cast::<u32>().write(size as u32);
            }
        }
    }
}

impl<T> Given for Out<T> {
    type Checked = Self;
    fn check(self, name: &'static str) -> Result<Self> {
        there(self.0, name).map(|()| self)
    }
}

impl<T> Out<T> {
    pub fn write(self, value: T) {
        // SAFETY: it has been checked.
        unsafe { self.0.write(value) }
    }
}

/// An array, and its name. It is checked once its length is known.
pub struct Array<P>(P, &'static str);

impl<T> Given for Items<T> {
    type Checked = Array<Self>;
    fn check(self, name: &'static str) -> Result<Array<Self>> {
        Ok(Array(self, name))
    }
}

impl<T> Given for Room<T> {
    type Checked = Array<Self>;
    fn check(self, name: &'static str) -> Result<Array<Self>> {
        Ok(Array(self, name))
    }
}

fn check_array<T>(first: *const T, name: &str, count: usize) -> Result<()> {
    there(first, name)?;
    let too_many = || Failure(Status::WrongLength, format!("{name} cannot have {count} values"));
    Layout::array::<T>(count).map(drop).map_err(|_| too_many())
}

/// The cells of a rectangle, if an array has that many, or with `has_spare` more.
fn cells_in(name: &str, count: usize, [width, height]: [u32; 2], has_spare: bool) -> Result<usize> {
    let cells = u64::from(width) * u64::from(height);
    if count as u64 == cells || has_spare && count as u64 > cells {
        return Ok(cells as usize);
    }
    Err(Failure(
        Status::WrongLength,
        format!("{name} has {count} values, but {width}x{height} cells need {cells}"),
    ))
}

impl<T> Array<Items<T>> {
    pub fn first(&self, count: usize) -> Result<&[T]> {
        if count == 0 {
            return Ok(&[]);
        }
        check_array(self.0.0, self.1, count)?;
        // SAFETY: it has that many.
        Ok(unsafe { std::slice::from_raw_parts(self.0.0, count) })
    }

    /// One for each cell of a rectangle.
    pub fn cells(&self, count: usize, size: [u32; 2]) -> Result<&[T]> {
        self.first(cells_in(self.1, count, size, false)?)
    }
}

impl<T: Copy + Default> Array<Room<T>> {
    pub fn first(&mut self, count: usize) -> Result<&mut [T]> {
        if count == 0 {
            return Ok(&mut []);
        }
        check_array(self.0.0, self.1, count)?;
        // SAFETY: it has room for that many. They may never have been written, so that comes first.
        unsafe {
            (0..count).for_each(|at| self.0.0.add(at).write(T::default()));
            Ok(std::slice::from_raw_parts_mut(self.0.0, count))
        }
    }

    /// Room for each cell of a rectangle.
    pub fn cells(&mut self, capacity: usize, size: [u32; 2]) -> Result<&mut [T]> {
        self.first(cells_in(self.1, capacity, size, true)?)
    }
}

impl Given for Text {
    type Checked = String;
    fn check(self, name: &'static str) -> Result<String> {
        there(self.0, name)?;
        // SAFETY: it ends in a 0.
        Ok(unsafe { CStr::from_ptr(self.0) }.to_string_lossy().into_owned())
    }
}

impl<T: Given> Given for OrNull<T> {
    type Checked = Option<T::Checked>;
    fn check(self, name: &'static str) -> Result<Self::Checked> {
        match self.0.check(name) {
            Err(Failure(Status::NullPointer, _)) => Ok(None),
            other => other.map(Some),
        }
    }
}
