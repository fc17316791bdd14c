//! A place in the tree that is being reduced.
//!
//! The test borrows the whole tree, so no `&mut` to a part can be held while it runs. A site is
//! therefore the way to its part, and goes there from the root each time. What an edit removed waits
//! on the call stack, with its own type, so nothing has to be cast to undo it.

use core::cell::{Cell, RefCell};

use crate::ensure_stack;

/// Tries the edits in and under a `T`.
pub type Reduce<T> = fn(Site<'_, T>);

/// Calls its argument on a `T` somewhere in the tree.
type Reach<'a, T> = &'a dyn Fn(&mut dyn FnMut(&mut T));

pub struct Site<'a, T: ?Sized> {
    reach: Reach<'a, T>,
    round: &'a Round<'a>,
}

impl<T: ?Sized> Clone for Site<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Site<'_, T> {}

/// One pass over the tree.
struct Round<'a> {
    test: &'a dyn Fn() -> bool,
    /// Whether the round before this one changed nothing.
    follows_failure: bool,
    has_changed: Cell<bool>,
}

/// Runs rounds on `tree` until no edit passes `test`. Returns `false` if the tree as given does not.
pub(crate) fn reduce_root<T: ?Sized>(
    tree: &mut T,
    reduce: Reduce<T>,
    test: impl FnMut(&T) -> bool,
) -> bool {
    let (tree, test) = (RefCell::new(tree), RefCell::new(test));
    let test = || test.borrow_mut()(&tree.borrow());
    if !test() {
        return false;
    }
    let mut follows_failure = false;
    loop {
        let round = Round { test: &test, follows_failure, has_changed: Cell::new(false) };
        reduce(Site { reach: &|work| work(&mut tree.borrow_mut()), round: &round });
        if follows_failure && !round.has_changed.get() {
            return true;
        }
        follows_failure = !round.has_changed.get();
    }
}

impl<T: ?Sized> Site<'_, T> {
    pub fn with<R>(self, work: impl FnOnce(&mut T) -> R) -> R {
        let (mut work, mut result) = (Some(work), None);
        (self.reach)(&mut |part| result = work.take().map(|work| work(part)));
        result.expect("a site calls its argument once")
    }

    /// Runs `reduce` on the part that `open` leads to, if there is one.
    pub fn enter<U: ?Sized>(self, reduce: Reduce<U>, open: fn(&mut T) -> Option<&mut U>) {
        self.enter_by(reduce, &open);
    }

    fn enter_by<U: ?Sized>(self, reduce: Reduce<U>, open: &dyn Fn(&mut T) -> Option<&mut U>) {
        // No edit above a site is made while the site is in use, so the part stays there.
        let reach = |work: &mut dyn FnMut(&mut U)| {
            ensure_stack(|| {
                (self.reach)(&mut |outer| {
                    ensure_stack(|| open(outer).into_iter().for_each(&mut *work))
                })
            });
        };
        if self.with(|outer| open(outer).is_some()) {
            ensure_stack(|| reduce(Site { reach: &reach, round: self.round }));
        }
    }

    /// Runs `reduce` on each item that is left.
    pub(crate) fn each_item<I: ?Sized>(
        self,
        length: fn(&mut T) -> usize,
        nth: fn(&mut T, usize) -> Option<&mut I>,
        reduce: Reduce<I>,
    ) {
        for index in 0..self.with(length) {
            self.enter_by(reduce, &|items| nth(items, index));
        }
    }

    /// Whether every likely edit has failed on the tree as it now is, so that only the unlikely ones
    /// are left to try.
    pub(super) fn is_stuck(self) -> bool {
        self.round.follows_failure && !self.round.has_changed.get()
    }

    /// Makes an edit, and keeps it if the test passes. Otherwise, and if the test panics, `undo` is
    /// given what `edit` returned.
    pub(super) fn attempt<Removed>(
        self,
        edit: impl FnOnce(&mut T) -> Removed,
        undo: impl FnOnce(&mut T, Removed),
    ) -> bool {
        let removed = self.with(edit);
        let mut pending = Undo(Some(|| self.with(|part| undo(part, removed))));
        let passes = (self.round.test)();
        if passes {
            pending.0 = None;
            self.round.has_changed.set(true);
        }
        passes
    }
}

struct Undo<F: FnOnce()>(Option<F>);

impl<F: FnOnce()> Drop for Undo<F> {
    fn drop(&mut self) {
        if let Some(undo) = self.0.take() {
            undo();
        }
    }
}
