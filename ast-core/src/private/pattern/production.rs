//! The pattern of a production, as its `pat::*` function builds it.

use core::marker::PhantomData;
use core::ops::Deref;

use crate::__private::{Custom, Fields, Member, OnNode};
use crate::pattern::{Pattern, through_custom};

/// A pattern for the production `N`. `F` holds the patterns for its fields.
pub struct OfProduction<N, F>(F, PhantomData<fn(&N)>);

/// Builds the pattern for `N`. `patterns` has one element for each field, nested as the tuple of
/// `Fields` is, with `()` for metadata.
#[inline]
pub fn production<
    't,
    N: Fields<'t, F, Categories>,
    F,
    Categories,
    P: FieldPatterns<'t, F, M>,
    M,
>(
    patterns: P,
) -> OfProduction<N, Fitted<P, F, Categories, M>> {
    OfProduction(Fitted(patterns, PhantomData), PhantomData)
}

impl<'t, S, N: Member<S> + 't, F: Tests<'t, N>> Pattern<'t, S, OnNode> for OfProduction<N, F> {
    const CAPTURES: bool = F::CAPTURES;

    #[inline]
    fn test(&self, target: &'t S, rest: &mut impl FnMut() -> bool) -> bool {
        N::narrow(target, false, |node| self.0.test_fields(node, rest))
    }

    #[inline]
    fn clear(&self) {
        self.0.clear_fields();
    }
}

through_custom!([N, F] OfProduction<N, F>);

/// A reference to the pattern is a pattern too, so that one pattern can be used many times.
#[diagnostic::do_not_recommend]
impl<'t, S, M, N, F> Pattern<'t, S, M> for &OfProduction<N, F>
where
    OfProduction<N, F>: Pattern<'t, S, M>,
{
    const CAPTURES: bool = <OfProduction<N, F> as Pattern<'t, S, M>>::CAPTURES;

    #[inline]
    fn test(&self, target: &'t S, rest: &mut impl FnMut() -> bool) -> bool {
        (**self).test(target, rest)
    }

    #[inline]
    fn clear(&self) {
        (**self).clear();
    }
}

/// The patterns for all the fields of an `N`. A `pat::*` function returns an `impl Tests`, which
/// keeps the fields' types out of its signature.
#[doc(hidden)]
pub trait Tests<'t, N> {
    const CAPTURES: bool;

    fn test_fields(&self, node: &'t N, rest: &mut impl FnMut() -> bool) -> bool;
    fn clear_fields(&self);
}

/// The tuple of patterns `P`, with the types that were inferred when it was checked against a
/// production's fields.
pub struct Fitted<P, F, Categories, M>(P, PhantomData<fn(F, Categories, M)>);

impl<'t, N, P, F, Categories, M> Tests<'t, N> for Fitted<P, F, Categories, M>
where
    N: Fields<'t, F, Categories>,
    P: FieldPatterns<'t, F, M>,
{
    const CAPTURES: bool = P::CAPTURES;

    #[inline]
    fn test_fields(&self, node: &'t N, rest: &mut impl FnMut() -> bool) -> bool {
        self.0.test_all(node.fields(), rest)
    }

    #[inline]
    fn clear_fields(&self) {
        self.0.clear_all();
    }
}

/// Tests a tuple of patterns against the tuple of fields `F`, element by element. The innermost
/// impls test one pattern against one field. `M` mirrors the tuple with the fields' markers.
pub trait FieldPatterns<'t, F, M> {
    const CAPTURES: bool = false;

    #[inline]
    fn test_all(&self, _: F, rest: &mut impl FnMut() -> bool) -> bool {
        rest()
    }

    #[inline]
    fn clear_all(&self) {}
}

/// `()` matches anything. It is passed for a field of metadata, and for a production without
/// fields.
impl<F> FieldPatterns<'_, F, ()> for () {}

/// Wraps the marker `M` of a single field, so that the impl for one pattern does not overlap with
/// those for tuples.
pub struct Tested<M>(M);

impl<'t, T, M, P: Pattern<'t, T, M>> FieldPatterns<'t, &'t T, Tested<M>> for P {
    const CAPTURES: bool = P::CAPTURES;

    #[inline]
    fn test_all(&self, field: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        self.test(field, rest)
    }

    #[inline]
    fn clear_all(&self) {
        self.clear();
    }
}

/// Tests the pattern `P` on what a field points to, so that a `Box<Expr>` field takes a pattern for
/// `Expr`.
pub struct Pointed<P>(pub P);

impl<'t, T: Deref<Target: 't>, M, P> FieldPatterns<'t, &'t T, Pointed<M>> for Pointed<P>
where
    P: FieldPatterns<'t, &'t T::Target, M>,
{
    const CAPTURES: bool = P::CAPTURES;

    #[inline]
    fn test_all(&self, field: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        self.0.test_all(field, rest)
    }

    #[inline]
    fn clear_all(&self) {
        self.0.clear_all();
    }
}

/// Tests each field from within the `rest` of the one before, so that a later failure can make an
/// earlier pattern try another way to match.
macro_rules! in_sequence {
    ($patterns:ident, $fields:ident, $rest:ident,) => { $rest() };
    ($patterns:ident, $fields:ident, $rest:ident, $index:tt $($others:tt)*) => {
        $patterns.$index.test_all($fields.$index, &mut || in_sequence!($patterns, $fields, $rest, $($others)*))
    };
}

macro_rules! arguments {
    ($($index:tt $pattern:ident $field:ident $marker:ident)*) => {
        impl<'t, $($pattern: FieldPatterns<'t, $field, $marker>, $field: Copy, $marker),*>
            FieldPatterns<'t, ($($field,)*), ($($marker,)*)> for ($($pattern,)*)
        {
            const CAPTURES: bool = $($pattern::CAPTURES)||*;

            #[inline]
            fn test_all(&self, fields: ($($field,)*), rest: &mut impl FnMut() -> bool) -> bool {
                in_sequence!(self, fields, rest, $($index)*)
            }

            #[inline]
            fn clear_all(&self) {
                $(self.$index.clear_all();)*
            }
        }
    };
}
crate::__private::for_each_tuple!(arguments);
