//! Patterns made of other patterns, or of a predicate.

use core::marker::PhantomData;

use super::{Pattern, would_match};
use crate::__private::{Member, Peel};

#[derive(Clone, Copy)]
pub struct EitherMatches<A, B>(A, B);

/// Matches what `first` or `second` matches. If `first` matches but a later part of the enclosing
/// pattern then fails, `second` is tried too.
pub fn either<A, B>(first: A, second: B) -> EitherMatches<A, B> {
    EitherMatches(first, second)
}

#[diagnostic::do_not_recommend]
impl<'t, T, M, A: Pattern<'t, T, M>, B: Pattern<'t, T, M>> Pattern<'t, T, M>
    for EitherMatches<A, B>
{
    const CAPTURES: bool = A::CAPTURES || B::CAPTURES;

    #[inline]
    fn test(&self, target: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        if A::CAPTURES || B::CAPTURES {
            self.0.test(target, rest) || self.1.test(target, rest)
        } else {
            (would_match(&self.0, target) || would_match(&self.1, target)) && rest()
        }
    }

    #[inline]
    fn clear(&self) {
        self.0.clear();
        self.1.clear();
    }
}

#[derive(Clone, Copy)]
pub struct BothMatch<A, B>(A, B);

/// Matches what both match. `both(&capture, pattern)` captures what `pattern` matches.
pub fn both<A, B>(first: A, second: B) -> BothMatch<A, B> {
    BothMatch(first, second)
}

#[diagnostic::do_not_recommend]
impl<'t, T, M, A: Pattern<'t, T, M>, B: Pattern<'t, T, M>> Pattern<'t, T, M> for BothMatch<A, B> {
    const CAPTURES: bool = A::CAPTURES || B::CAPTURES;

    #[inline]
    fn test(&self, target: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        self.0.test(target, &mut || self.1.test(target, rest))
    }

    #[inline]
    fn clear(&self) {
        self.0.clear();
        self.1.clear();
    }
}

#[derive(Clone, Copy)]
pub struct Not<P>(P);

/// Matches what `pattern` does not.
///
/// A capture inside stays as it was. If an earlier part of the enclosing pattern has filled it, it
/// matches only equal content: `pat::sub(&x, not(&x))` finds a difference of two unequal operands.
pub fn not<P>(pattern: P) -> Not<P> {
    Not(pattern)
}

#[diagnostic::do_not_recommend]
impl<'t, T, M, P: Pattern<'t, T, M>> Pattern<'t, T, M> for Not<P> {
    #[inline]
    fn test(&self, target: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        !would_match(&self.0, target) && rest()
    }

    #[inline]
    fn clear(&self) {
        self.0.clear();
    }
}

pub struct When<T, F>(F, PhantomData<fn(&T)>);

impl<T, F: Clone> Clone for When<T, F> {
    fn clone(&self) -> Self {
        When(self.0.clone(), PhantomData)
    }
}

impl<T, F: Copy> Copy for When<T, F> {}

/// Matches a `T` that satisfies `predicate`. Name the type: `when(|n: &i64| *n > 0)`, or
/// `when(|var: &Var| ..)` in a field of a choice.
pub fn when<T, F: Fn(&T) -> bool>(predicate: F) -> When<T, F> {
    When(predicate, PhantomData)
}

#[diagnostic::do_not_recommend]
impl<'t, S, M, T: Member<S>, F: Fn(&T) -> bool> Pattern<'t, S, M> for When<T, F> {
    #[inline]
    fn test(&self, target: &'t S, rest: &mut impl FnMut() -> bool) -> bool {
        T::narrow(target, false, &self.0) && rest()
    }
}

/// Tests each element from within the `rest` of the one before, so that a later failure can make an
/// earlier pattern try another way to match.
macro_rules! in_sequence {
    ($patterns:ident, $target:ident, $rest:ident,) => { $rest() };
    ($patterns:ident, $target:ident, $rest:ident, $index:tt $marker:ident $($others:tt)*) => {
        $patterns.$index.test($marker::peel(&$target.$index), &mut || {
            in_sequence!($patterns, $target, $rest, $($others)*)
        })
    };
}

macro_rules! tuple_pattern {
    ($($index:tt $pattern:ident $element:ident $marker:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<'t, $($pattern, $element, $marker),*> Pattern<'t, ($($element,)*), ($($marker,)*)> for ($($pattern,)*)
        where
            $($marker: Peel<$element, Target: 't>, $pattern: Pattern<'t, $marker::Target, $marker::Marker>,)*
        {
            const CAPTURES: bool = $($pattern::CAPTURES)||*;

            #[inline]
            fn test(&self, target: &'t ($($element,)*), rest: &mut impl FnMut() -> bool) -> bool {
                in_sequence!(self, target, rest, $($index $marker)*)
            }

            #[inline]
            fn clear(&self) {
                $(self.$index.clear();)*
            }
        }
    };
}
crate::__private::for_each_tuple!(tuple_pattern);
