//! Iterators over a tree. Their stacks are on the heap, so depth costs no call stack.

use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::query_roots::{AtTop, Tops};
use crate::__private::{AnyRef, Handle, Passed, Reach, Reflect, Sink};

/// The productions of a tree in pre-order, from [`Queryable::descendants`](super::Queryable::descendants).
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Descendants<'a, R> {
    /// The nodes still to yield, as a stack: the next one is last.
    pending: Vec<R>,
    tree: PhantomData<&'a ()>,
}

impl<'a, R: Handle<'a>> Descendants<'a, R> {
    pub(super) fn new<Via>(tree: impl Tops<'a, R, Via>) -> Self {
        let mut pending = Vec::new();
        tree.each_top(&mut |met| {
            if let AtTop::Production(node) = met {
                pending.push(node);
            }
        });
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
    /// The work still to do, as a stack. Each entry has a production to enter, an `N` to yield, or
    /// both. The `N` is a choice that the production stands in, or an item of a type of
    /// `hooks(..)`.
    pending: Vec<(Option<R>, Option<&'a N>)>,
}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> FindAll<'a, R, N> {
    const REACH: &'static Reach = &Reach::of_node(R::GRAPH, N::ID);

    pub(super) fn new<Via>(tree: impl Tops<'a, R, Via>) -> Self {
        let mut pending = Vec::new();
        tree.each_top(&mut |met| match met {
            AtTop::Production(node) => pending.push((Some(node), None)),
            AtTop::Other(other) => {
                pending.extend(N::from_any(other).map(|found| (None, Some(found))))
            }
        });
        pending.reverse();
        FindAll { pending }
    }
}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> Sink<'a, R> for FindAll<'a, R, N> {
    const SEEKS_HOOKS: bool = true;

    #[inline]
    fn enters(&self, id: usize) -> bool {
        Self::REACH.contains(id)
    }

    #[inline]
    fn node<M: Reflect<'a, R>>(&mut self, node: &'a M) {
        let mut found = None;
        // If `N` is a production, `next` tests for it, where it has to branch on the kind anyway. A
        // test here would be a second branch that is hard to predict.
        let production = if N::IS_CHOICE { node.handle(&mut found) } else { node.production() };
        self.pending.push((Some(production), found));
    }

    #[inline]
    fn hooked<T: Reflect<'a, R>>(&mut self, item: &'a T) {
        let mut found = None;
        found.pass(item);
        self.pending.extend(found.map(|found| (None, Some(found))));
    }
}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> Iterator for FindAll<'a, R, N> {
    type Item = &'a N;

    #[inline]
    fn next(&mut self) -> Option<&'a N> {
        loop {
            let (node, mut found) = self.pending.pop()?;
            if let Some(node) = node {
                if !N::IS_CHOICE {
                    found = N::from_any(AnyRef::Production(node));
                }
                let first_child = self.pending.len();
                node.fields(self);
                if self.pending.len() > first_child + 1 {
                    self.pending[first_child..].reverse();
                }
            }
            if found.is_some() {
                return found;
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
