//! Finds what two sequences share, in about linear time.

use alloc::vec::Vec;
use core::ops::Range;

/// After a mismatch, this many items are searched for the next match.
pub const WINDOW: usize = 24;

/// The fewest items to skip of two sequences, of these lengths, to reach a pair that matches.
pub fn nearest_match(
    left: usize,
    right: usize,
    mut matches: impl FnMut(usize, usize) -> bool,
) -> Option<(usize, usize)> {
    let totals = 0..WINDOW.min(left + right);
    let mut skips = totals.flat_map(|total| (0..=total).map(move |some| (some, total - some)));
    skips.find(|&(a, b)| a < left && b < right && matches(a, b))
}

/// Adds pairs of matching indices to `pairs`, in order: the common start and end, and between them
/// what is near enough to find.
pub fn push_matches(
    pairs: &mut Vec<(usize, usize)>,
    mut left: Range<usize>,
    mut right: Range<usize>,
    matches: impl Fn(usize, usize) -> bool,
) {
    let is_match = |&(a, b): &(usize, usize)| matches(a, b);
    let start = left.clone().zip(right.clone()).take_while(is_match).count();
    pairs.extend(left.by_ref().take(start).zip(right.start..));
    right.start += start;
    let end = left.clone().rev().zip(right.clone().rev()).take_while(is_match).count();
    let (left_end, right_end) = (left.end - end, right.end - end);

    let (mut a, mut b) = (left.start, right.start);
    while a < left_end && b < right_end {
        if let Some(skip) = nearest_match(left_end - a, right_end - b, |x, y| matches(a + x, b + y))
        {
            (a, b) = (a + skip.0, b + skip.1);
            pairs.push((a, b));
        }
        (a, b) = (a + 1, b + 1);
    }
    pairs.extend((left_end..left.end).zip(right_end..));
}

/// The most of `pairs` whose first items increase, in their order.
pub fn longest_increasing(pairs: &[(usize, usize)]) -> Vec<(usize, usize)> {
    // `ends[n]` is the pair with the lowest first item that ends a run of `n + 1`.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous: Vec<Option<usize>> = Vec::with_capacity(pairs.len());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|end| pairs[*end].0 < pair.0);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) if pairs[*end].0 == pair.0 => {}
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = core::iter::successors(ends.last().copied(), |index| previous[*index]);
    let mut run: Vec<(usize, usize)> = backwards.map(|index| pairs[index]).collect();
    run.reverse();
    run
}
