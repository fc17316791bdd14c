//! Giving a new node its metadata: a default, or a copy from another node.

use alloc::boxed::Box;

use crate::Subtree;

/// A node, boxed or not, that has the fields of `#[grammar(meta(..))]`. `M` is the tuple of their
/// types. `with_meta_of` reads the tuple from one node and writes it to another.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no metadata to carry over",
    note = "`with_meta_of` takes two nodes of one grammar, and clones the fields of `#[grammar(meta(..))]`"
)]
#[doc(hidden)]
pub trait Shares<M> {
    fn shared(&self) -> M;
    fn set_shared(&mut self, shared: M);
}

macro_rules! shares_through {
    ($($pointer:ident)*) => {$(
        impl<M, N: Shares<M>> Shares<M> for $pointer<N> {
            #[inline]
            fn shared(&self) -> M {
                N::shared(self)
            }

            #[inline]
            fn set_shared(&mut self, shared: M) {
                N::set_shared(self, shared);
            }
        }
    )*};
}
shares_through!(Box Subtree);

/// `Default` under another name, so that metadata without a default gets an error that says what to
/// write.
#[diagnostic::on_unimplemented(
    message = "metadata of type `{Self}` has no value to start with",
    label = "`{Self}` does not implement `Default`",
    note = "implement `Default`, or give a value: `meta(name: Type = value)`, or `#[ast(meta = value)]` on a field"
)]
pub trait Initial {
    fn initial() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Initial for T {
    #[inline]
    fn initial() -> T {
        T::default()
    }
}
