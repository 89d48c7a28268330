//! Loops that use rayon when the feature is on and the job is worth it.

/// Below this many cells, waking other threads costs more than it saves.
#[cfg(feature = "rayon")]
const WORTH_THREADS: usize = 1 << 17;

/// Calls `work` with the index and contents of each `len` items. `cells` is the size of the job.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables, reason = "only rayon weighs the job"))]
pub fn for_each_chunk<T: Send>(
    items: &mut [T],
    len: usize,
    cells: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    #[cfg(feature = "rayon")]
    if cells >= WORTH_THREADS {
        use rayon::prelude::*;
        return items.par_chunks_mut(len).enumerate().for_each(|(index, chunk)| work(index, chunk));
    }
    items.chunks_mut(len).enumerate().for_each(|(index, chunk)| work(index, chunk));
}
