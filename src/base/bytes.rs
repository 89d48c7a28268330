//! Little-endian fields, as the stored formats and checksums have them.

use crate::base::error::{Error, Result};

/// The bytes not yet read. Reading past their end is [`Error::CutShort`].
#[derive(Debug)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// Starts after `magic` and a version byte from 1 to `newest`, which it also returns.
    pub fn open(bytes: &'a [u8], magic: &'static str, newest: u8) -> Result<(Self, u8)> {
        let other = Error::NotClimateData { expected: magic };
        if bytes.is_empty() || bytes.iter().zip(magic.as_bytes()).any(|(a, b)| a != b) {
            return Err(other);
        }
        let mut reader = Self(bytes);
        reader.bytes(magic.len())?;
        match reader.get()? {
            0 => Err(other),
            found if found > newest => Err(Error::NewerVersion { found, newest }),
            version => Ok((reader, version)),
        }
    }

    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        self.0.split_off(..len).ok_or(Error::CutShort)
    }

    /// Some bytes that follow their length, as a u32.
    pub fn part(&mut self) -> Result<&'a [u8]> {
        let len: u32 = self.get()?;
        self.bytes(len as usize)
    }

    /// Some text that follows its length, as a u8.
    pub fn name(&mut self) -> Result<&'a str> {
        let len: u8 = self.get()?;
        str::from_utf8(self.bytes(len.into())?).map_err(|_| Error::Damaged)
    }

    pub fn get<T: Stored>(&mut self) -> Result<T> {
        T::read(self)
    }

    pub fn finish(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(Error::TooLong) }
    }
}

/// What [`Reader::part`] reads.
pub fn write_part(bytes: &[u8], to: &mut Vec<u8>) {
    (bytes.len() as u32).write(to);
    to.extend_from_slice(bytes);
}

/// What [`Reader::name`] reads.
pub fn write_name(name: &str, to: &mut Vec<u8>) {
    to.push(name.len() as u8);
    to.extend(name.bytes());
}

/// A value with a fixed stored form. Reading does not check that it is in range.
pub trait Stored: Sized {
    fn write(&self, to: &mut Vec<u8>);
    fn read(from: &mut Reader<'_>) -> Result<Self>;
}

macro_rules! stored_integers {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn write(&self, to: &mut Vec<u8>) {
                to.extend(self.to_le_bytes());
            }

            fn read(from: &mut Reader<'_>) -> Result<Self> {
                let (first, rest) = from.0.split_first_chunk().ok_or(Error::CutShort)?;
                from.0 = rest;
                Ok(Self::from_le_bytes(*first))
            }
        }
    )*};
}
stored_integers!(u8, u16, u32, u64, i32, i128);

impl Stored for f64 {
    fn write(&self, to: &mut Vec<u8>) {
        // Adding zero turns -0 into 0, so that equal values give equal bytes.
        (self + 0.0).to_bits().write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(Self::from_bits)
    }
}

impl Stored for f32 {
    fn write(&self, to: &mut Vec<u8>) {
        (self + 0.0).to_bits().write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(Self::from_bits)
    }
}

impl Stored for bool {
    fn write(&self, to: &mut Vec<u8>) {
        to.push(u8::from(*self));
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        Ok(from.get::<u8>()? != 0)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, to: &mut Vec<u8>) {
        self.is_some().write(to);
        self.iter().for_each(|value| value.write(to));
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get::<bool>()?.then(|| from.get()).transpose()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, to: &mut Vec<u8>) {
        self.0.write(to);
        self.1.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        Ok((from.get()?, from.get()?))
    }
}

impl<T: Stored + Copy + Default, const N: usize> Stored for [T; N] {
    fn write(&self, to: &mut Vec<u8>) {
        self.iter().for_each(|value| value.write(to));
    }

    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let mut values = [T::default(); N];
        for value in &mut values {
            *value = from.get()?;
        }
        Ok(values)
    }
}
