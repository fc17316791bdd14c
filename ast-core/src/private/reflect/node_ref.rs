//! What a grammar generates for reflection. Everything else in `reflect` is written over this.

use core::fmt::Debug;
use core::marker::PhantomData;

use crate::__private::{Driver, Graph, Layout, Walk};
use crate::Subtree;

/// A grammar's `NodeRef`.
#[doc(hidden)]
pub trait Handle<'a>: Copy {
    type Kind: Copy + Eq + Debug;
    /// An enum like `NodeRef`, with a variant for each choice and each type of `hooks(..)`.
    type Other;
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
    fn show<S: Sink<'a, Self>>(self, sink: &mut S);
}

/// A reference to anything that a search can look for. Generic code turns a `&M` into a `&N` through
/// it, since `Any` cannot tell apart types that borrow.
#[doc(hidden)]
pub enum AnyRef<R, Other> {
    Production(R),
    Other(Other),
}

/// A node of the grammar whose `NodeRef` is `R`, or a type of its `hooks(..)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a node of this grammar, or the grammar has no reflection",
    note = "an enum that mentions no node is a value, and is not searched for unless it is marked `#[ast(node)]`",
    note = "any other type is searched for only if it is in `#[grammar(hooks(..))]`",
    note = "`#[grammar(api(..))]` has to include `reflect`"
)]
#[doc(hidden)]
pub trait Reflect<'a, R: Handle<'a>>: Sized + 'a {
    /// Its place in the grammar's `Graph`.
    const ID: usize;
    const IS_CHOICE: bool = false;

    /// The reference in `any`, if it is to a `Self`.
    fn from_any(any: AnyRef<R, R::Other>) -> Option<&'a Self>;

    /// This very node, even if it is a choice. Only productions keep the default.
    #[inline]
    fn to_any(&'a self) -> AnyRef<R, R::Other> {
        AnyRef::Production(self.production())
    }

    /// The production at the bottom of any choices. A production overrides this method.
    #[inline]
    fn production(&'a self) -> R {
        self.handle(&mut ())
    }

    /// Like `production`, but tells `passed` of each node on the way. A choice overrides this method.
    #[inline]
    fn handle(&'a self, passed: &mut impl Passed<'a, R>) -> R {
        passed.pass(self);
        self.production()
    }
}

#[inline]
pub fn member_handle<'a, R: Handle<'a>, N: Reflect<'a, R>, P: Passed<'a, R>>(
    member: &'a Subtree<N>,
    passed: &mut P,
) -> R {
    N::handle(member, passed)
}

/// Is told of each choice on the way down to a production, and of that production.
pub trait Passed<'a, R: Handle<'a>> {
    fn pass<N: Reflect<'a, R>>(&mut self, node: &'a N);
}

impl<'a, R: Handle<'a>> Passed<'a, R> for () {
    #[inline]
    fn pass<N>(&mut self, _: &'a N) {}
}

/// Keeps the `N` among the nodes passed.
impl<'a, R: Handle<'a>, N: Reflect<'a, R>> Passed<'a, R> for Option<&'a N> {
    #[inline]
    fn pass<M: Reflect<'a, R>>(&mut self, node: &'a M) {
        if M::ID == N::ID {
            *self = N::from_any(node.to_any());
        }
    }
}

/// The key of a walk whose pass is a [`Sink`]. It stops at each node.
pub struct Collecting<R>(PhantomData<R>);

impl<'a, R: Handle<'a>, S: Sink<'a, R>> Driver<S, ()> for Collecting<R> {
    const PROCEED: () = ();

    #[inline]
    fn stops((): &()) -> bool {
        false
    }

    #[inline]
    fn enters(sink: &S, id: usize) -> bool {
        sink.enters(id)
    }
}

impl<'a, R: Handle<'a>, S: Sink<'a, R>, N: Reflect<'a, R>> Walk<'a, Collecting<R>, S, ()> for N {
    #[inline]
    fn walk(&'a self, sink: &mut S) {
        sink.node(self);
    }
}

/// Receives the fields of one production.
///
/// A field is `value`, `meta`, or `child` followed by one part. A part is `node`, `element`, or
/// `open`, any parts, and `close`. Each item of a container that may have keys follows its `key`.
/// What is open as a `Layout::Record` holds fields instead of parts.
pub trait Sink<'a, R: Handle<'a>> {
    /// Whether it wants only nodes and the types with hooks.
    const SEEKS_HOOKS: bool = false;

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
    #[inline]
    fn hooked<T: Reflect<'a, R>>(&mut self, _: &'a T) {}
}
