//! Replaces a node by one of its descendants.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::{iter, mem};

use super::Site;
use crate::__private::Handle;
use crate::Queryable;
use crate::reflect::query_roots::AsHandle;

/// How many of a node's nearest descendants count as likely replacements.
const NEAREST: usize = 4;

/// Implemented by each node of the grammar `G` that a descendant could replace.
#[diagnostic::on_unimplemented(message = "`api(reduce)` needs `Clone` for `{Self}`")]
pub trait Promotes<G>: Sized {
    /// The productions at and under this node, in pre-order.
    fn survey(&self) -> Survey;

    /// A copy of the production at `position` of the survey, if it fits.
    fn copy_of(&self, position: usize) -> Option<Self>;
}

/// `Clone` under another name, for the error that a node without it gets.
#[diagnostic::on_unimplemented(
    message = "`api(reduce)` needs `Clone` for `{Self}`",
    note = "a reduction tries a copy of a descendant in a node's place, and keeps the node in case that fails"
)]
pub trait Copied: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> Copied for T {}

pub fn copy<T: Copied>(node: &T) -> T {
    node.clone()
}

pub type Survey = Vec<Descendant>;

pub struct Descendant {
    /// The position of its parent in the survey. The first entry is its own parent.
    parent: usize,
    /// How many productions are at and under it.
    size: usize,
    /// Whether it can stand in the place of the surveyed node.
    fits: bool,
}

pub fn survey<'a, R: Handle<'a>>(root: R, fits: impl Fn(R) -> bool) -> Survey {
    let (mut all, mut pending, mut children) = (Vec::new(), vec![(root, 0)], Vec::new());
    while let Some((node, parent)) = pending.pop() {
        node.fields(&mut children);
        pending.extend(children.drain(..).rev().map(|child| (child, all.len())));
        all.push(Descendant { parent, size: 1, fits: !all.is_empty() && fits(node) });
    }
    for position in (1..all.len()).rev() {
        let Descendant { parent, size, .. } = all[position];
        all[parent].size += size;
    }
    all
}

/// The production at `position` of the survey of `root`.
pub fn nth<'a, R: Handle<'a>>(root: R, position: usize) -> Option<R> {
    Queryable::<R, AsHandle>::descendants(root).nth(position)
}

/// Replaces the node by a descendant for as long as one passes the test.
pub fn promote<G, N: Promotes<G>>(site: Site<'_, N>) {
    let passes = |position: usize| {
        site.with(|node| node.copy_of(position)).is_some_and(|copy| {
            site.attempt(|node| mem::replace(node, copy), |node, old| *node = old)
        })
    };
    loop {
        let all = site.with(|node| node.survey());
        let candidates = if site.is_stuck() { by_size(&all) } else { likely(&all) };
        if !candidates.into_iter().any(passes) {
            return;
        }
    }
}

fn fitting(all: &[Descendant]) -> impl Iterator<Item = usize> {
    (0..all.len()).filter(|position| all[*position].fits)
}

/// Every descendant that fits, smallest first.
fn by_size(all: &[Descendant]) -> Vec<usize> {
    let mut positions = Vec::from_iter(fitting(all));
    positions.sort_by_key(|position| all[*position].size);
    positions
}

/// A few descendants, of which one most likely passes if any does.
fn likely(all: &[Descendant]) -> Vec<usize> {
    // The smallest passes if nothing under the node matters.
    let smallest = fitting(all).min_by_key(|position| all[*position].size);
    let mut candidates = Vec::new();
    for position in smallest.into_iter().chain(down_the_spine(all)).chain(nearest(all)) {
        if !candidates.contains(&position) {
            candidates.push(position);
        }
    }
    candidates
}

/// On the way down through the largest children, the descendants that keep a half of the tree, three
/// quarters, and so on. A long chain is then searched by bisection, and not link by link.
fn down_the_spine(all: &[Descendant]) -> impl Iterator<Item = usize> {
    let largest_child = |parent: &usize| {
        let end = parent + all[*parent].size;
        let within = |position: usize| (position < end).then_some(position);
        let children =
            iter::successors(within(parent + 1), |child| within(child + all[*child].size));
        children.max_by_key(|child| all[*child].size)
    };
    let root = (!all.is_empty()).then_some(0);
    let spine = Vec::from_iter(iter::successors(root, largest_child).filter(|at| all[*at].fits));
    let losses = iter::successors(Some(all.len() / 2), |loss| (*loss > 1).then_some(loss / 2));
    losses.filter_map(move |loss| {
        let keeping = spine.partition_point(|position| all[*position].size >= all.len() - loss);
        spine[..keeping].last().copied()
    })
}

/// The largest of the descendants that fit and are under no other that does.
fn nearest(all: &[Descendant]) -> Vec<usize> {
    let (mut nearest, mut position) = (Vec::new(), 0);
    while let Some(&Descendant { size, fits, .. }) = all.get(position) {
        nearest.extend(fits.then_some(position));
        position += if fits { size } else { 1 };
    }
    nearest.sort_by_key(|position| Reverse(all[*position].size));
    nearest.truncate(NEAREST);
    nearest
}
