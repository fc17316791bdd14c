//! Where a query starts. `Via` keeps the impls for references and for `NodeRef` apart.

use crate::__private::roots::{Inside, Itself, Reported, Roots};
use crate::__private::{AnyRef, Handle, Reflect, Sink};
use crate::Node;
use crate::view::parts::Part;

pub struct AsHandle;

/// The production at the top of a node.
pub trait Top<'a, R: Handle<'a>, Via>: Sized {
    const KNOWS_CHOICES: bool = true;

    fn top(self) -> R;

    /// The `N` that it is, or that holds it.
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

/// The productions at the top of a node or of containers.
pub trait Tops<'a, R: Handle<'a>, Via>: Sized {
    /// Gives the sink each node, or calls `handle` if there is only a `NodeRef`.
    fn each_top<S: Sink<'a, R>>(self, sink: &mut S, handle: impl FnOnce(&mut S, R));

    /// The tree's top as one part, for a view.
    fn part(self) -> Part<R> {
        Part::of_tree(|reader| self.each_top(reader, |reader, node| reader.add(Part::Node(node))))
    }
}

impl<'a, R: Handle<'a>> Tops<'a, R, AsHandle> for R {
    #[inline]
    fn each_top<S>(self, sink: &mut S, handle: impl FnOnce(&mut S, R)) {
        handle(sink, self);
    }
}

impl<'this, 'a, R: Handle<'a>, Via, T> Tops<'a, R, Inside<Via>> for &'this T
where
    T: Roots<Via> + Reported<'this, 'a, R, Via> + ?Sized,
{
    #[inline]
    fn each_top<S: Sink<'a, R>>(self, sink: &mut S, _: impl FnOnce(&mut S, R)) {
        self.report(sink);
    }
}
