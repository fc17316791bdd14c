//! What generated code names. Not part of the public API: it changes without notice.

/// Calls a macro with `index pattern element marker` for each place of tuples up to twelve long.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        crate::__private::for_each_tuple!(
            $apply []
            0 P0 T0 M0, 1 P1 T1 M1, 2 P2 T2 M2, 3 P3 T3 M3, 4 P4 T4 M4, 5 P5 T5 M5,
            6 P6 T6 M6, 7 P7 T7 M7, 8 P8 T8 M8, 9 P9 T9 M9, 10 P10 T10 M10, 11 P11 T11 M11,
        );
    };
    ($apply:ident [$($done:tt)*]) => {};
    ($apply:ident [$($done:tt)*] $index:tt $($name:ident)+, $($rest:tt)*) => {
        $apply!($($done)* $index $($name)+);
        crate::__private::for_each_tuple!($apply [$($done)* $index $($name)+] $($rest)*);
    };
}
pub(crate) use for_each_tuple;

pub(crate) mod arity;
mod checks;
mod contents;
mod fields;
mod guard;
mod hashing;
pub mod in_place;
mod layout;
pub mod list_macro;
mod lowering;
pub(crate) mod marker;
pub mod matching;
mod nodes;
mod observing;
mod probes;
mod production;
mod reach;
mod reflection;
pub mod roots;
mod same;
mod seekers;
#[cfg(feature = "serde")]
pub mod serde;
mod showing;
mod standard;
pub(crate) mod step;
mod walk;

pub use alloc::borrow::Cow;
pub use alloc::boxed::Box;
pub use alloc::rc::Rc;
pub use alloc::string::String;
pub use alloc::sync::Arc;
pub use alloc::vec::Vec;
pub use ast_derive::{SerdeAttributes, continue_grammar, expand_node};
pub use core::{cfg, panic};
pub use core::cmp::{Eq, Ord, PartialEq, PartialOrd};
pub use core::convert::{From, Infallible, Into, TryFrom};
pub use core::fmt::{self, Debug};
pub use core::hash::Hasher;
pub use core::marker::{PhantomData, Sized};
pub use core::ops::FnOnce;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, str, u64, usize};
pub use core::result::Result::{self, Err, Ok};
pub use core::{
    clone::Clone, default::Default, hash::Hash, iter::IntoIterator, iter::Iterator, marker::Copy,
    ops::FnMut,
};

pub use self::arity::*;
pub use self::checks::*;
pub use self::contents::*;
pub use self::fields::*;
pub use self::guard::*;
pub use self::hashing::*;
pub use self::layout::*;
pub use self::lowering::*;
pub use self::marker::*;
pub use self::nodes::*;
pub use self::observing::*;
pub use self::probes::*;
pub use self::production::*;
pub use self::reach::*;
pub use self::reflection::*;
pub use self::roots::Marker;
pub use self::same::*;
pub use self::seekers::*;
pub use self::showing::*;
pub use self::step::{Boxed as InBox, Fallible, Mode, Plain, Resolved, Step, Unboxed};
pub use self::walk::*;
pub use crate::raw::{ListEdit, SharedSlice};
pub use crate::reflect::At;
pub use crate::{Comparable, Container, Flow, Node, Observable, Pattern, Splice, Subtree, ensure_stack};

/// Marks the items of a wrapper that are left to its `Container`.
pub type Unwalked<T> = T;

/// The traits that stand in where a probe finds nothing, or whose methods generated code calls.
pub mod fallbacks {
    pub use super::{
        Arity as _, CanHash as _, Denied as _, Finds as _, FindsNothing as _, Lacking as _,
        LacksHash as _, NoContents as _, NotOwn as _,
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
