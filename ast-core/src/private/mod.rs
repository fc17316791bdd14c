//! What generated code names. Not part of the public API: it changes without notice.
//!
//! Each folder serves one feature, and its `mod.rs` says what generated code calls there. Most
//! names are re-exported here, so the macro writes `__private::Walk` whichever file holds `Walk`.
//! Items of std are re-exported too, because the user's module may shadow them or have no prelude.
//!
//! Many traits have a parameter called `Via`, `Shape` or `Route` that no caller writes. An impl for
//! every node and an impl for every container would overlap. With a different `Via` each, they do
//! not, and rustc infers the one that applies.

#[cfg(feature = "arbitrary")]
pub mod arbitrary;
pub(crate) mod compare;
mod fields;
mod guard;
pub mod in_place;
mod inheritance;
mod layers;
mod lowering;
pub mod matching;
pub mod metadata;
mod nodes;
pub mod observe;
mod one_field;
pub mod path;
mod pattern;
pub mod print;
mod probes;
pub mod reduce;
mod reflect;
pub mod roots;
#[cfg(feature = "serde")]
pub mod serde;
pub(crate) mod transform;
mod tuples;
mod visit;

pub use alloc::borrow::Cow;
pub use alloc::boxed::Box;
pub use alloc::rc::Rc;
pub use alloc::string::String;
pub use alloc::sync::Arc;
pub use alloc::vec::Vec;
pub use ast_derive::{
    SerdeAttributes, continue_grammar, expand_node, expand_walk_field, resume_lowering,
};
pub use core::cmp::{Eq, Ord, PartialEq, PartialOrd};
pub use core::convert::{From, Infallible, Into, TryFrom};
pub use core::fmt::{self, Debug};
pub use core::hash::Hasher;
pub use core::marker::{PhantomData, Sized};
pub use core::ops::FnOnce;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, str, u64, usize};
pub use core::result::Result::{self, Err, Ok};
pub use core::{cfg, panic};
pub use core::{
    clone::Clone, default::Default, hash::Hash, iter::IntoIterator, iter::Iterator, marker::Copy,
    ops::FnMut,
};

pub use self::compare::equality::{
    AsNode, ContentEq, InItems, InReferences, Same, SameContent, by_user, is_shared, same_items,
    same_primitives, same_slices, same_subtrees,
};
pub use self::compare::hashing::{
    ByContents, ByHash, CanHash, ContentHash, Digest, Hashable, Hashed, Hashes, Keyed, LacksHash,
    OwnHash, hash_by_user, hash_items, hash_value, is_hashable,
};
pub use self::fields::contents::{Contents, NoContents, rebuild_borrowed};
pub use self::fields::layout::Layout;
pub use self::fields::markers::{
    Boxed, ByContainer, ByEq, BySlot, Custom, Direct, Gather, Items, ItemsOf, OfItems, OnNode,
    OnText, OnValue, Peel, Sliced,
};
pub use self::fields::tuple::Fields;
pub use self::guard::{grow_and_call, guarded, stack_is_low, stack_is_low_for_list};
pub use self::inheritance::call::{HookCall, by_default};
pub use self::inheritance::search::{Extent, FillSearch, Offer, is_set};
pub use self::inheritance::unshared::Unshared;
pub use self::lowering::borrowed::LowersRef;
pub use self::lowering::carried_values::{Kept, Unkept};
pub use self::lowering::lists::{array, collection, each, present, spliced};
pub use self::lowering::owned::{Lowerable, Lowered, Lowers};
pub use self::lowering::{infallible, never_lowered, unlisted};
pub use self::nodes::conversions::{new_subtree, one, opened, subtree, unsubtree};
pub use self::nodes::list_macro;
pub use self::nodes::membership::{Held, Member, Narrow};
pub use self::nodes::metadata::{Initial, Shares};
pub use self::nodes::reach::{Grammar, Graph, Reach, graph_of};
pub use self::observe::passes::{Observes, Passes};
pub use self::observe::watch::{
    Asks, Audience, Listener, Listeners, Place, Round, Watch, Watching,
};
pub use self::one_field::{ALL_FIELDS, TransformsField, VisitsField};
pub use self::pattern::production::{
    FieldPatterns, Fitted, OfProduction, Pointed, Tested, Tests, production,
};
pub use self::probes::type_checks::{
    AnyNode, Denied, Exactly, Finds, FindsNothing, HasPart, Here, InItem, InPart, No, OnlyValues,
    Probe, Reaches, Search, Yes, holds_no_nodes,
};
pub use self::probes::values::{Lacking, NotOwn, Opaque, Own, Parts, Value};
pub use self::reflect::field_reports::{
    Blind, ChildField, HookedField, ListField, MetaField, NodeField, OptionField, Primitive,
    Report, Searched, Sees, Shown, Sighted, ValueField, report,
};
pub use self::reflect::node_ref::{
    AnyRef, Collecting, Handle, Passed, Reflect, Show, Sink, member_handle,
};
pub use self::reflect::printing::{Operand, debug_handle, trees_differ};
pub use self::roots::Marker;
pub use self::transform::arity::{Arity, Both, Many, One, Optional, Pack};
pub use self::transform::boxing::{InBox, Unboxed};
pub use self::transform::node_hooks::{Fallible, Mode, Plain, Resolved, Step};
pub use self::transform::rewrite::{Counted, Rewritable, Rewriter, rewriter};
pub(crate) use self::tuples::for_each_tuple;
pub use self::visit::flow::Proceed;
pub use self::visit::fold::Folds;
pub use self::visit::for_each_mut::{Changeable, Changer, Offers};
pub use self::visit::lists::{Counter, walk_list, walk_list_mut, walk_option, walk_option_mut};
pub use self::visit::walk::{
    Around, AroundMut, Changing, Children, ChildrenMut, ChildrenMutOf, ChildrenOf, Declared,
    Driver, Enters, Through, ThroughMut, Visiting, Walk, WalkMut,
};
pub use crate::raw::{ListEdit, SharedSlice};
pub use crate::reflect::At;
pub use crate::{
    Comparable, Container, Flow, Node, Observable, Pattern, Splice, Subtree, ensure_stack,
};

/// Passes on the code of `api(arbitrary)`, or says which feature it needs.
#[cfg(feature = "arbitrary")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_arbitrary {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "arbitrary"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_arbitrary {
    ($($items:tt)*) => {
        ::core::compile_error!("`api(arbitrary)` needs a feature of `ast-core`; add `features = [\"arbitrary\"]` to it in Cargo.toml");
    };
}
pub use __with_arbitrary as with_arbitrary;

/// Tells the macro not to look for nodes in `T`. It writes this alias around the items of a wrapper
/// that has a `Container` impl, so that they are walked through that impl and not again as fields.
pub type Unwalked<T> = T;

/// The traits that generated code needs in scope: `Arity`, and the fallbacks of the probes.
pub mod fallbacks {
    pub use super::{
        Arity as _, CanHash as _, Denied as _, Finds as _, FindsNothing as _, Lacking as _,
        LacksHash as _, NoContents as _, NotOwn as _,
    };
}

/// The traits that `use my_grammar::*` brings into scope. They are unnamed, so that they cannot
/// clash with a node called `Node` or `Steps`.
pub mod methods {
    pub use crate::{
        Comparable as _, Inspect as _, Node as _, Queryable as _, QueryableMut as _,
        Reducible as _, Steps as _, Transformable as _, Visitable as _,
    };
}

/// The combinators that a grammar's `pat` module re-exports.
pub mod combinators {
    pub use crate::pattern::{GAP, both, contains, each, either, list, none, not, some, when};
}
