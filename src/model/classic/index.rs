//! One row's columns, sorted by base byte. All the cells of a row that share a base byte, a *class*,
//! share a goal, so this names the cells that a step changes without a look at the others.

use crate::base::byte_set::ByteSet;

#[derive(Debug)]
pub struct Index {
    /// The base bytes that the row has.
    pub bases: ByteSet,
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
        Self { bases, classes, numbers }
    }

    /// The columns that have `base`, which must be one of the row's.
    #[inline]
    pub fn cols(&self, base: u8) -> &[u16] {
        let ((starts, cols), class) =
            (self.numbers.split_at(self.classes), self.bases.count_below(base));
        &cols[starts[class].into()..starts.get(class + 1).map_or(cols.len(), |&end| end.into())]
    }

    /// The base byte of each column, as it was given.
    pub fn to_row(&self) -> Box<[u8]> {
        let mut row = vec![0; self.numbers.len() - self.classes].into_boxed_slice();
        for base in self.bases.iter() {
            self.cols(base).iter().for_each(|&col| row[usize::from(col)] = base);
        }
        row
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.numbers)
    }
}
