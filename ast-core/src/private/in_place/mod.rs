//! Walks types that no macro can see into: the fields of a `#[derive(Node)]`, and the root of a walk.
//!
//! A derive emits `<Vec<Expr> as Found<..>>::read` for a field. To prove [`Found`], rustc takes the
//! type apart, and infers a *via*: a type that mirrors the field and says what each level of it is.
//! For `Vec<Expr>` that is, in short, `Items<Derived>`. Each job is then a trait on the via.
//!
//! | File | Job |
//! |---|---|
//! | `found`, `holder`, `values` | The rules by which a via is inferred. |
//! | `via` | The vias, and what follows from one alone. |
//! | `read`, `change`, `map`, `refill` | The walks by `&`, by `&mut` and by value. |
//! | `compare`, `hash` | `content_eq` and `ByContent`. |
//! | `seek` | `for_each_meta`. |
//! | `explore`, `table` | Which nodes and hooks a type can hold. |
//! | `listed` | The way from a derived type to its hooks. |
//!
//! The jobs are constants that point to functions. A level with nothing to do, such as one without
//! hooks, can then name the function of the next. That matters because rustc limits how often one
//! function is instantiated on the way down a grammar.

/// Calls a macro for each tuple, with `index type item hooks via` for each of its elements.
macro_rules! for_each_composite {
    ($apply:ident) => {
        crate::__private::for_each_tuple!(
            $apply []
            0 T0 I0 H0 V0, 1 T1 I1 H1 V1, 2 T2 I2 H2 V2, 3 T3 I3 H3 V3, 4 T4 I4 H4 V4,
            5 T5 I5 H5 V5, 6 T6 I6 H6 V6, 7 T7 I7 H7 V7, 8 T8 I8 H8 V8, 9 T9 I9 H9 V9,
            10 T10 I10 H10 V10, 11 T11 I11 H11 V11,
        );
    };
}

pub(crate) mod change;
mod compare;
pub(crate) mod explore;
pub(crate) mod found;
mod hash;
pub(crate) mod holder;
pub(crate) mod listed;
pub(crate) mod map;
pub(crate) mod read;
mod refill;
pub(crate) mod seek;
mod table;
pub(crate) mod values;
pub(crate) mod via;

pub use core::cmp::PartialEq;
pub use core::fmt::Debug;
pub use core::hash::{Hash, Hasher};
pub use core::marker::Sized;
pub use core::ops::FnOnce;
pub use core::option::Option::{self, None, Some};
pub use core::primitive::{bool, u64, usize};
pub use core::result::Result::{self, Ok};

pub use self::change::{Change, ChangeFields, ChangeHooks, Changer, RunsMut, changer};
pub use self::compare::{
    Compare, CompareFields, Complains, Equality, OwnEq, is_other_function, is_same_variant,
};
pub use self::explore::{Explore, ExploreFields, Explorer, Inert, Numbered};
pub use self::found::{
    Everywhere, Field, Found, Given, Holds, Implies, In, Is, Marks, MarksAt, Prefers, Role, Tie,
    Unhooked, Vouches,
};
pub use self::hash::{Digests, HashFields, hash_variant};
pub use self::holder::Special;
pub use self::listed::{
    Derives, Deriving, Existing, Hooked, Listed, Listing, Names, Underived, Wrapper,
    assert_derived, assert_probed,
};
pub use self::map::{Map, MapFields, MapHooks, Mapping, Rebuilding, RunsOwned, certain};
pub use self::read::{Read, ReadFields, ReadHooks, Reader, Reading, Reporting, Runs, reader};
pub use self::seek::{SeekFields, Seeks};
pub use self::table::{Table, table_words};
pub use self::values::{Marked, Parameter, Shows, Sight, UserValue, skipped};
pub use self::via::{At, Entry, Via, Wrapped};
pub use super::path::{Identity, in_field};
pub use super::{Digest, Driver, One, Sees, metadata};

/// The traits that stand in where a probe finds nothing.
pub mod fallbacks {
    pub use super::compare::{ByFields as _, Incomparable as _};
    pub use super::hash::Unhashable as _;
    pub use super::listed::{Underived as _, Unlisted as _};
    pub use super::values::Unseen as _;
}
