//! Iterators over a tree. Their stacks are on the heap, so depth costs no call stack.

use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::Tops;
use super::source::{Handle, Reflect, Sink};
use crate::__private::reach::Reach;

/// The productions of a tree in pre-order, from [`Queryable::descendants`](super::Queryable::descendants).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Descendants<'a, R> {
    /// The next node is last.
    pending: Vec<R>,
    tree: PhantomData<&'a ()>,
}

impl<'a, R: Handle<'a>> Descendants<'a, R> {
    pub(super) fn new<Via>(tree: impl Tops<'a, R, Via>) -> Self {
        let mut pending: Vec<R> = tree.handles().collect();
        pending.reverse();
        Descendants { pending, tree: PhantomData }
    }
}

impl<'a, R: Handle<'a>> Sink<'a, R> for Vec<R> {
    #[inline]
    fn node<N: Reflect<'a, R>>(&mut self, node: &'a N) {
        self.push(node.production());
    }
}

impl<'a, R: Handle<'a>> Iterator for Descendants<'a, R> {
    type Item = R;

    #[inline]
    fn next(&mut self) -> Option<R> {
        let node = self.pending.pop()?;
        let first_child = self.pending.len();
        node.fields(&mut self.pending);
        self.pending[first_child..].reverse();
        Some(node)
    }
}

impl<'a, R: Handle<'a>> FusedIterator for Descendants<'a, R> {}

/// The `N`s of a tree in pre-order, from [`Queryable::find_all`](super::Queryable::find_all).
#[must_use = "iterators are lazy"]
pub struct FindAll<'a, R, N> {
    /// Productions still to enter, the next last, each with the choice `N` that holds it, if any.
    pending: Vec<(R, Option<&'a N>)>,
}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> FindAll<'a, R, N> {
    const REACH: &'static Reach = &Reach::of_node(R::GRAPH, N::ID);

    pub(super) fn new<Via>(tree: impl Tops<'a, R, Via>) -> Self {
        let mut pending: Vec<(R, Option<&'a N>)> = tree.tops(N::from_choice).collect();
        pending.reverse();
        FindAll { pending }
    }
}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> Sink<'a, R> for FindAll<'a, R, N> {
    #[inline]
    fn enters(&self, id: usize) -> bool {
        Self::REACH.contains(id)
    }

    #[inline]
    fn node<M: Reflect<'a, R>>(&mut self, node: &'a M) {
        self.pending.push(handle_and_choice(node, N::from_choice));
    }
}

#[inline]
pub(super) fn handle_and_choice<'a, R: Handle<'a>, C>(
    node: &'a impl Reflect<'a, R>,
    pick: impl Fn(R::Choice) -> Option<C>,
) -> (R, Option<C>) {
    let mut picked: Option<C> = None;
    let handle = node.handle(&mut |choice| picked = picked.take().or(pick(choice)));
    (handle, picked)
}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> Iterator for FindAll<'a, R, N> {
    type Item = &'a N;

    #[inline]
    fn next(&mut self) -> Option<&'a N> {
        loop {
            let (node, choice) = self.pending.pop()?;
            let first_child = self.pending.len();
            node.fields(self);
            self.pending[first_child..].reverse();
            if let Some(found) = N::from_handle(node).or(choice) {
                return Some(found);
            }
        }
    }
}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> FusedIterator for FindAll<'a, R, N> {}

impl<R: Clone, N> Clone for FindAll<'_, R, N> {
    fn clone(&self) -> Self {
        FindAll { pending: self.pending.clone() }
    }
}
