//! The traits that a grammar implements for reflection, and [`Sink`], to which it reports fields.

use core::fmt::Debug;
use core::marker::PhantomData;

use crate::__private::{Driver, Graph, Layout, Walk};
use crate::Subtree;

/// Implemented by a grammar's `NodeRef`, the enum with a reference to any one production.
#[doc(hidden)]
pub trait Handle<'a>: Copy {
    type Kind: Copy + Eq + Debug;
    /// An enum like `NodeRef`, with a variant for each choice and each type of `hooks(..)`.
    type Other;
    const GRAPH: Graph;

    fn node_kind(self) -> Self::Kind;

    /// The production's name and the names of all its fields.
    fn names(self) -> (&'static str, &'static [&'static str]);

    /// Reports each field to `sink`, in declaration order. A value whose type is a parameter of the
    /// grammar prints as `_`, so that searches need no `Debug` bound. [`Show::show`] prints it.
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

/// A reference to anything that a search can look for.
///
/// Generic code that has a `&M` and wants a `&N`, if they are one type, calls
/// `N::from_any(m.to_any())`. `core::any::Any` cannot do this, because it does not work for types
/// that borrow.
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
    /// The type's id in the grammar's `Graph`.
    const ID: usize;
    const IS_CHOICE: bool = false;

    /// The reference in `any`, if it is to a `Self`.
    fn from_any(any: AnyRef<R, R::Other>) -> Option<&'a Self>;

    /// A reference to this node itself: a choice stays a choice. The default suits productions, and
    /// all other types override it.
    #[inline]
    fn to_any(&'a self) -> AnyRef<R, R::Other> {
        AnyRef::Production(self.production())
    }

    /// The production that this node is or holds: `NodeRef::Add` for an `Expr::Add`. Productions
    /// override this method and choices override `handle`, so the two defaults never call each
    /// other in a loop.
    #[inline]
    fn production(&'a self) -> R {
        self.handle(&mut ())
    }

    /// Like `production`, but also hands `passed` each choice on the way down, and the production.
    #[inline]
    fn handle(&'a self, passed: &mut impl Passed<'a, R>) -> R {
        passed.pass(self);
        self.production()
    }
}

/// Calls `handle` on the production in a variant of a choice.
#[inline]
pub fn member_handle<'a, R: Handle<'a>, N: Reflect<'a, R>, P: Passed<'a, R>>(
    member: &'a Subtree<N>,
    passed: &mut P,
) -> R {
    N::handle(member, passed)
}

/// Receives each node on the way from a choice down to its production: `Expr`, `Place` and `Var`
/// for an `Expr::Place(Place::Var(..))`. `()` ignores them.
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

/// The key with which a [`Sink`] runs as the pass of a generated walk. The walk hands each node in
/// a field to the sink, and does not go below it.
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
/// For `Call { name: String, args: Vec<Expr> }` with two arguments, the calls are:
///
/// ```text
/// value(name)  child()  open(Layout::List)  node(first)  node(second)  close()
/// ```
///
/// Each field starts with `value`, `meta` or `child`. After `child` comes one *part*: a `node`, an
/// `element`, or an `open` and a `close` with more parts between them. In a container that may have
/// keys, `key` comes before each item. An open `Layout::Record` is a wrapper, and holds fields
/// rather than parts.
pub trait Sink<'a, R: Handle<'a>> {
    /// Whether the sink is a search. A field that holds a type of `hooks(..)` then reports only its
    /// nodes and, through `hooked`, the items of that type.
    const SEEKS_HOOKS: bool = false;

    /// Whether the sink wants parts that hold the node `id`. If not, they are left out.
    #[inline]
    fn enters(&self, _id: usize) -> bool {
        true
    }

    fn node<N: Reflect<'a, R>>(&mut self, node: &'a N);

    /// A field that holds no node.
    #[inline]
    fn value(&mut self, _: &dyn Debug) {}
    /// A field of metadata.
    #[inline]
    fn meta(&mut self, _: &dyn Debug) {}
    /// Starts a field that can hold nodes.
    #[inline]
    fn child(&mut self) {}
    /// A value inside a field that holds nodes, such as the `u8` of a `(u8, Expr)`.
    #[inline]
    fn element(&mut self, _: &dyn Debug) {}
    #[inline]
    fn open(&mut self, _: Layout) {}
    #[inline]
    fn key(&mut self, _: Option<&dyn Debug>) {}
    #[inline]
    fn close(&mut self) {}
    /// An item whose type is in `hooks(..)`.
    #[inline]
    fn hooked<T: Reflect<'a, R>>(&mut self, _: &'a T) {}
}
