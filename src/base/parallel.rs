//! Loops that use several threads when the `rayon` feature is on and the job is worth it.

/// Where a loop may find help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Helpers {
    Pool,
    /// New threads, for work under a lock. The pool's workers may all be waiting for that very lock,
    /// and then work given to the pool would never start.
    #[cfg(gpu)]
    OwnThreads,
}

/// Calls `work` with the index and contents of each `len` items. `cells` is the size of the job.
pub fn for_each_chunk<T: Send>(
    items: &mut [T],
    len: usize,
    cells: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    Helpers::Pool.for_each_chunk(items, len, cells, work);
}

impl Helpers {
    #[cfg_attr(
        not(feature = "rayon"),
        expect(unused_variables, reason = "only rayon weighs the job")
    )]
    pub fn for_each_chunk<T: Send>(
        self,
        items: &mut [T],
        len: usize,
        cells: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        #[cfg(feature = "rayon")]
        if cells >= 2 * CELLS_A_THREAD && items.len() > len {
            use rayon::prelude::*;
            return match self {
                Self::Pool => items
                    .par_chunks_mut(len)
                    .enumerate()
                    .for_each(|(index, chunk)| work(index, chunk)),
                #[cfg(gpu)]
                Self::OwnThreads => {
                    on_own_threads(items.chunks_mut(len), cells / CELLS_A_THREAD, &work)
                }
            };
        }
        items.chunks_mut(len).enumerate().for_each(|(index, chunk)| work(index, chunk));
    }
}

/// With fewer cells than this to do, a thread costs more to wake than it saves.
#[cfg(feature = "rayon")]
const CELLS_A_THREAD: usize = 1 << 15;

#[cfg(all(gpu, feature = "rayon"))]
fn on_own_threads<T: Send>(
    chunks: std::slice::ChunksMut<'_, T>,
    threads: usize,
    work: &(impl Fn(usize, &mut [T]) + Sync),
) {
    // This work only moves memory, and a few threads use all the bandwidth that there is.
    let threads = threads.min(rayon::current_num_threads()).min(4);
    let chunks = std::sync::Mutex::new(chunks.enumerate());
    let share = || {
        std::iter::from_fn(|| chunks.lock().ok()?.next())
            .for_each(|(index, chunk)| work(index, chunk))
    };
    std::thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        (1..threads).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, share)));
        share();
    });
}

/// `work` of each number below `count`, in order. `cells` is the size of the job.
pub fn map_range<T: Send>(count: usize, cells: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut results: Vec<Option<T>> = (0..count).map(|_| None).collect();
    for_each_chunk(&mut results, 1, cells, |at, result| result[0] = Some(work(at)));
    results.into_iter().flatten().collect()
}
