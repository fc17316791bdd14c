//! Patterns without parts: the wildcard, values, and references to nodes.

use core::borrow::Borrow;

use super::Pattern;
use crate::__private::{ContentEq, Custom, Held, Items, Member, OnNode, OnText, OnValue, Sliced};
use crate::Container;

/// The type of [`WILDCARD`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Wildcard;

/// Matches anything.
pub const WILDCARD: Wildcard = Wildcard;

#[diagnostic::do_not_recommend]
impl<'t, T, M> Pattern<'t, T, M> for Wildcard {
    #[inline]
    fn test(&self, _: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        rest()
    }
}

// The next two impls make any value or string a pattern. They do not overlap with the impls for
// this crate's pattern types only because none of those implements `PartialEq` or `AsRef<str>`.
#[diagnostic::do_not_recommend]
impl<'t, P: PartialEq, T: PartialEq<P>, M> Pattern<'t, T, OnValue<M>> for P {
    #[inline]
    fn test(&self, target: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        target == self && rest()
    }
}

#[diagnostic::do_not_recommend]
impl<'t, P: AsRef<str>, T: AsRef<str>> Pattern<'t, T, OnText> for P {
    #[inline]
    fn test(&self, target: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        target.as_ref() == self.as_ref() && rest()
    }
}

#[diagnostic::do_not_recommend]
impl<'t, T, H> Pattern<'t, T, OnNode> for &H
where
    H: Held<Content: Member<T> + ContentEq<OnNode>> + Borrow<H::Content>,
{
    #[inline]
    fn test(&self, target: &'t T, rest: &mut impl FnMut() -> bool) -> bool {
        H::Content::narrow(target, false, |node| node.same(H::borrow(self))) && rest()
    }
}

#[diagnostic::do_not_recommend]
impl<'t, M, C: Container + ContentEq<Items<M>>> Pattern<'t, C, Items<M>> for &C {
    fn test(&self, target: &'t C, rest: &mut impl FnMut() -> bool) -> bool {
        target.same(self) && rest()
    }
}

#[diagnostic::do_not_recommend]
impl<'t, M, P: ContentEq<Sliced<M>>> Pattern<'t, P, Sliced<M>> for &P {
    fn test(&self, target: &'t P, rest: &mut impl FnMut() -> bool) -> bool {
        target.same(self) && rest()
    }
}

/// Makes a pattern for a node also fit a user's container that holds exactly one item, so that
/// `pat::num(1)` matches a `Spanned<Expr>`.
macro_rules! through_custom {
    ([$($generics:tt)*] $pattern:ty) => {
        #[diagnostic::do_not_recommend]
        impl<'t, $($generics)*, C, M, By, Item: 't> Pattern<'t, C, Custom<M, By>> for $pattern
        where
            Custom<M, By>: crate::__private::ItemsOf<C, Item = Item>,
            M: crate::__private::Peel<Item, Target: 't>,
            Self: Pattern<'t, M::Target, M::Marker>,
        {
            const CAPTURES: bool = <Self as Pattern<'t, M::Target, M::Marker>>::CAPTURES;

            #[inline]
            fn test(&self, target: &'t C, rest: &mut impl FnMut() -> bool) -> bool {
                let mut items = <Custom<M, By> as crate::__private::ItemsOf<C>>::items(target);
                match (items.next(), items.next()) {
                    (Some(item), None) => Pattern::<M::Target, M::Marker>::test(self, M::peel(item), rest),
                    _ => false,
                }
            }

            #[inline]
            fn clear(&self) {
                Pattern::<M::Target, M::Marker>::clear(self);
            }
        }
    };
}
pub(crate) use through_custom;

through_custom!([H: Held] &H);
