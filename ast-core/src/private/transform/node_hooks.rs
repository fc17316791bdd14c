//! What a grammar generates for each node that can be transformed.

use core::convert::Infallible;

use super::arity::Arity;
use super::boxing::{MaybeBoxed, Passing};
use crate::__private::guarded;
use crate::Node;

/// The signature of a node's transform hooks, which the macro works out from the fields where the
/// node can stand. If `post_add` takes `Box<Add>` and returns `Expr`, then `Add` implements
/// `Resolved<Expr>`, with `Passing = InBox` and `Arity = One`.
///
/// The replacement type `T` is a parameter, not an associated type, because it may be more private
/// than the node.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be transformed",
    note = "`#[grammar(api(..))]` has to include `transform` or `try_transform`",
    note = "a choice that no field uses can be transformed only if its members' results fit it"
)]
#[doc(hidden)]
pub trait Resolved<T>: Node {
    type Passing: Passing;
    type Arity: Arity;
}

/// What the hooks of `N` take.
pub type Argument<N, T> = <<N as Resolved<T>>::Passing as Passing>::Of<N>;
/// What the `pre` and `post` hooks of `N` return.
pub type Out<N, T> = <<N as Resolved<T>>::Arity as Arity>::Of<T>;

/// Runs the hooks of the transform `V` on one node. `G` is the grammar, `T` is the type that
/// replaces the node, and `M` says whether `V` is a `Transform` or a `TryTransform`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be transformed in this way",
    note = "`#[grammar(api(..))]` has to include `transform` for `Transform`, and `try_transform` for `TryTransform`",
    note = "a choice that no field uses can be transformed only if its members' results fit it"
)]
#[doc(hidden)]
pub trait Step<G, T, V: ?Sized, M: Mode>: Resolved<T> {
    /// With `ALL`, runs the node's `pre`, `children` and `post` hooks. Without, runs only the `pre`
    /// hooks, outermost first, for `pre_transform`. One function with a flag is cheaper to compile
    /// than two.
    fn hooks<const ALL: bool>(node: Argument<Self, T>, transformer: &mut V) -> M::Of<Out<Self, T>>;
    /// The default body of the `children` hook. `ONLY` picks one field for `walk_field!`.
    fn children<const ONLY: u64>(
        node: Argument<Self, T>,
        transformer: &mut V,
    ) -> M::Of<Argument<Self, T>>;
}

/// Whether hooks can fail. `Of<T>` is what a hook returns in place of `T`.
pub trait Mode {
    type Error;
    type Of<T>;

    fn into_result<T>(result: Self::Of<T>) -> Result<T, Self::Error>;
}

/// The mode of a `Transform`.
pub struct Plain;
/// The mode of a `TryTransform` whose error is `E`.
pub struct Fallible<E>(E);

impl Mode for Plain {
    type Error = Infallible;
    type Of<T> = T;

    #[inline]
    fn into_result<T>(result: T) -> Result<T, Infallible> {
        Ok(result)
    }
}

impl<E> Mode for Fallible<E> {
    type Error = E;
    type Of<T> = Result<T, E>;

    #[inline]
    fn into_result<T>(result: Result<T, E>) -> Result<T, E> {
        result
    }
}

/// Boxes or unboxes `node` into what its hooks take.
#[inline]
pub fn argument<H: MaybeBoxed<Via, Node: Resolved<T>>, Via, T>(node: H) -> Argument<H::Node, T> {
    <H::Node as Resolved<T>>::Passing::take(node)
}

/// Transforms the children of `node`, and returns it boxed or not as it came.
#[inline]
pub fn children_of<const ONLY: u64, H, Via, G, T, V: ?Sized, M: Mode>(
    node: H,
    transformer: &mut V,
) -> Result<H, M::Error>
where
    H: MaybeBoxed<Via, Node: Step<G, T, V, M>>,
{
    M::into_result(guarded(<H::Node>::children::<ONLY>, argument::<H, Via, T>(node), transformer))
        .map(<H::Node as Resolved<T>>::Passing::give)
}
