//! Sorting where speed matters little.

use std::cmp::Ordering;

/// A stable sort. The standard one adds several KB to the web's download for each place that calls it, and this does so once.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut from = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        // Go around one cycle of the order, and mark each place as done.
        let mut at = start;
        loop {
            let next = std::mem::replace(&mut from[at], at);
            if next == start {
                break;
            }
            items.swap(at, next);
            at = next;
        }
    }
}

fn order(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

#[test]
fn it_sorts_as_the_standard_one_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for len in 0..200 {
        let mut ours: Vec<(u8, usize)> = (0..len).map(|at| (rng.u8(..20), at)).collect();
        let mut standard = ours.clone();
        sort_by(&mut ours, |a, b| a.0.cmp(&b.0));
        standard.sort_by_key(|pair| pair.0);
        assert_eq!(ours, standard);
    }
}
