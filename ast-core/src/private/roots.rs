//! The nodes at the top of a node or of nested containers, where a walk starts.
//!
//! `Via` keeps the impls apart, and is always inferred.

use core::iter;

use super::{Handle, Reflect, Sink};
use crate::{Container, Node};

pub struct Itself;
/// In the items of a container.
pub struct Inside<Via>(Via);
/// Behind the references that a container holds.
pub struct Behind<Via>(Via);

#[diagnostic::on_unimplemented(
    note = "a walk starts on a node, or on containers of one type of node; in place, a node is a listed type"
)]
pub trait Roots<Via> {
    type Root: Node;
}

/// The roots outlive the borrow of their container, `'this`, if it holds references to them.
pub trait SharedRoots<'this, 'found, Via>: Roots<Via, Root: 'found> {
    fn roots(&'this self) -> impl Iterator<Item = &'found Self::Root>;
}

#[diagnostic::on_unimplemented(
    message = "the nodes in `{Self}` cannot be changed, since it only borrows them"
)]
pub trait MutableRoots<Via>: Roots<Via> {
    fn roots_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut Self::Root>
    where
        Self::Root: 'a;
}

impl<N: Node> Roots<Itself> for N {
    type Root = N;
}

impl<'a, N: Node + 'a> SharedRoots<'a, 'a, Itself> for N {
    #[inline]
    fn roots(&'a self) -> impl Iterator<Item = &'a N> {
        iter::once(self)
    }
}

impl<N: Node> MutableRoots<Itself> for N {
    #[inline]
    fn roots_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut N>
    where
        N: 'a,
    {
        iter::once(self)
    }
}

impl<Via, C: Container<Item: Roots<Via>> + ?Sized> Roots<Inside<Via>> for C {
    type Root = <C::Item as Roots<Via>>::Root;
}

impl<'this, 'found, Via, C> SharedRoots<'this, 'found, Inside<Via>> for C
where
    C: Container<Item: SharedRoots<'this, 'found, Via> + 'this> + ?Sized,
{
    #[inline]
    fn roots(&'this self) -> impl Iterator<Item = &'found Self::Root> {
        self.items().flat_map(SharedRoots::roots)
    }
}

impl<Via, C: Container<Item: MutableRoots<Via>> + ?Sized> MutableRoots<Inside<Via>> for C {
    #[inline]
    fn roots_mut<'a>(&'a mut self) -> impl Iterator<Item = &'a mut Self::Root>
    where
        Self::Root: 'a,
    {
        self.items_mut().flat_map(MutableRoots::roots_mut)
    }
}

/// A `&` or a `&mut` to a node or a container. It is no [`Roots`] itself, so that a method call on
/// one still goes to its target.
pub trait Reference<Via> {
    type Root: Node;
}

pub trait SharedReference<'this, 'found, Via>: Reference<Via, Root: 'found> {
    fn roots_behind(&'this self) -> impl Iterator<Item = &'found Self::Root>;
}

pub trait ReportedReference<'this, 'a, R: Handle<'a>, Via> {
    fn report_behind(&'this self, sink: &mut impl Sink<'a, R>);
}

/// `$target` is how long the target can be read while the reference is borrowed for `'this`.
macro_rules! references {
    ($($reference:ty, $target:lifetime;)*) => {$(
        impl<'own, Via, T: Roots<Via> + ?Sized> Reference<Via> for $reference {
            type Root = T::Root;
        }

        impl<'this, 'own, 'found, Via, T> SharedReference<'this, 'found, Via> for $reference
        where
            T: SharedRoots<$target, 'found, Via> + ?Sized + $target,
        {
            #[inline]
            fn roots_behind(&'this self) -> impl Iterator<Item = &'found T::Root> {
                T::roots(self)
            }
        }

        impl<'this, 'own, 'a, R: Handle<'a>, Via, T> ReportedReference<'this, 'a, R, Via> for $reference
        where
            T: Reported<$target, 'a, R, Via> + ?Sized + $target,
        {
            fn report_behind(&'this self, sink: &mut impl Sink<'a, R>) {
                T::report(self, sink);
            }
        }
    )*};
}
references!(&'own T, 'own; &'own mut T, 'this;);

impl<Via, C: Container<Item: Reference<Via>> + ?Sized> Roots<Behind<Via>> for C {
    type Root = <C::Item as Reference<Via>>::Root;
}

impl<'this, 'found, Via, C> SharedRoots<'this, 'found, Behind<Via>> for C
where
    C: Container<Item: SharedReference<'this, 'found, Via> + 'this> + ?Sized,
{
    #[inline]
    fn roots(&'this self) -> impl Iterator<Item = &'found Self::Root> {
        self.items().flat_map(SharedReference::roots_behind)
    }
}

/// A node or containers of nodes, reported as generated code reports a field of that type.
pub trait Reported<'this, 'a, R: Handle<'a>, Via> {
    fn report(&'this self, sink: &mut impl Sink<'a, R>);
}

impl<'a, R: Handle<'a>, N: Node + Reflect<'a, R>> Reported<'a, 'a, R, Itself> for N {
    #[inline]
    fn report(&'a self, sink: &mut impl Sink<'a, R>) {
        sink.node(self);
    }
}

impl<'this, 'a, R: Handle<'a>, Via, C> Reported<'this, 'a, R, Inside<Via>> for C
where
    C: Container<Item: Reported<'this, 'a, R, Via> + 'this> + ?Sized,
{
    fn report(&'this self, sink: &mut impl Sink<'a, R>) {
        report_items(self, sink, |item, sink| item.report(sink));
    }
}

impl<'this, 'a, R: Handle<'a>, Via, C> Reported<'this, 'a, R, Behind<Via>> for C
where
    C: Container<Item: ReportedReference<'this, 'a, R, Via> + 'this> + ?Sized,
{
    fn report(&'this self, sink: &mut impl Sink<'a, R>) {
        report_items(self, sink, |item, sink| item.report_behind(sink));
    }
}

fn report_items<'this, 'a, R: Handle<'a>, S: Sink<'a, R>, C: Container + ?Sized>(
    container: &'this C,
    sink: &mut S,
    report: impl Fn(&'this C::Item, &mut S),
) {
    sink.open(C::LAYOUT);
    let mut keys = container.item_keys();
    for item in container.items() {
        sink.key(keys.next());
        report(item, sink);
    }
    sink.close();
}
