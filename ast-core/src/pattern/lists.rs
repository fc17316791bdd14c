//! Patterns for options and lists.

use super::{Pattern, would_match};
use crate::__private::{ItemsOf, OfItems, Peel};

/// A pattern for one item of a container whose marker is `M`. It looks through pointers, so a
/// pattern for `Expr` fits an item of a `Vec<Box<Expr>>`.
#[diagnostic::on_unimplemented(message = "this pattern can never match an item of type `{T}`")]
pub trait ItemPattern<'t, T, M> {
    const CAPTURES: bool;
    const IS_GAP: bool;

    fn test_item(&self, item: &'t T, rest: &mut impl FnMut() -> bool) -> bool;
    fn would_match_item(&self, item: &'t T) -> bool;
    fn clear_item(&self);
}

impl<'t, T, M, P> ItemPattern<'t, T, M> for P
where
    M: OfItems<Item: Peel<T, Target: 't>>,
    P: Pattern<'t, <M::Item as Peel<T>>::Target, <M::Item as Peel<T>>::Marker>,
{
    const CAPTURES: bool = P::CAPTURES;
    const IS_GAP: bool = P::IS_GAP;

    #[inline]
    fn test_item(&self, item: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        self.test(M::Item::peel(item), rest)
    }

    #[inline]
    fn would_match_item(&self, item: &'t T) -> bool {
        would_match(self, M::Item::peel(item))
    }

    #[inline]
    fn clear_item(&self) {
        self.clear();
    }
}

#[derive(Clone, Copy)]
pub struct Present<P>(P);

/// Matches `Some` of what `pattern` matches.
pub fn some<P>(pattern: P) -> Present<P> {
    Present(pattern)
}

#[diagnostic::do_not_recommend]
impl<'t, T, M, P: ItemPattern<'t, T, M>> Pattern<'t, Option<T>, M> for Present<P> {
    const CAPTURES: bool = P::CAPTURES;

    #[inline]
    fn test(&self, target: &'t Option<T>, rest: &mut impl FnMut() -> bool) -> bool {
        target.as_ref().is_some_and(|item| self.0.test_item(item, rest))
    }

    #[inline]
    fn clear(&self) {
        self.0.clear_item();
    }
}

#[derive(Clone, Copy)]
pub struct Absent;

/// Matches `None`.
#[must_use]
pub fn none() -> Absent {
    Absent
}

#[diagnostic::do_not_recommend]
impl<'t, T, M> Pattern<'t, Option<T>, M> for Absent {
    #[inline]
    fn test(&self, target: &'t Option<T>, rest: &mut impl FnMut() -> bool) -> bool {
        target.is_none() && rest()
    }
}

#[derive(Clone, Copy)]
pub struct Each<P>(P);

/// Matches a container whose every item matches `pattern`.
///
/// A capture inside stays as it was. If an earlier part of the enclosing pattern has filled it, it
/// matches only equal content.
pub fn each<P>(pattern: P) -> Each<P> {
    Each(pattern)
}

#[diagnostic::do_not_recommend]
impl<'t, C, M: ItemsOf<C, Item: 't>, P: ItemPattern<'t, M::Item, M>> Pattern<'t, C, M> for Each<P> {
    #[inline]
    fn test(&self, target: &'t C, rest: &mut impl FnMut() -> bool) -> bool {
        M::items(target).all(|item| self.0.would_match_item(item)) && rest()
    }

    fn clear(&self) {
        self.0.clear_item();
    }
}

/// Matches a container with some item that matches `pattern`: `list((GAP, pattern, GAP))`.
pub fn contains<P>(pattern: P) -> List<<(Gap, P, Gap) as Nest>::Nested> {
    list((GAP, pattern, GAP))
}

/// The type of [`GAP`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Gap;

/// In a [`list`], any number of items, as few as possible. Elsewhere it is a wildcard.
pub const GAP: Gap = Gap;

// `ItemPattern` has a blanket impl for every `Pattern`, and a separate impl for `Gap` would overlap
// with it. So a gap is a `Pattern` too, and sets `IS_GAP`.
#[diagnostic::do_not_recommend]
impl<'t, T, M> Pattern<'t, T, M> for Gap {
    const IS_GAP: bool = true;

    fn test(&self, _: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        rest()
    }
}

#[derive(Clone, Copy)]
pub struct List<S>(S);

/// Matches the items of a container against a tuple of up to twelve patterns and [`GAP`]s:
/// `list(())`, `list((only,))`, `list((first, GAP, last))`.
pub fn list<T: Nest>(patterns: T) -> List<T::Nested> {
    List(patterns.nest())
}

#[diagnostic::do_not_recommend]
impl<'t, C, M: ItemsOf<C, Item: 't>, S: Sequence<'t, M::Item, M>> Pattern<'t, C, M> for List<S> {
    const CAPTURES: bool = S::CAPTURES;

    #[inline]
    fn test(&self, target: &'t C, rest: &mut impl FnMut() -> bool) -> bool {
        if S::CAPTURES {
            self.0.test_items::<true>(M::items(target), rest) == Outcome::Matched
        } else {
            self.0.test_items::<false>(M::items(target), &mut || true) == Outcome::Matched && rest()
        }
    }

    fn clear(&self) {
        self.0.clear_items();
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Matched,
    Failed,
    /// A gap tried every width, and the patterns after it never matched. Widening an earlier gap
    /// would only leave them fewer items, so the search stops, which keeps it linear. It is not
    /// used if the list has captures, since an earlier pattern could then capture something else.
    Exhausted,
}

/// The patterns of a `list`, nested as `(first, (second, ()))`.
pub trait Sequence<'t, T: 't, M> {
    const CAPTURES: bool;
    /// How many items the sequence matches; `None` if it has a gap.
    const LENGTH: Option<usize>;

    /// Matches all of `items`, and then calls `rest`. `RETRY` is set if the list has captures, and
    /// turns [`Outcome::Exhausted`] off.
    fn test_items<const RETRY: bool>(
        &self,
        items: impl Iterator<Item = &'t T> + Clone,
        rest: &mut impl FnMut() -> bool,
    ) -> Outcome;

    fn clear_items(&self);
}

impl<'t, T: 't, M> Sequence<'t, T, M> for () {
    const CAPTURES: bool = false;
    const LENGTH: Option<usize> = Some(0);

    #[inline]
    fn test_items<const RETRY: bool>(
        &self,
        mut items: impl Iterator<Item = &'t T> + Clone,
        rest: &mut impl FnMut() -> bool,
    ) -> Outcome {
        if items.next().is_none() && rest() { Outcome::Matched } else { Outcome::Failed }
    }

    fn clear_items(&self) {}
}

impl<'t, T: 't, M, H: ItemPattern<'t, T, M>, S: Sequence<'t, T, M>> Sequence<'t, T, M> for (H, S) {
    const CAPTURES: bool = H::CAPTURES || S::CAPTURES;
    const LENGTH: Option<usize> = match S::LENGTH {
        Some(length) if !H::IS_GAP => Some(length + 1),
        _ => None,
    };

    #[inline]
    fn test_items<const RETRY: bool>(
        &self,
        mut items: impl Iterator<Item = &'t T> + Clone,
        rest: &mut impl FnMut() -> bool,
    ) -> Outcome {
        if !H::IS_GAP {
            let mut outcome = Outcome::Failed;
            if let Some(item) = items.next() {
                self.0.test_item(item, &mut || {
                    outcome = self.1.test_items::<RETRY>(items.clone(), rest);
                    outcome == Outcome::Matched
                });
            }
            return outcome;
        }
        if S::LENGTH == Some(0) {
            return if rest() { Outcome::Matched } else { Outcome::Failed };
        }
        let give_up = if RETRY { Outcome::Failed } else { Outcome::Exhausted };
        if let Some(length) = S::LENGTH {
            // No gap follows, so this one has to take all but the last `length` items. On a slice,
            // `count` and `nth` take constant time.
            let Some(width) = items.clone().count().checked_sub(length) else {
                return give_up;
            };
            if let Some(last) = width.checked_sub(1) {
                items.nth(last);
            }
            return match self.1.test_items::<RETRY>(items, rest) {
                Outcome::Failed => give_up,
                outcome => outcome,
            };
        }
        loop {
            match self.1.test_items::<RETRY>(items.clone(), rest) {
                Outcome::Failed if items.next().is_some() => {}
                Outcome::Failed => return give_up,
                outcome => return outcome,
            }
        }
    }

    fn clear_items(&self) {
        self.0.clear_item();
        self.1.clear_items();
    }
}

/// Turns `(a, b)` into `(a, (b, ()))`, so that [`Sequence`] needs only two impls.
#[diagnostic::on_unimplemented(
    message = "`list` takes a tuple of up to twelve patterns",
    note = "a tuple of one needs its comma: `list((only,))`"
)]
pub trait Nest {
    type Nested;

    fn nest(self) -> Self::Nested;
}

impl Nest for () {
    type Nested = ();

    fn nest(self) {}
}

macro_rules! nested {
    () => { () };
    ($first:tt $($others:tt)*) => { ($first, nested!($($others)*)) };
}

macro_rules! nest {
    ($($index:tt $pattern:ident $element:ident $marker:ident)*) => {
        impl<$($pattern),*> Nest for ($($pattern,)*) {
            type Nested = nested!($($pattern)*);

            #[inline]
            #[allow(non_snake_case, reason = "the type parameters name the locals")]
            fn nest(self) -> Self::Nested {
                let ($($pattern,)*) = self;
                nested!($($pattern)*)
            }
        }
    };
}
crate::__private::for_each_tuple!(nest);
