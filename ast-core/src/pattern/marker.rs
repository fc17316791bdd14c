//! Types that describe a field to `Pattern` and `ContentEq`.
//!
//! One impl for all values and one for all node references would overlap. The macro knows which
//! is which, and says so with a marker that mirrors the field's type.

use core::ops::Deref;

pub struct OnNode;
pub struct OnValue;
/// A string of any owner.
pub struct OnText;
/// A standard container of `M`.
pub struct Items<M>(M);
/// A user's container of `M`. If it holds exactly one item, node patterns see through it.
pub struct Custom<M>(M);
/// A pointer to `M`. Patterns never meet it: whatever holds the pointer [peels](Peel) it first.
pub struct Boxed<M>(M);

/// A marker whose patterns apply to the target itself.
pub trait Direct {}

impl Direct for OnNode {}
impl Direct for OnValue {}
impl Direct for OnText {}
impl<M> Direct for Items<M> {}

/// The marker of a container, and that of its items.
#[diagnostic::on_unimplemented(
    message = "this pattern needs a list or an option, and the field is neither"
)]
pub trait OfItems {
    type Item;
}

impl OfItems for OnValue {
    type Item = OnValue;
}

impl<M> OfItems for Items<M> {
    type Item = M;
}

impl<M> OfItems for Custom<M> {
    type Item = M;
}

/// Looks through the pointers that a marker starts with.
pub trait Peel<S> {
    type Target;
    type Marker;

    fn peel(source: &S) -> &Self::Target;
}

impl<S: Deref<Target: Sized>, M: Peel<S::Target>> Peel<S> for Boxed<M> {
    type Target = M::Target;
    type Marker = M::Marker;

    #[inline]
    fn peel(source: &S) -> &M::Target {
        M::peel(source)
    }
}

macro_rules! unpeeled {
    ([$($parameter:ident)*] $marker:ty) => {
        impl<S, $($parameter),*> Peel<S> for $marker {
            type Target = S;
            type Marker = Self;

            #[inline]
            fn peel(source: &S) -> &S {
                source
            }
        }
    };
}

unpeeled!([] OnNode);
unpeeled!([] OnValue);
unpeeled!([] OnText);
unpeeled!([M] Items<M>);
unpeeled!([M] Custom<M>);

macro_rules! tuple_marker {
    ($($index:tt $pattern:ident $element:ident $marker:ident)*) => {
        impl<$($marker),*> Direct for ($($marker,)*) {}
        unpeeled!([$($marker)*] ($($marker,)*));
    };
}
super::for_each_tuple!(tuple_marker);
