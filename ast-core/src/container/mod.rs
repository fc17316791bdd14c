//! [`Container`], the trait by which a walk finds the nodes in a `Vec`, a `Box` or a user's type.

mod foreign;
mod std_impls;

use alloc::vec::Vec;
use core::fmt::Debug;
use core::iter;

#[cfg(feature = "indexmap")]
pub(crate) use self::std_impls::by_values;
use crate::__private::Layout;
use crate::__private::reduce::Site;
use crate::__private::roots::Casts;

/// A type that holds nodes, one level deep. Implement it to use a type of your own in a field.
///
/// The items may be nodes, or further containers or tuples. Whatever else the container holds is
/// like metadata: it is not walked, and `content_eq` ignores it.
///
/// ```
/// use ast_core::Container;
///
/// struct Spanned<T> {
///     node: T,
///     line: u32,
/// }
///
/// impl<T> Container for Spanned<T> {
///     type Item = T;
///     const HOLDS_ONE: bool = true;
///
///     fn items(&self) -> impl Iterator<Item = &T> + Clone {
///         std::iter::once(&self.node)
///     }
///
///     fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
///         std::iter::once(&mut self.node)
///     }
///
///     fn try_map_items<E>(self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
///         Ok(Spanned { node: map(self.node)?, line: self.line })
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` holds nodes or a type with hooks, but the grammar does not know how to walk it",
    label = "this type needs to implement `ast_core::Container`",
    note = "implement `ast_core::Container` for it, or mark the field `#[ast(skip)]`"
)]
pub trait Container {
    /// What the container holds.
    type Item;

    /// Whether the container always holds exactly one item, as a `Box` does. Views and the cursor
    /// then show the item in the container's place, rather than a list of one.
    const HOLDS_ONE: bool = false;

    /// Whether the order of the items counts. Set it for a list, so that `content_hash` tells
    /// `[a, b]` from `[b, a]`. Leave it `false` if [`eq_by`](Self::eq_by) ignores the order: equal
    /// containers must hash alike.
    const IS_ORDERED: bool = Self::HOLDS_ONE;

    #[doc(hidden)]
    const LAYOUT: Layout = if Self::HOLDS_ONE { Layout::Transparent } else { Layout::List };

    /// The items, in the order in which they are walked.
    fn items(&self) -> impl Iterator<Item = &Self::Item> + Clone;

    /// The items that [`items`](Self::items) yields, in the same order, by `&mut`.
    fn items_mut(&mut self) -> impl Iterator<Item = &mut Self::Item>;

    /// Replaces each item by what `map` returns for it, in the order of [`items`](Self::items).
    ///
    /// Only transforms call it, so a container that cannot be rebuilt may leave it out. A program
    /// that runs a transform over that container then fails to build.
    ///
    /// # Errors
    ///
    /// The first error of `map`, which is then not called again.
    fn try_map_items<E>(
        self,
        map: impl FnMut(Self::Item) -> Result<Self::Item, E>,
    ) -> Result<Self, E>
    where
        Self: Sized,
    {
        let _ = map;
        // rustc evaluates this block, and so fails the build, only for a container on which the
        // method is called.
        const {
            panic!(
                "a transform has to rebuild this container; give its `impl Container` a `try_map_items`, or change the tree with `VisitMut`"
            )
        }
    }

    /// Whether the two containers have equal content, given that `equal` compares two items.
    /// `content_eq` calls it. The default compares the items in order; a map compares those with
    /// the same key.
    fn eq_by(&self, other: &Self, mut equal: impl FnMut(&Self::Item, &Self::Item) -> bool) -> bool {
        let mut others = other.items();
        self.items().all(|item| others.next().is_some_and(|other| equal(item, other)))
            && others.next().is_none()
    }

    /// A label for each item, in order, which `dump` shows. The default is none.
    fn item_keys(&self) -> impl Iterator<Item = &dyn Debug> {
        iter::empty()
    }

    /// Tries to delete some of the items, for `reduce_while`.
    #[doc(hidden)]
    fn shorten(_: Site<'_, Self>) {}

    /// `Some` only for `Vec`, with the casts between `Self` and `Vec<Self::Item>`.
    ///
    /// A walk that starts on a `Vec<Expr<T>>` has to run the hooks of `hooks(list: Vec<Expr<T>>)`
    /// on it. `Any` cannot recognise a type that may borrow, so the container says what it is.
    #[doc(hidden)]
    #[inline(always)]
    fn as_vec() -> Option<Casts<Self, Vec<Self::Item>>>
    where
        Self: Sized,
    {
        None
    }

    /// Like `as_vec`, for an `Option`.
    #[doc(hidden)]
    #[inline(always)]
    fn as_option() -> Option<Casts<Self, Option<Self::Item>>>
    where
        Self: Sized,
    {
        None
    }
}
