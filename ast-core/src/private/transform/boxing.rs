//! Boxing or unboxing a node, to suit what its transform hooks take.

use alloc::boxed::Box;

use crate::__private::roots::Itself;
use crate::{Node, Subtree};

/// Whether hooks take their node in a box: [`InBox`] or [`Unboxed`].
pub trait Passing {
    type Of<N: Node>;

    /// Converts what the caller has into what the hooks take.
    fn take<Via, H: MaybeBoxed<Via>>(node: H) -> Self::Of<H::Node>;
    /// Converts what the hooks take back into what the caller had.
    fn give<Via, H: MaybeBoxed<Via>>(argument: Self::Of<H::Node>) -> H;
}

/// Hooks take `Box<N>`. They do for a production that is replaced by a choice: the choice holds it
/// on the heap, so a node that is left unchanged keeps its allocation.
pub struct InBox;
/// Hooks take `N`. They do for a choice, and for a production that only its own type can replace.
pub struct Unboxed;

impl Passing for InBox {
    type Of<N: Node> = Box<N>;

    #[inline]
    fn take<Via, H: MaybeBoxed<Via>>(node: H) -> Box<H::Node> {
        node.boxed()
    }

    #[inline]
    fn give<Via, H: MaybeBoxed<Via>>(argument: Box<H::Node>) -> H {
        H::from_boxed(argument)
    }
}

impl Passing for Unboxed {
    type Of<N: Node> = N;

    #[inline]
    fn take<Via, H: MaybeBoxed<Via>>(node: H) -> H::Node {
        node.unboxed()
    }

    #[inline]
    fn give<Via, H: MaybeBoxed<Via>>(argument: H::Node) -> H {
        H::from_unboxed(argument)
    }
}

/// A node, a `Box` of one or a `Subtree` of one. `Via` keeps the impls apart.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a node of a grammar")]
pub trait MaybeBoxed<Via>: Sized {
    type Node: Node;

    fn boxed(self) -> Box<Self::Node>;
    fn unboxed(self) -> Self::Node;
    fn from_boxed(node: Box<Self::Node>) -> Self;
    fn from_unboxed(node: Self::Node) -> Self;
}

macro_rules! maybe_boxed {
    ($via:ty, $ty:ty, $boxed:expr, $unboxed:expr, $from_boxed:expr, $from_unboxed:expr) => {
        impl<N: Node> MaybeBoxed<$via> for $ty {
            type Node = N;

            #[inline]
            fn boxed(self) -> Box<N> {
                $boxed(self)
            }

            #[inline]
            fn unboxed(self) -> N {
                $unboxed(self)
            }

            #[inline]
            fn from_boxed(node: Box<N>) -> Self {
                $from_boxed(node)
            }

            #[inline]
            fn from_unboxed(node: N) -> Self {
                $from_unboxed(node)
            }
        }
    };
}

maybe_boxed!(Itself, N, Box::new, N::from, unbox, N::from);
maybe_boxed!(InBox, Box<N>, Self::from, unbox, Self::from, Box::new);
maybe_boxed!(InBox, Subtree<N>, Subtree::into_box, Subtree::into_inner, Self::from, Subtree::new);

#[inline]
#[allow(clippy::boxed_local, reason = "the caller has only the box")]
fn unbox<N>(node: Box<N>) -> N {
    *node
}
