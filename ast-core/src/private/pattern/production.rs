//! The pattern of a production, as its `pat::*` function builds it.

use core::marker::PhantomData;
use core::ops::Deref;

use crate::__private::{Custom, Fields, Member, OnNode};
use crate::pattern::{Pattern, through_custom};

/// A pattern for the production `N`.
pub struct OfProduction<N, F>(F, PhantomData<fn(&N)>);

/// `patterns` is a tuple laid out like the production's fields.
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

/// Lets one pattern be used many times.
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

/// Patterns for the fields of an `N`.
#[doc(hidden)]
pub trait Tests<'t, N> {
    const CAPTURES: bool;

    fn test_fields(&self, node: &'t N, rest: &mut impl FnMut() -> bool) -> bool;
    fn clear_fields(&self);
}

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

/// A pattern for a reference to a field, or a tuple of them for a tuple of those.
pub trait FieldPatterns<'t, F, M> {
    const CAPTURES: bool = false;

    #[inline]
    fn test_all(&self, _: F, rest: &mut impl FnMut() -> bool) -> bool {
        rest()
    }

    #[inline]
    fn clear_all(&self) {}
}

/// Stands for metadata, and for the fields of a production that has none.
impl<F> FieldPatterns<'_, F, ()> for () {}

/// The marker of a field that a pattern is tested on.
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

/// A pattern for what a field points to.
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
