//! The traits that a walk by reference is made of.
//!
//! They come in two halves, which call each other. [`Children`] and [`Through`] know a node's
//! fields, and nothing of hooks. [`Walk`] and [`Around`] run a pass's hooks, and know nothing of
//! fields. So `Visit` and `Observe` can share the code for the fields.
//!
//! In all of them `V` is the pass, and `R` is what its hooks return. `K`, the *key*, says which
//! kind of pass it is, such as [`Visiting`]: one type may implement both `Visit` and `VisitMut`, or
//! the `Visit` of two grammars.

use core::marker::PhantomData;

use crate::__private::ALL_FIELDS;
use crate::__private::path::Trail;
use crate::Flow;

/// The key of a `Visit` of the grammar `G`.
pub struct Visiting<G>(PhantomData<G>);
/// The key of a `VisitMut` of the grammar `G`.
pub struct Changing<G>(PhantomData<G>);

/// Implemented by each key. The code that walks fields talks to its pass only through this trait,
/// so it works for any kind of pass.
pub trait Driver<V: ?Sized, R> {
    const PROCEED: R;

    fn stops(flow: &R) -> bool;

    /// Whether the pass has a hook at or under the node or hook `id`.
    fn enters(pass: &V, id: usize) -> bool;

    /// The path that the pass wants kept up to date.
    #[inline(always)]
    fn trail(_: &mut V) -> Option<&mut Trail> {
        None
    }

    /// Tells the pass that the walk enters the field at `position`. Only observers keep track of
    /// that.
    #[inline(always)]
    fn at_field(_: &mut V, _position: usize) {}

    /// Whether the pass wants the indices of a list that starts now. Observers do, unless the walk
    /// is already inside a list of this field.
    #[inline(always)]
    fn counts(_: &V) -> bool {
        false
    }

    /// Tells the pass the index of the next item, or `None` when the list has ended.
    #[inline(always)]
    fn at_index(_: &mut V, _: Option<usize>) {}
}

/// Implemented by a grammar, to ask the pass `V` whether it has a hook at or under the node `id`.
/// `#[prune]` writes the answer as a hidden method of the generated trait, which this crate cannot
/// name.
pub trait Enters<K, V: ?Sized, R> {
    fn enters(pass: &V, id: usize) -> bool;

    /// Calls the pass's `tracked_path`, in a grammar with `api(path)`.
    #[inline(always)]
    fn trail(_: &mut V) -> Option<&mut Trail> {
        None
    }
}

macro_rules! drivers {
    ($($key:ident)*) => {$(
        impl<G: Enters<Self, V, R>, V: ?Sized, R: Flow> Driver<V, R> for $key<G> {
            const PROCEED: R = R::PROCEED;

            #[inline(always)]
            fn stops(flow: &R) -> bool {
                flow.stops()
            }

            #[inline(always)]
            fn enters(pass: &V, id: usize) -> bool {
                G::enters(pass, id)
            }

            #[inline(always)]
            fn trail(pass: &mut V) -> Option<&mut Trail> {
                G::trail(pass)
            }
        }
    )*};
}
drivers!(Visiting Changing);

/// Runs a node's hooks, and between them the walk of its children.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be visited",
    note = "`#[grammar(api(..))]` has to include `visit` for `Visit`, and `observe` for `Observe`"
)]
#[doc(hidden)]
pub trait Walk<'ast, K, V: ?Sized, R> {
    fn walk(&'ast self, pass: &mut V) -> R;
}

/// [`Walk`] by `&mut`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be visited mutably",
    note = "`#[grammar(api(..))]` has to include `visit_mut`"
)]
#[doc(hidden)]
pub trait WalkMut<K, V: ?Sized, R> {
    fn walk_mut(&mut self, pass: &mut V) -> R;
}

/// Walks a production's fields, or a choice's member.
#[doc(hidden)]
pub trait Children<'ast, K, V: ?Sized, R> {
    /// `ONLY` picks one field for `walk_field!`.
    fn walk_children<const ONLY: u64>(&'ast self, pass: &mut V) -> R;

    /// Walks a choice's member that is known not to be a leaf. A choice overrides it so that
    /// `walk_children` can handle the leaves inline, and leave the stack check and the other
    /// members to this method.
    fn walk_inner(&'ast self, pass: &mut V) -> R {
        self.walk_children::<ALL_FIELDS>(pass)
    }
}

/// [`Children`] by `&mut`.
#[doc(hidden)]
pub trait ChildrenMut<K, V: ?Sized, R> {
    fn walk_children_mut<const ONLY: u64>(&mut self, pass: &mut V) -> R;

    fn walk_inner_mut(&mut self, pass: &mut V) -> R {
        self.walk_children_mut::<ALL_FIELDS>(pass)
    }
}

/// Gives `visit_children` the function that walks the children of `N`. It is implemented on the
/// node's `Held::Origin`, because declared nodes and derived types are walked by different traits.
#[doc(hidden)]
pub trait ChildrenOf<'ast, N: 'ast, K, V: ?Sized, R, const ONLY: u64 = ALL_FIELDS> {
    const WALK: fn(&'ast N, &mut V) -> R;
}

/// [`ChildrenOf`] by `&mut`.
#[doc(hidden)]
pub trait ChildrenMutOf<N, K, V: ?Sized, R, const ONLY: u64 = ALL_FIELDS> {
    const WALK: fn(&mut N, &mut V) -> R;
}

/// The `Held::Origin` of the nodes that a grammar's module declares. `Module` is a type generated
/// in that module, which tells one grammar from another.
pub struct Declared<Module>(Module);

impl<'ast, N: Children<'ast, K, V, R> + 'ast, K, V: ?Sized, R, Module, const ONLY: u64>
    ChildrenOf<'ast, N, K, V, R, ONLY> for Declared<Module>
{
    const WALK: fn(&'ast N, &mut V) -> R = N::walk_children::<ONLY>;
}

impl<N: ChildrenMut<K, V, R>, K, V: ?Sized, R, Module, const ONLY: u64>
    ChildrenMutOf<N, K, V, R, ONLY> for Declared<Module>
{
    const WALK: fn(&mut N, &mut V) -> R = N::walk_children_mut::<ONLY>;
}

/// Implemented by a slot, to walk the nodes in a field of type `T`, such as `Vec<(Name, Expr)>`.
pub trait Through<'ast, T, K, V: ?Sized, R> {
    fn through(field: &'ast T, pass: &mut V) -> R;
}

/// [`Through`] by `&mut`.
pub trait ThroughMut<T, K, V: ?Sized, R> {
    fn through(field: &mut T, pass: &mut V) -> R;
}

/// Generated for each entry of `hooks(..)` or `roles(..)`. For `hooks(name: Name)`, it runs
/// `pre_name`, then `inner` to walk what is inside the item, then `post_name`.
pub trait Around<'ast, T, K, V: ?Sized, R> {
    fn around(item: &'ast T, pass: &mut V, inner: fn(&'ast T, &mut V) -> R) -> R;
}

/// [`Around`] by `&mut`.
pub trait AroundMut<T, K, V: ?Sized, R> {
    fn around(item: &mut T, pass: &mut V, inner: fn(&mut T, &mut V) -> R) -> R;
}
