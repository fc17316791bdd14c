//! Where a transform may start, and what it then returns.
//!
//! Generated code handles the fields of a grammar. These impls do the same for a container that a
//! user hands to `transform`, which may be no field's type. Marker types keep them apart.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::arity::{Arity, Both, Many, One, Optional, Pack};
use super::step::{Argument, Boxed, Holder, Out, Resolved, Unboxed, argument};
use crate::__private::roots::{Inside, Itself};
use crate::raw::{ListEdit, Shell};
use crate::{Container, Splice, Subtree};

/// Runs all the hooks of an `N`.
pub trait RunHooks<N: Resolved<T>, T, E>: FnMut(Argument<N, T>) -> Result<Out<N, T>, E> {}

impl<N: Resolved<T>, T, E, F: FnMut(Argument<N, T>) -> Result<Out<N, T>, E>> RunHooks<N, T, E>
    for F
{
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be transformed",
    note = "`transform` takes a node, or a container that can hold whatever the node's hooks return",
    note = "`#[grammar(api(..))]` has to include `transform` or `try_transform`"
)]
pub trait Start<T, Via>: Sized {
    type Root: Resolved<T>;
    type Output;

    fn start<E>(self, walk: &mut impl RunHooks<Self::Root, T, E>) -> Result<Self::Output, E>;
}

impl<N: Resolved<T>, T> Start<T, Itself> for N {
    type Root = N;
    type Output = Out<N, T>;

    #[inline]
    fn start<E>(self, walk: &mut impl RunHooks<N, T, E>) -> Result<Out<N, T>, E> {
        walk(argument::<N, Itself, T>(self))
    }
}

impl<H: Holder<Boxed, Node: Resolved<T, Passing = Boxed>>, T> Start<T, Boxed> for H {
    type Root = H::Node;
    type Output = Out<H::Node, T>;

    #[inline]
    fn start<E>(self, walk: &mut impl RunHooks<H::Node, T, E>) -> Result<Self::Output, E> {
        walk(self.boxed())
    }
}

impl<C: Container + Refill<N, Via>, N: Stays, Via> Start<N, Inside<Via>> for C {
    type Root = N;
    type Output = C;

    #[inline]
    fn start<E>(self, walk: &mut impl RunHooks<N, N, E>) -> Result<C, E> {
        self.refill(walk)
    }
}

pub struct Packed<Via>(Via);

/// A node that is replaced by its own type, and so can stay in a container.
pub trait Stays: Resolved<Self, Passing = Unboxed> {}
impl<N: Resolved<N, Passing = Unboxed>> Stays for N {}

pub trait Several {}
impl Several for Many {}
impl Several for Both {}

pub trait NotOne {}
impl NotOne for Optional {}
impl NotOne for Many {}
impl NotOne for Both {}

/// A node in a container, boxed or not.
trait Element<N>: Sized {
    /// The node, and what turns each of its results into an element again.
    fn open(self) -> (N, impl FnMut(N) -> Self);
}

impl<N: Stays> Element<N> for N {
    fn open(self) -> (N, impl FnMut(N) -> N) {
        (self, |node| node)
    }
}

fn results<H: Element<N>, N: Stays, E>(
    holder: H,
    walk: &mut impl RunHooks<N, N, E>,
) -> Result<Splice<Option<H>>, E> {
    let (node, rebuild) = holder.open();
    Ok(Both::map(N::Arity::widen(walk(node)?), rebuild))
}

/// A type that can hold whatever the hooks of its nodes return.
pub trait Refill<N: Stays, Via>: Sized {
    fn refill<E>(self, walk: &mut impl RunHooks<N, N, E>) -> Result<Self, E>;
}

impl<N: Stays<Arity = One>> Refill<N, Itself> for N {
    #[inline]
    fn refill<E>(self, walk: &mut impl RunHooks<N, N, E>) -> Result<N, E> {
        walk(self)
    }
}

impl<C: Container<Item: Refill<N, Via>>, N: Stays, Via> Refill<N, Inside<Via>> for C {
    #[inline]
    fn refill<E>(self, walk: &mut impl RunHooks<N, N, E>) -> Result<C, E> {
        self.try_map_items(|item| item.refill(walk))
    }
}

/// The impls are spelt out for each holder, since rustc cannot infer `N` through a bound here.
macro_rules! slots_of {
    ($holder:ty, $via:ty) => {
        impl<N: Stays<Arity = Optional>> Refill<N, (Optional, $via)> for Option<$holder> {
            fn refill<E>(self, walk: &mut impl RunHooks<N, N, E>) -> Result<Self, E> {
                let Some(holder) = self else { return Ok(None) };
                let (node, rebuild) = Element::<N>::open(holder);
                Ok(walk(node)?.map(rebuild))
            }
        }

        impl<N: Stays<Arity: NotOne>> Refill<N, (Many, $via)> for Vec<$holder> {
            fn refill<E>(self, walk: &mut impl RunHooks<N, N, E>) -> Result<Self, E> {
                let mut edit = ListEdit::new(self);
                while let Some(holder) = edit.take() {
                    let present =
                        |one: Option<$holder>| one.map_or_else(Splice::empty, Splice::one);
                    edit.splice(Many::bind(results::<_, N, E>(holder, walk)?, present));
                }
                Ok(edit.finish())
            }
        }

        impl<N: Stays<Arity: Several>> Refill<N, (Both, $via)> for Vec<Option<$holder>> {
            fn refill<E>(self, walk: &mut impl RunHooks<N, N, E>) -> Result<Self, E> {
                let mut edit = ListEdit::new(self);
                while let Some(place) = edit.take() {
                    match place {
                        Some(holder) => edit.splice(results::<_, N, E>(holder, walk)?),
                        None => edit.push(None),
                    }
                }
                Ok(edit.finish())
            }
        }

        impl<N: Stays<Arity: Several> + Pack> Start<N, Packed<(Optional, $via)>>
            for Option<$holder>
        {
            type Root = N;
            type Output = Self;

            fn start<E>(self, walk: &mut impl RunHooks<N, N, E>) -> Result<Self, E> {
                let Some(holder) = self else { return Ok(None) };
                let (node, rebuild) = Element::<N>::open(holder);
                Ok(N::Arity::pack_optional(walk(node)?).map(rebuild))
            }
        }
    };
}

macro_rules! slots_of_pointer {
    ($($pointer:ident)*) => {$(
        slots_of!($pointer<N>, $pointer<Itself>);

        impl<N: Stays> Element<N> for $pointer<N> {
            fn open(self) -> (N, impl FnMut(N) -> Self) {
                let (node, mut shell) = Shell::open(Holder::<Boxed>::boxed(self));
                (node, move |node| Holder::<Boxed>::from_boxed(shell.fill(node)))
            }
        }

        impl<N: Stays<Arity: Several> + Pack> Start<N, Packed<One>> for $pointer<N> {
            type Root = N;
            type Output = Self;

            fn start<E>(self, walk: &mut impl RunHooks<N, N, E>) -> Result<Self, E> {
                let (node, mut rebuild) = Element::<N>::open(self);
                Ok(rebuild(N::Arity::pack(walk(node)?)))
            }
        }
    )*};
}

slots_of!(N, Itself);
slots_of_pointer!(Box Subtree);
