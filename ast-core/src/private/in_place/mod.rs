//! Walking types that have `#[derive(Node)]`, whose fields no macro can see into.
//!
//! [`Field`] peels the containers off a field's type, down to a [`Leaf`]: a derived type, a tuple
//! or a value. A leaf hands its own fields to a [`Walker`]. Each kind of walk has one of those, and
//! a trait for the grammar's hooks, which its module implements.

/// Calls a macro for each tuple, with the index of each element and the names of its type and `Via`.
macro_rules! for_each_composite {
    ($apply:ident) => {
        crate::__private::for_each_tuple!(
            $apply []
            0 T0 V0, 1 T1 V1, 2 T2 V2, 3 T3 V3, 4 T4 V4, 5 T5 V5,
            6 T6 V6, 7 T7 V7, 8 T8 V8, 9 T9 V9, 10 T10 V10, 11 T11 V11,
        );
    };
}

/// Gives a trait the error for a field of a type that the grammar does not know.
macro_rules! with_unknown_type_error {
    ($item:item) => {
        #[diagnostic::on_unimplemented(
            message = "the grammar does not know how to walk `{Self}`",
            label = "this type, or one inside it, is unknown",
            note = "add `#[derive(ast_core::Node)]` to a type of your own, and `#[ast(wrapper)]` if its parameter is not the grammar's of that name",
            note = "implement `ast_core::Container` for a collection; a set, a cell, a range or a reference cannot hold a node",
            note = "the keys of a map need `Debug`, and what an `Rc` or an `Arc` holds needs `Clone`",
            note = "if it holds no nodes, list the whole type in `#[grammar(in_place, values(..))]`, or mark this field `#[ast(skip)]`"
        )]
        $item
    };
}

mod change;
mod compare;
mod field;
mod leaves;
mod listed;
mod map;
mod read;
mod shape;
mod sought;
mod walker;

pub use core::option::Option::{self, None, Some};
pub use core::primitive::bool;

pub use self::change::*;
pub use self::compare::*;
pub use self::field::*;
pub use self::leaves::*;
pub use self::listed::*;
pub use self::map::*;
pub use self::read::*;
pub use self::shape::*;
pub use self::sought::*;
pub use self::walker::Access::{Mutable, Shared};
pub use self::walker::*;

/// The traits that stand in where a derive's probe of a value finds nothing.
pub mod fallbacks {
    pub use super::Incomparable as _;
    pub use crate::__private::Lacking as _;
}
