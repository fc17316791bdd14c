//! The pattern of a production, as its `pat::*` function builds it.

use core::marker::PhantomData;

use super::Pattern;
use super::leaves::through_custom;
use super::marker::{Custom, OnNode};
use crate::Container;
use crate::node::Member;

/// A pattern for the production `N`.
pub struct Shape<N, F>(F, PhantomData<fn(&N)>);

/// `project` picks the fields, in pairs nested like `arguments`.
#[inline]
pub fn shape<'t, N: 't, P: Fn(&'t N) -> A::Targets, A: Arguments>(
    arguments: A,
    project: P,
) -> Shape<N, Projected<A, P>> {
    Shape(Projected(arguments, project), PhantomData)
}

/// `shape` for few fields, with their targets in a flat tuple. The opaque result spares the user's
/// compiler from proving, for each production, that the nested pairs are `Fields`.
macro_rules! flat_shapes {
    ($($name:ident($($field:ident $pattern:ident $target:ident $marker:ident),*);)*) => {$(
        #[inline]
        pub fn $name<'t, N: 't, $($pattern: Pattern<'t, $target, $marker>, $target: 't, $marker,)*>(
            $($field: $pattern,)*
            project: impl Fn(&'t N) -> ($(&'t $target,)*),
        ) -> Shape<N, impl Fields<'t, N>> {
            shape(chained!($(argument::<$target, $marker, $pattern>($field)),*), move |node: &'t N| {
                let ($($field,)*) = project(node);
                chained!($($field),*)
            })
        }
    )*};
}

macro_rules! chained {
    ($last:expr) => { $last };
    ($first:expr, $($rest:expr),*) => { ($first, chained!($($rest),*)) };
}

/// The macro uses these for up to six fields.
pub mod flat {
    use super::{Fields, Pattern, Shape, argument, shape};

    flat_shapes! {
        shape_1(a P0 T0 M0);
        shape_2(a P0 T0 M0, b P1 T1 M1);
        shape_3(a P0 T0 M0, b P1 T1 M1, c P2 T2 M2);
        shape_4(a P0 T0 M0, b P1 T1 M1, c P2 T2 M2, d P3 T3 M3);
        shape_5(a P0 T0 M0, b P1 T1 M1, c P2 T2 M2, d P3 T3 M3, e P4 T4 M4);
        shape_6(a P0 T0 M0, b P1 T1 M1, c P2 T2 M2, d P3 T3 M3, e P4 T4 M4, f P5 T5 M5);
    }
}

impl<'t, S, N: Member<S> + 't, F: Fields<'t, N>> Pattern<'t, S, OnNode> for Shape<N, F> {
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

through_custom!([N, F] Shape<N, F>);

/// Lets one pattern be used many times.
#[diagnostic::do_not_recommend]
impl<'t, S, M, N, F> Pattern<'t, S, M> for &Shape<N, F>
where
    Shape<N, F>: Pattern<'t, S, M>,
{
    const CAPTURES: bool = <Shape<N, F>>::CAPTURES;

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
pub trait Fields<'t, N> {
    const CAPTURES: bool;

    fn test_fields(&self, node: &'t N, rest: &mut impl FnMut() -> bool) -> bool;
    fn clear_fields(&self);
}

pub struct Projected<A, P>(A, P);

impl<'t, N: 't, A: Arguments, P: Fn(&'t N) -> A::Targets> Fields<'t, N> for Projected<A, P> {
    const CAPTURES: bool = A::CAPTURES;

    #[inline]
    fn test_fields(&self, node: &'t N, rest: &mut impl FnMut() -> bool) -> bool {
        self.0.test_all((self.1)(node), rest)
    }

    #[inline]
    fn clear_fields(&self) {
        self.0.clear_all();
    }
}

pub trait Arguments {
    type Targets: Copy;
    const CAPTURES: bool;

    fn test_all(&self, targets: Self::Targets, rest: &mut impl FnMut() -> bool) -> bool;
    fn clear_all(&self);
}

impl Arguments for () {
    type Targets = ();
    const CAPTURES: bool = false;

    #[inline]
    fn test_all(&self, (): (), rest: &mut impl FnMut() -> bool) -> bool {
        rest()
    }

    #[inline]
    fn clear_all(&self) {}
}

impl<A: Arguments, B: Arguments> Arguments for (A, B) {
    type Targets = (A::Targets, B::Targets);
    const CAPTURES: bool = A::CAPTURES || B::CAPTURES;

    #[inline]
    fn test_all(&self, (first, second): Self::Targets, rest: &mut impl FnMut() -> bool) -> bool {
        self.0.test_all(first, &mut || self.1.test_all(second, rest))
    }

    #[inline]
    fn clear_all(&self) {
        self.0.clear_all();
        self.1.clear_all();
    }
}

pub struct Argument<'t, P, T, M>(P, PhantomData<(&'t T, M)>);

#[inline]
pub fn argument<'t, T, M, P: Pattern<'t, T, M>>(pattern: P) -> Argument<'t, P, T, M> {
    Argument(pattern, PhantomData)
}

impl<'t, T, M, P: Pattern<'t, T, M>> Arguments for Argument<'t, P, T, M> {
    type Targets = &'t T;
    const CAPTURES: bool = P::CAPTURES;

    #[inline]
    fn test_all(&self, target: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        self.0.test(target, rest)
    }

    #[inline]
    fn clear_all(&self) {
        self.0.clear();
    }
}
