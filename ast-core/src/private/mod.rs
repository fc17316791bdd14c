//! What generated code needs. Not part of the public API: it changes without notice.

mod impls;
pub mod matching;
pub mod nodes;
pub(crate) mod reach;
#[cfg(feature = "serde")]
pub mod serde;
mod value;

pub use alloc::boxed::Box;
pub use alloc::rc::Rc;
pub use alloc::string::String;
pub use alloc::sync::Arc;
pub use alloc::vec::Vec;
pub use ast_derive::SerdeAttributes;
pub use core::cmp::{Eq, Ord, PartialEq, PartialOrd};
pub use core::convert::{From, Infallible, Into, TryFrom};
pub use core::fmt::{self, Debug};
pub use core::marker::{PhantomData, Sized};
pub use core::ops::FnOnce;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, str, usize};
pub use core::result::Result::{self, Err, Ok};
pub use core::{
    clone::Clone, default::Default, hash::Hash, iter::Iterator, marker::Copy, ops::FnMut,
};

pub use crate::__private::reach::{Grammar, Graph, Reach, Seeker, graph_of};
pub use crate::__private::value::*;
pub use crate::compare::{ContentEq, SameContent, same_items, same_subtrees};
pub use crate::container::{Adapter, Layout};
pub use crate::node::{Folds, Held, Member, Narrow, Shares};
pub use crate::pattern::marker::*;
pub use crate::pattern::shape::{Fields, Shape, argument, flat::*, shape};
pub use crate::raw::{ListEdit, Shell};
pub use crate::reflect::source::{Handle, Reflect, Show, Sink, debug_handle};
pub use crate::stack::{grow_and_call, guarded, stack_is_low};
pub use crate::transform::arity::*;
pub use crate::transform::rewrite::Rewritable;
pub use crate::transform::step::{Boxed as InBox, Fallible, Plain, Resolved, Step, Unboxed};
pub use crate::view::diff::{Operand, trees_differ};
pub use crate::visit::{
    Proceed, Sought, Walk, WalkMut, Wrap, walk_list, walk_list_mut, walk_option, walk_option_mut,
};
pub use crate::{__impls as impls, Container, Flow, Node, Pattern, Splice, Subtree};

/// `Subtree::from`, without a choice of impls for the user's compiler to make.
#[inline]
pub fn subtree<T>(boxed: Box<T>) -> Subtree<T> {
    Subtree::from(boxed)
}

/// `Subtree::into_box`. For a method, or a path through a type, rustc searches every trait in scope,
/// and those of a large grammar have thousands of hooks.
#[inline]
pub fn unsubtree<T>(subtree: Subtree<T>) -> Box<T> {
    subtree.into_box()
}

/// `Subtree::new`, for the same reason.
#[inline]
pub fn new_subtree<T>(node: T) -> Subtree<T> {
    Subtree::new(node)
}

/// The end of a `try_from` to a production.
#[inline]
pub fn opened<T, C>(found: Result<Subtree<T>, C>) -> Result<T, C> {
    found.map(Subtree::into_inner)
}

/// A splice of one element.
#[inline]
pub fn one<T>(item: T) -> Splice<T> {
    Splice::one(item)
}

/// What is named for every node, in one token instead of four: rust-analyzer limits the size of an
/// expansion. Only the anonymous constant imports these, so that no trait gets into the user's scope.
pub mod short {
    pub use super::{
        ContentEq as __ContentEq, Err as __Err, Flow as __Flow, FnOnce as __FnOnce, Held as __Held,
        InBox as __InBox, Into as __Into, Member as __Member, Node as __Node, None as __None,
        Ok as __Ok, OnNode as __OnNode, Option as __Option, Proceed as __Proceed,
        Reflect as __Reflect, Resolved as __Resolved, Sink as __Sink, Sized as __Sized,
        Some as __Some, Sought as __Sought, Unboxed as __Unboxed, Value as __Value, Walk as __Walk,
        WalkMut as __WalkMut, Wrap as __Wrap, bool as __bool, new_subtree as __new_subtree,
        same_items as __same_items, same_subtrees as __same_subtrees, subtree as __subtree,
        unsubtree as __unsubtree, usize as __usize, walk_list as __walk_list,
        walk_list_mut as __walk_list_mut, walk_option as __walk_option,
        walk_option_mut as __walk_option_mut,
    };
}

/// The traits that a grammar's module re-exports without their names.
pub mod methods {
    pub use crate::{
        Comparable as _, Inspect as _, Node as _, Queryable as _, QueryableMut as _, Steps as _,
        Transformable as _, Visitable as _,
    };
}

/// The combinators that a grammar's `pat` module re-exports.
pub mod combinators {
    pub use crate::pattern::{GAP, both, contains, each, either, list, none, not, some, when};
}
