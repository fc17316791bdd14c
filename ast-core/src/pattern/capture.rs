//! Remembering part of what matched.

use core::cell::Cell;
use core::fmt;

use super::Pattern;
use super::values::through_custom;
use crate::__private::{ContentEq, Custom, Direct, Member};

/// Holds the `T` that stood where `&capture` stands in a pattern. It borrows the tree.
///
/// A `Capture<Var>` in a field of type `Expr` matches only if that expression is a `Var`. If one
/// capture appears twice in a pattern, both places must have equal content.
///
/// ```
/// # use ast_core::{Capture, grammar};
/// # #[grammar] mod calc { pub enum Expr { Sub { left: Expr, right: Expr }, Var(String) } }
/// # use calc::*;
/// let difference: Expr = Sub::new(Var::new("x"), Var::new("x")).into();
/// let var = Capture::<Var>::new();
/// assert!(difference.matches(pat::sub(&var, &var)));
/// assert_eq!(var.get(), Some(&Var::new("x")));
/// ```
pub struct Capture<'t, T>(Cell<Option<&'t T>>);

impl<'t, T> Capture<'t, T> {
    /// An empty capture.
    #[must_use]
    pub const fn new() -> Self {
        Capture(Cell::new(None))
    }

    /// What the last match captured. `None` if the match failed, or took a branch of `either` that
    /// does not have this capture.
    #[inline]
    pub fn get(&self) -> Option<&'t T> {
        self.0.get()
    }
}

impl<T> Default for Capture<'_, T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for Capture<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Capture").field(&self.get()).finish()
    }
}

#[diagnostic::do_not_recommend]
impl<'t, S, T: Member<S> + ContentEq<M>, M: Direct> Pattern<'t, S, M> for &Capture<'t, T> {
    const CAPTURES: bool = true;

    #[inline]
    fn test(&self, target: &'t S, rest: &mut impl FnMut() -> bool) -> bool {
        T::narrow(target, false, |found| {
            let earlier = self.get();
            match earlier {
                Some(earlier) if !earlier.same(found) => return false,
                Some(_) => {}
                None => self.0.set(Some(found)),
            }
            rest() || {
                self.0.set(earlier);
                false
            }
        })
    }

    #[inline]
    fn clear(&self) {
        self.0.set(None);
    }
}

through_custom!([T] &Capture<'t, T>);
