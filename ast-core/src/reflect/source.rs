//! What a grammar generates for reflection. Everything else in `reflect` is written over this.

use alloc::vec::Vec;
use core::fmt::{self, Debug};

use crate::__private::reach::Graph;
use crate::Node;
use crate::container::Layout;

/// A grammar's `NodeRef`.
#[doc(hidden)]
pub trait Handle<'a>: Copy {
    type Kind: Copy + Eq + Debug;
    /// A reference to any choice.
    type Choice;
    const GRAPH: Graph;

    fn node_kind(self) -> Self::Kind;

    /// The production's name and the names of all its fields.
    fn names(self) -> (&'static str, &'static [&'static str]);

    /// Reports each field in declaration order. Values may be opaque: see [`Show`].
    fn fields<S: Sink<'a, Self>>(self, sink: &mut S);
}

/// A `NodeRef` whose values can be printed, even those of a type parameter.
#[diagnostic::on_unimplemented(
    message = "showing a tree needs `Debug` for the grammar's type parameters"
)]
#[doc(hidden)]
pub trait Show<'a>: Handle<'a> {
    #[inline]
    fn show<S: Sink<'a, Self>>(self, sink: &mut S) {
        self.fields(sink);
    }
}

/// The `Debug` form of a `NodeRef`, which needs no `Debug` of the nodes.
pub fn debug_handle<'a, R: Show<'a>>(node: R, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(formatter, "{}", super::Queryable::<R, super::tops::AsHandle>::dump(node).compact())
}

/// A node of the grammar whose `NodeRef` is `R`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node of this grammar, or the grammar has no reflection",
    note = "an enum that mentions no node is a value, and is not searched for unless it is marked `#[ast(node)]`",
    note = "`#[grammar(api(..))]` has to include `reflect`"
)]
#[doc(hidden)]
pub trait Reflect<'a, R: Handle<'a>>: Node + 'a {
    const IS_CHOICE: bool = false;

    /// The production at the bottom of any choices.
    fn production(&'a self) -> R;

    /// The same, and each of those choices is `passed` on the way.
    #[inline]
    fn handle(&'a self, _passed: &mut impl FnMut(R::Choice)) -> R {
        self.production()
    }

    #[inline]
    fn from_handle(_: R) -> Option<&'a Self> {
        None
    }

    #[inline]
    fn from_choice(_: R::Choice) -> Option<&'a Self> {
        None
    }
}

/// Receives the fields of one production.
///
/// A field is `value`, `meta`, or `child` followed by one part. A part is `node`, `element`, or
/// `open`, any parts, and `close`. Each item of a container that may have keys follows its `key`.
pub trait Sink<'a, R: Handle<'a>> {
    /// Whether the sink wants parts that hold the node `id`. If not, they are left out.
    #[inline]
    fn enters(&self, _id: usize) -> bool {
        true
    }

    fn node<N: Reflect<'a, R>>(&mut self, node: &'a N);

    #[inline]
    fn value(&mut self, _: &dyn Debug) {}
    #[inline]
    fn meta(&mut self, _: &dyn Debug) {}
    #[inline]
    fn child(&mut self) {}
    /// A value in a tuple.
    #[inline]
    fn element(&mut self, _: &dyn Debug) {}
    #[inline]
    fn open(&mut self, _: Layout) {}
    #[inline]
    fn key(&mut self, _: Option<&dyn Debug>) {}
    #[inline]
    fn close(&mut self) {}

    /// Reports a whole field of type `N`.
    #[inline]
    fn one<N: Reflect<'a, R>>(&mut self, field: &'a N) {
        self.child();
        if self.enters(N::ID) {
            self.node(field);
        }
    }

    /// Reports a whole field of type `Option<N>`.
    #[inline]
    fn option<N: Reflect<'a, R>>(&mut self, field: &'a Option<N>) {
        self.group(Layout::Optional, field);
    }

    /// Reports a whole field of type `Vec<N>`.
    #[inline]
    #[allow(clippy::ptr_arg, reason = "a coercion would be compiled at every field")]
    fn list<N: Reflect<'a, R>>(&mut self, field: &'a Vec<N>) {
        self.group(Layout::List, field);
    }

    #[inline]
    fn group<N: Reflect<'a, R>>(&mut self, layout: Layout, nodes: impl IntoIterator<Item = &'a N>) {
        self.child();
        if self.enters(N::ID) {
            self.open(layout);
            for node in nodes {
                self.node(node);
            }
            self.close();
        }
    }
}
