//! The calls into the views that a generated `Debug` and the assertion macros make.

use core::fmt;

use super::node_ref::Show;
use crate::__private::roots::Holding;
use crate::reflect::query_roots::Tops;
use crate::view::parts::Part;
use crate::view::{Dump, diff};

/// The `Debug` form of a `NodeRef`, which needs no `Debug` of the nodes.
pub fn debug_handle<'a, R: Show<'a>>(node: R, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(formatter, "{}", Dump::new(Part::Node(node)).compact())
}

/// Brings the two operands of `assert_tree_eq!` to one type. The macro calls
/// `(&left).__paired_with(&right)`, and Rust dereferences both as needed, so a `&Expr` can be
/// compared with an `Expr`.
pub trait Operand<Gate>: Holding<Gate> {
    fn __paired_with<'a>(&'a self, other: &'a Self) -> (&'a Self, &'a Self) {
        (self, other)
    }
}

impl<Gate, T: Holding<Gate> + ?Sized> Operand<Gate> for T {}

/// Panics with the message of a failed `assert_tree_eq!` or `assert_content_eq!`.
#[cold]
#[track_caller]
pub fn trees_differ<'a, R: Show<'a>, Via, T: Tops<'a, R, Via>>(
    left: T,
    right: T,
    with_meta: bool,
    message: fmt::Arguments<'_>,
) -> ! {
    let trees = [left, right].map(T::part);
    panic!("{}", diff::failure_message(trees, with_meta, message))
}
