//! What a query can start on: a reference to a node or to containers of nodes, or a `NodeRef`.
//!
//! `Via` keeps the impls for references and for `NodeRef` from overlapping, and is always inferred.

use crate::__private::in_place::read::{Read, Reporting};
use crate::__private::roots::{Itself, Reflects, Rooted, Roots, Searchable, Whole};
use crate::__private::{AnyRef, Blind, Handle, Passed, Reflect, Sink};
use crate::Node;
use crate::view::parts::{Part, PartBuilder};

/// The `Via` of a query that starts on a `NodeRef`.
pub struct AsHandle;

/// What the methods of `Inspect` start on: a single node, or a `NodeRef`.
pub trait Top<'a, R: Handle<'a>, Via>: Sized {
    /// Whether `narrow_to` can find a choice. A `NodeRef` refers only to the production.
    const KNOWS_CHOICES: bool = true;

    /// The production that the node is or holds.
    fn top(self) -> R;

    /// The node as an `N`, if `N` is its production or a choice on the way down to it.
    fn narrow_to<N: Reflect<'a, R>>(self) -> Option<&'a N>;
}

impl<'a, R: Handle<'a>> Top<'a, R, AsHandle> for R {
    const KNOWS_CHOICES: bool = false;

    #[inline]
    fn top(self) -> R {
        self
    }

    #[inline]
    fn narrow_to<N: Reflect<'a, R>>(self) -> Option<&'a N> {
        N::from_any(AnyRef::Production(self))
    }
}

impl<'a, R: Handle<'a>, M: Node + Reflect<'a, R>> Top<'a, R, Itself> for &'a M {
    #[inline]
    fn top(self) -> R {
        self.production()
    }

    #[inline]
    fn narrow_to<N: Reflect<'a, R>>(self) -> Option<&'a N> {
        let mut found = None;
        self.handle(&mut found);
        found
    }
}

/// One of the outermost things in a tree. A `Vec<Expr>` gives each `Expr` as an `Other`, followed
/// by its `Production`.
pub enum AtTop<'a, R: Handle<'a>> {
    /// A choice around the next production, or an item of a type with hooks.
    Other(AnyRef<R, R::Other>),
    Production(R),
}

/// What the methods of `Queryable` start on: a node, containers of nodes, or a `NodeRef`.
pub trait Tops<'a, R: Handle<'a>, Via>: Sized {
    /// Hands `meet` the outermost nodes in order, without entering their fields.
    fn each_top(self, meet: &mut dyn FnMut(AtTop<'a, R>));

    /// The outermost nodes and the containers around them, as a view reads them.
    fn part(self) -> Part<R>;
}

impl<'a, R: Handle<'a>> Tops<'a, R, AsHandle> for R {
    #[inline]
    fn each_top(self, meet: &mut dyn FnMut(AtTop<'a, R>)) {
        meet(AtTop::Production(self));
    }

    fn part(self) -> Part<R> {
        Part::Node(self)
    }
}

impl<'this, 'a, R: Handle<'a>, Via, T: ?Sized> Tops<'a, R, (Via,)> for &'this T
where
    T: Roots<Via, Top: Searchable<'a, R>, Grammar: Reflects<'a, R>>,
    Whole<T, Via>: Read<'this, T, Reporting<R, Blind>, PartBuilder<R>, ()>
        + for<'meet> Read<'this, T, Reporting<R, Blind>, Relay<'meet, 'a, R>, ()>,
{
    #[inline]
    fn each_top(self, meet: &mut dyn FnMut(AtTop<'a, R>)) {
        T::Grammar::check();
        <Whole<T, Via> as Read<'this, T, _, Relay<'_, 'a, R>, ()>>::READ(self, &mut Relay(meet));
    }

    fn part(self) -> Part<R> {
        Part::of_tree(|builder| {
            <Whole<T, Via> as Read<'this, T, _, PartBuilder<R>, ()>>::READ(self, builder)
        })
    }
}

/// A sink that forwards the outermost nodes of a tree to a closure. Every search starts through it,
/// because a `where` clause can name one sink, but cannot say "for every sink".
pub struct Relay<'meet, 'a, R: Handle<'a>>(&'meet mut dyn FnMut(AtTop<'a, R>));

impl<'a, R: Handle<'a>> Sink<'a, R> for Relay<'_, 'a, R> {
    const SEEKS_HOOKS: bool = true;

    #[inline]
    fn node<N: Reflect<'a, R>>(&mut self, node: &'a N) {
        let production = node.handle(self);
        (self.0)(AtTop::Production(production));
    }

    #[inline]
    fn hooked<T: Reflect<'a, R>>(&mut self, item: &'a T) {
        (self.0)(AtTop::Other(item.to_any()));
    }
}

impl<'a, R: Handle<'a>> Passed<'a, R> for Relay<'_, 'a, R> {
    #[inline]
    fn pass<N: Reflect<'a, R>>(&mut self, node: &'a N) {
        if N::IS_CHOICE {
            self.hooked(node);
        }
    }
}
