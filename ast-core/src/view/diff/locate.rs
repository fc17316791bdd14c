//! Finds the first place, in pre-order, where two trees print differently.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::__private::{Layout, Show};
use crate::view::parts::{Part, PartEntry, PathStep, fields_of};

pub(super) struct Difference<R> {
    pub path: Vec<PathStep>,
    /// The name of the production that the path ends in.
    pub owner: Option<&'static str>,
    /// `None` where a list is too short, or a map lacks the key.
    pub left: Option<Part<R>>,
    pub right: Option<Part<R>>,
}

/// The two parts that stand at one place in the left and in the right tree, and are still to be
/// compared.
struct Pair<R> {
    /// The length of the path to the parent, and the step from there.
    place: Option<(usize, PathStep)>,
    owner: Option<&'static str>,
    left: Option<Part<R>>,
    right: Option<Part<R>>,
}

type Paired<R> = (PathStep, Option<Part<R>>, Option<Part<R>>);

pub(super) fn first_difference<'a, R: Show<'a>>(
    left: Part<R>,
    right: Part<R>,
    with_meta: bool,
) -> Option<Difference<R>> {
    let mut path = Vec::new();
    let mut pending = vec![Pair { place: None, owner: None, left: Some(left), right: Some(right) }];
    while let Some(Pair { place, mut owner, left, right }) = pending.pop() {
        if let Some((length, step)) = place {
            path.truncate(length);
            path.push(step);
        }
        let pairs = match (left, right) {
            (Some(Part::Value(left)), Some(Part::Value(right))) if left == right => continue,
            (Some(Part::Node(left)), Some(Part::Node(right)))
                if left.node_kind() == right.node_kind() && left.names() == right.names() =>
            {
                owner = Some(left.names().0);
                by_position(fields_of(left, with_meta), fields_of(right, with_meta))
            }
            (Some(Part::Group(Layout::Map, left)), Some(Part::Group(_, right))) => {
                by_key(left, right)
            }
            (Some(Part::Group(one, left)), Some(Part::Group(other, right))) if one == other => {
                by_position(left, right)
            }
            (left, right) => return Some(Difference { path, owner, left, right }),
        };
        pending.extend(pairs.into_iter().rev().map(|(step, left, right)| Pair {
            place: Some((path.len(), step)),
            owner,
            left,
            right,
        }));
    }
    None
}

/// Pairs the entries in order. It stops at the first entry without a partner, because that is a
/// difference and no later one is reported.
fn by_position<R>(left: Vec<PartEntry<R>>, right: Vec<PartEntry<R>>) -> Vec<Paired<R>> {
    let mut pairs = Vec::new();
    let mut others = right.into_iter();
    for PartEntry { step, part } in left {
        let Some(other) = others.next().filter(|other| other.step == step) else {
            pairs.push((step, Some(part), None));
            return pairs;
        };
        pairs.push((step, Some(part), Some(other.part)));
    }
    pairs.extend(others.next().map(|other| (other.step, None, Some(other.part))));
    pairs
}

/// Pairs the entries of two maps by key. The pairs are sorted by the keys' text, so that the
/// message for a `HashMap` is the same in every run.
fn by_key<R>(left: Vec<PartEntry<R>>, right: Vec<PartEntry<R>>) -> Vec<Paired<R>> {
    let mut sides: BTreeMap<PathStep, [Option<Part<R>>; 2]> = BTreeMap::new();
    for (side, entries) in [left, right].into_iter().enumerate() {
        for PartEntry { step, part } in entries {
            sides.entry(step).or_default()[side] = Some(part);
        }
    }
    sides.into_iter().map(|(step, [left, right])| (step, left, right)).collect()
}
