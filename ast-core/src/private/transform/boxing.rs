//! Boxing or unboxing a node, to suit what its transform hooks take.

use alloc::boxed::Box;

use crate::__private::roots::Itself;
use crate::{Node, Subtree};

/// Whether hooks take their node in a box.
pub trait Passing {
    type Of<N: Node>;

    fn take<Via, H: Holder<Via>>(holder: H) -> Self::Of<H::Node>;
    fn give<Via, H: Holder<Via>>(argument: Self::Of<H::Node>) -> H;
}

pub struct Boxed;
pub struct Unboxed;

impl Passing for Boxed {
    type Of<N: Node> = Box<N>;

    #[inline]
    fn take<Via, H: Holder<Via>>(holder: H) -> Box<H::Node> {
        holder.boxed()
    }

    #[inline]
    fn give<Via, H: Holder<Via>>(argument: Box<H::Node>) -> H {
        H::from_boxed(argument)
    }
}

impl Passing for Unboxed {
    type Of<N: Node> = N;

    #[inline]
    fn take<Via, H: Holder<Via>>(holder: H) -> H::Node {
        holder.unboxed()
    }

    #[inline]
    fn give<Via, H: Holder<Via>>(argument: H::Node) -> H {
        H::from_unboxed(argument)
    }
}

/// A node, a `Box` of one or a `Subtree` of one. `Via` keeps the impls apart.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a node of a grammar")]
pub trait Holder<Via>: Sized {
    type Node: Node;

    fn boxed(self) -> Box<Self::Node>;
    fn unboxed(self) -> Self::Node;
    fn from_boxed(node: Box<Self::Node>) -> Self;
    fn from_unboxed(node: Self::Node) -> Self;
}

macro_rules! holder {
    ($via:ty, $holder:ty, $boxed:expr, $unboxed:expr, $from_boxed:expr, $from_unboxed:expr) => {
        impl<N: Node> Holder<$via> for $holder {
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

holder!(Itself, N, Box::new, N::from, unbox, N::from);
holder!(Boxed, Box<N>, Self::from, unbox, Self::from, Box::new);
holder!(Boxed, Subtree<N>, Subtree::into_box, Subtree::into_inner, Self::from, Subtree::new);

#[inline]
#[allow(clippy::boxed_local, reason = "the caller has only the box")]
fn unbox<N>(node: Box<N>) -> N {
    *node
}
