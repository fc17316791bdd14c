//! Where a query starts. `Via` keeps the impls for references and for `NodeRef` apart.

use core::iter;

use super::search::handle_and_choice;
use super::source::{Handle, Reflect, Sink};
use crate::Container;
use crate::view::parts::Part;
use crate::visit::{Inside, Itself, Roots};

pub struct AsHandle;

/// The production at the top of a node.
pub trait Top<'a, R: Handle<'a>, Via>: Sized {
    const KNOWS_CHOICES: bool = true;

    /// With what `pick` makes of the choices around it.
    fn top<C>(self, pick: impl Fn(R::Choice) -> Option<C>) -> (R, Option<C>);
}

impl<'a, R: Handle<'a>> Top<'a, R, AsHandle> for R {
    const KNOWS_CHOICES: bool = false;

    #[inline]
    fn top<C>(self, _: impl Fn(R::Choice) -> Option<C>) -> (R, Option<C>) {
        (self, None)
    }
}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> Top<'a, R, Itself> for &'a N {
    #[inline]
    fn top<C>(self, pick: impl Fn(R::Choice) -> Option<C>) -> (R, Option<C>) {
        handle_and_choice(self, pick)
    }
}

/// The productions at the top of a node or of containers.
pub trait Tops<'a, R: Handle<'a>, Via>: Sized {
    /// Each with what `pick` makes of the choices around it.
    fn tops<C>(self, pick: impl Fn(R::Choice) -> Option<C>)
    -> impl Iterator<Item = (R, Option<C>)>;

    #[inline]
    fn handles(self) -> impl Iterator<Item = R> {
        self.tops(|_| None::<()>).map(|(node, _)| node)
    }

    /// The tree's top as one part, for a view.
    fn part(self) -> Part<R>;
}

impl<'a, R: Handle<'a>> Tops<'a, R, AsHandle> for R {
    #[inline]
    fn tops<C>(self, _: impl Fn(R::Choice) -> Option<C>) -> impl Iterator<Item = (R, Option<C>)> {
        iter::once((self, None))
    }

    fn part(self) -> Part<R> {
        Part::Node(self)
    }
}

impl<'a, R: Handle<'a>, Via, T> Tops<'a, R, Inside<Via>> for &'a T
where
    T: Roots<Via, Root: Reflect<'a, R>> + Reported<'a, R, Via> + ?Sized,
{
    #[inline]
    fn tops<C>(
        self,
        pick: impl Fn(R::Choice) -> Option<C>,
    ) -> impl Iterator<Item = (R, Option<C>)> {
        self.roots().map(move |root| handle_and_choice(root, &pick))
    }

    fn part(self) -> Part<R> {
        Part::of_tree(self)
    }
}

/// A node or containers of nodes, reported as generated code reports a field of that type.
pub trait Reported<'a, R: Handle<'a>, Via> {
    fn report(&'a self, sink: &mut impl Sink<'a, R>);
}

impl<'a, R: Handle<'a>, N: Reflect<'a, R>> Reported<'a, R, Itself> for N {
    fn report(&'a self, sink: &mut impl Sink<'a, R>) {
        sink.node(self);
    }
}

impl<'a, R: Handle<'a>, Via, C> Reported<'a, R, Inside<Via>> for C
where
    C: Container<Item: Reported<'a, R, Via> + 'a> + ?Sized,
{
    fn report(&'a self, sink: &mut impl Sink<'a, R>) {
        sink.open(C::LAYOUT);
        let mut keys = self.item_keys();
        for item in self.items() {
            sink.key(keys.next());
            item.report(sink);
        }
        sink.close();
    }
}
