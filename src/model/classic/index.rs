//! One row's columns, sorted by base byte. All the cells of a row that share a base byte, a *class*,
//! share a goal, so this names the cells that a step changes without a look at the others.

use crate::base::byte_set::ByteSet;

#[derive(Debug)]
pub struct Index {
    /// The base bytes that the row has.
    pub bases: ByteSet,
    /// The lowest and the highest of them.
    pub bounds: [u8; 2],
    classes: usize,
    /// Where each class starts among the columns, and then the columns. One allocation holds both.
    numbers: Box<[u16]>,
}

impl Index {
    /// From the base byte of each column.
    pub fn new(row: &[u8]) -> Self {
        let mut next = [0u32; 256];
        row.iter().for_each(|&base| next[usize::from(base)] += 1);
        let bases: ByteSet = (0..=255).filter(|&base| next[usize::from(base)] > 0).collect();
        let classes = bases.iter().count();
        let mut numbers = vec![0; classes + row.len()].into_boxed_slice();
        let ((starts, cols), mut total) = (numbers.split_at_mut(classes), 0);
        for (start, base) in starts.iter_mut().zip(bases.iter()) {
            *start = total as u16;
            total += std::mem::replace(&mut next[usize::from(base)], total);
        }
        for (col, &base) in row.iter().enumerate() {
            cols[next[usize::from(base)] as usize] = col as u16;
            next[usize::from(base)] += 1;
        }
        let bounds = [bases.iter().next(), bases.iter().last()].map(Option::unwrap_or_default);
        Self { bases, bounds, classes, numbers }
    }

    /// The cells that have `base`, which must be one of the row's.
    #[inline]
    pub fn class(&self, base: u8) -> Class<'_> {
        let (starts, cols) = self.numbers.split_at(self.classes);
        Class { starts: &starts[self.bases.count_below(base)..], cols }
    }

    /// The base byte of each column, as it was given.
    pub fn to_row(&self) -> Box<[u8]> {
        let mut row = vec![0; self.numbers.len() - self.classes].into_boxed_slice();
        for base in self.bases.iter() {
            self.class(base).cols().iter().for_each(|&col| row[usize::from(col)] = base);
        }
        row
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.numbers)
    }
}

/// Where to find a class. Getting this far reads none of the index's numbers, which are seldom in a cache.
#[derive(Clone, Copy, Debug)]
pub struct Class<'a> {
    /// Its own start, and those of the classes after it.
    starts: &'a [u16],
    cols: &'a [u16],
}

impl<'a> Class<'a> {
    pub const EMPTY: Self = Self { starts: &[0], cols: &[] };

    #[inline]
    pub fn cols(self) -> &'a [u16] {
        &self.cols
            [self.starts[0].into()..self.starts.get(1).map_or(self.cols.len(), |&end| end.into())]
    }
}
