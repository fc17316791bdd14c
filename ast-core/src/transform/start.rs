//! Where a transform may start, and what it then returns.
//!
//! Generated code handles the fields of a grammar. These impls do the same for a container that a
//! user hands to `transform`, which may be no field's type. Marker types keep them apart.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::arity::{Arity, Both, Many, One, Optional, Pack};
use super::step::{Argument, Boxed, Holder, Out, Resolved, Unboxed, argument};
use crate::raw::{ListEdit, Shell};
use crate::visit::{Inside, Itself};
use crate::{Container, Splice};

/// Runs all the hooks of an `N`.
pub trait Walker<N: Resolved<T>, T, E>: FnMut(Argument<N, T>) -> Result<Out<N, T>, E> {}

impl<N: Resolved<T>, T, E, F: FnMut(Argument<N, T>) -> Result<Out<N, T>, E>> Walker<N, T, E> for F {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be transformed",
    note = "`transform` takes a node, or a container that can hold whatever the node's hooks return"
)]
pub trait Start<T, Via>: Sized {
    type Root: Resolved<T>;
    type Output;

    fn start<E>(self, walk: &mut impl Walker<Self::Root, T, E>) -> Result<Self::Output, E>;
}

impl<N: Resolved<T>, T> Start<T, Itself> for N {
    type Root = N;
    type Output = Out<N, T>;

    #[inline]
    fn start<E>(self, walk: &mut impl Walker<N, T, E>) -> Result<Out<N, T>, E> {
        walk(argument::<N, Itself, T>(self))
    }
}

impl<H: Holder<Boxed, Node: Resolved<T, Form = Boxed>>, T> Start<T, Boxed> for H {
    type Root = H::Node;
    type Output = Out<H::Node, T>;

    #[inline]
    fn start<E>(self, walk: &mut impl Walker<H::Node, T, E>) -> Result<Self::Output, E> {
        walk(self.boxed())
    }
}

impl<C: Container + Slot<N, Via>, N: Stays, Via> Start<N, Inside<Via>> for C {
    type Root = N;
    type Output = C;

    #[inline]
    fn start<E>(self, walk: &mut impl Walker<N, N, E>) -> Result<C, E> {
        self.refill(walk)
    }
}

pub struct Packed<Via>(Via);

impl<H: Holder<Boxed, Node = N>, N: Stays<Arity: Several> + Pack> Start<N, Packed<One>> for H {
    type Root = N;
    type Output = H;

    fn start<E>(self, walk: &mut impl Walker<N, N, E>) -> Result<H, E> {
        let (node, mut shell): (N, Shell<N>) = Shell::open(self.boxed());
        let packed: Box<N> = shell.fill(N::Arity::pack(walk(node)?));
        Ok(H::from_boxed(packed))
    }
}

impl<H: Element<N, Via>, N: Stays<Arity: Several> + Pack, Via> Start<N, Packed<(Optional, Via)>>
    for Option<H>
{
    type Root = N;
    type Output = Self;

    fn start<E>(self, walk: &mut impl Walker<N, N, E>) -> Result<Self, E> {
        let Some(holder) = self else { return Ok(None) };
        let (node, rebuild) = holder.open();
        Ok(N::Arity::pack_optional(walk(node)?).map(rebuild))
    }
}

/// A node that is replaced by its own type, and so can stay in a container.
pub trait Stays: Resolved<Self, Form = Unboxed> {}
impl<N: Resolved<N, Form = Unboxed>> Stays for N {}

pub trait Several {}
impl Several for Many {}
impl Several for Both {}

pub trait NotOne {}
impl NotOne for Optional {}
impl NotOne for Many {}
impl NotOne for Both {}

/// A node in a container, boxed or not.
pub trait Element<N, Via>: Sized {
    /// The node, and what turns each of its results into an element again.
    fn open(self) -> (N, impl FnMut(N) -> Self);
}

impl<N: Stays> Element<N, Itself> for N {
    fn open(self) -> (N, impl FnMut(N) -> N) {
        (self, |node| node)
    }
}

impl<H: Holder<Boxed, Node = N>, N: Stays> Element<N, Boxed> for H {
    fn open(self) -> (N, impl FnMut(N) -> H) {
        let (node, mut shell): (N, Shell<N>) = Shell::open(self.boxed());
        (node, move |node| H::from_boxed(shell.fill(node)))
    }
}

fn results<H: Element<N, Via>, N: Stays, Via, E>(
    holder: H,
    walk: &mut impl Walker<N, N, E>,
) -> Result<Splice<Option<H>>, E> {
    let (node, rebuild) = holder.open();
    Ok(Both::map(N::Arity::widen(walk(node)?), rebuild))
}

/// A type that can hold whatever the hooks of its nodes return.
pub trait Slot<N: Stays, Via>: Sized {
    fn refill<E>(self, walk: &mut impl Walker<N, N, E>) -> Result<Self, E>;
}

impl<N: Stays<Arity = One>> Slot<N, Itself> for N {
    #[inline]
    fn refill<E>(self, walk: &mut impl Walker<N, N, E>) -> Result<N, E> {
        walk(self)
    }
}

impl<C: Container<Item: Slot<N, Via>>, N: Stays, Via> Slot<N, Inside<Via>> for C {
    #[inline]
    fn refill<E>(self, walk: &mut impl Walker<N, N, E>) -> Result<C, E> {
        self.try_map_items(|item| item.refill(walk))
    }
}

impl<H: Element<N, Via>, N: Stays<Arity = Optional>, Via> Slot<N, (Optional, Via)> for Option<H> {
    fn refill<E>(self, walk: &mut impl Walker<N, N, E>) -> Result<Self, E> {
        let Some(holder) = self else { return Ok(None) };
        let (node, rebuild) = holder.open();
        Ok(walk(node)?.map(rebuild))
    }
}

impl<H: Element<N, Via>, N: Stays<Arity: NotOne>, Via> Slot<N, (Many, Via)> for Vec<H> {
    fn refill<E>(self, walk: &mut impl Walker<N, N, E>) -> Result<Self, E> {
        let mut edit: ListEdit<H> = ListEdit::new(self);
        while let Some(holder) = edit.take() {
            let present = |result: Option<H>| result.map_or_else(Splice::empty, Splice::one);
            edit.splice(Many::bind(results(holder, walk)?, present));
        }
        Ok(edit.finish())
    }
}

impl<H: Element<N, Via>, N: Stays<Arity: Several>, Via> Slot<N, (Both, Via)> for Vec<Option<H>> {
    fn refill<E>(self, walk: &mut impl Walker<N, N, E>) -> Result<Self, E> {
        let mut edit: ListEdit<Option<H>> = ListEdit::new(self);
        while let Some(place) = edit.take() {
            match place {
                Some(holder) => edit.splice(results(holder, walk)?),
                None => edit.push(None),
            }
        }
        Ok(edit.finish())
    }
}
