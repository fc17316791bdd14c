//! `ast_match!`, and what it expands to.
//!
//! The macro knows no grammar. For the pattern `Neg(inner)` it writes, in short:
//!
//! ```text
//! let Some(Neg { 0: inner, .. }) = Subject(&expr).open(named()) else { /* next arm */ };
//! ```
//!
//! rustc infers from the struct pattern that [`Subject::open`] has to find a `Neg`, and infers the
//! route from `Expr` to `Neg` from the only impl that fits. Each arm is first tested by shared
//! reference and only then taken apart, so an arm that fails moves nothing.

pub mod coverage;
mod field_count;
mod guard_bindings;
mod lists;
mod literals;
mod route;
mod subject;

pub use self::field_count::FieldCount;
pub use self::guard_bindings::{ByReference, ByValue, Peek, keep_borrowed};
pub use self::lists::{back, front, items, length, rest};
pub use self::literals::{Constant, bytes, text};
pub use self::route::{named, slice, tuple};
pub use self::subject::{Subject, mismatch};
pub use ast_derive::expand_ast_match;

/// The traits whose methods an expansion calls.
pub mod fallbacks {
    pub use super::field_count::Uncounted as _;
    pub use super::guard_bindings::KeepMode as _;
    pub use super::literals::OtherConstant as _;
    pub use super::subject::{Owned as _, Scrutinee as _};
}

/// Rust's `match`, seeing through boxes and choices.
///
/// ```
/// use ast_core::{ast_match, grammar};
///
/// #[grammar]
/// mod calc {
///     pub enum Expr {
///         Add { left: Expr, right: Expr },
///         Neg(Expr),
///         Num(i64),
///     }
/// }
/// use calc::*;
///
/// fn simplify(expr: Expr) -> Expr {
///     ast_match!(match expr {
///         Neg(Neg(inner)) => inner,
///         Add { left: Num(0), right: kept } | Add { left: kept, right: Num(0) } => kept,
///         Neg(Num(n)) if n != i64::MIN => Num(-n).into(),
///         other => other,
///     })
/// }
///
/// assert_eq!(simplify(Neg::new(Neg::new(Num(7))).into()), Num(7).into());
/// ```
///
/// - It binds by value, by `&` or by `&mut`, as the matched expression does. By value, an arm
///   whose body uses a binding consumes the whole value, once the arm and its guard have matched.
/// - The arms cover every production, or the last is a catch-all. An arm does not count towards
///   that if it has a guard, or a production, a string or a list inside its pattern.
/// - Named fields may be left out. A tuple pattern lists every field but metadata, or ends in `..`.
/// - A string literal matches any owner of a string, and a slice pattern any standard list.
/// - A capitalised name is a node or a variant, and one in `SCREAMING_CASE` a constant.
#[macro_export]
macro_rules! ast_match {
    ($($input:tt)*) => {
        $crate::__private::matching::expand_ast_match! { $crate $($input)* }
    };
}
