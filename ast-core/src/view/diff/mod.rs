//! Assertions that say where two trees differ.

mod locate;
mod message;

use core::fmt;

use self::locate::first_difference;
use self::message::FailureMessage;
use crate::__private::Show;
use crate::view::parts::Part;

/// Like `assert_eq!` for two nodes or containers of nodes, but a failure names the path to the
/// first difference instead of printing both trees. A format string and arguments may follow.
///
/// ```should_panic
/// # #[ast_core::grammar] mod calc { pub enum Expr { Add { left: Expr, right: Expr }, Num(i64) } }
/// # use calc::*;
/// ast_core::assert_tree_eq!(Add::new(Num(1), Num(2)), Add::new(Num(1), Num(3)));
/// ```
///
/// ```text
/// the trees differ at `right.0`, in `Num`
///   left: 2
///  right: 3
/// ```
#[macro_export]
macro_rules! assert_tree_eq {
    ($($arguments:tt)*) => {
        $crate::__assert_trees!(::core::cmp::PartialEq::eq, true, $($arguments)*)
    };
}

/// Like [`assert_tree_eq!`], but ignores metadata, as [`content_eq`](crate::Comparable::content_eq) does.
#[macro_export]
macro_rules! assert_content_eq {
    ($($arguments:tt)*) => {
        $crate::__assert_trees!($crate::__private::SameContent::same_content, false, $($arguments)*)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __assert_trees {
    ($equal:expr, $with_meta:expr, $left:expr, $right:expr $(,)?) => {
        $crate::__assert_trees!($equal, $with_meta, $left, $right, "")
    };
    ($equal:expr, $with_meta:expr, $left:expr, $right:expr, $($message:tt)+) => {
        {
            use $crate::__private::Operand as _;
            match (&$left).__paired_with(&$right) {
                (left, right) if $equal(left, right) => {}
                (left, right) => $crate::__private::trees_differ(
                    left,
                    right,
                    $with_meta,
                    ::core::format_args!($($message)+),
                ),
            };
        }
    };
    ($($other:tt)*) => {
        ::core::compile_error!("expected two trees, and optionally a message: `(left, right, \"..\")`")
    };
}

/// The message of a failed assertion.
pub fn failure_message<'a, R: Show<'a>>(
    [left, right]: [Part<R>; 2],
    with_meta: bool,
    message: fmt::Arguments<'_>,
) -> impl fmt::Display {
    FailureMessage { difference: first_difference(left, right, with_meta), with_meta, message }
}
