//! From a tree back to source: printers that put in the right brackets, and edits that keep comments.
//!
//! A [`Style`] stands for a language. Each type of the tree implements [`Print`] for it, mostly with
//! [`template!`]. This module knows no grammar, so it prints any tree.
//!
//! ```
//! use ast_core::print::*;
//!
//! enum Expr { Sub(Box<Expr>, Box<Expr>), Neg(Box<Expr>), Num(i64) }
//!
//! struct C;
//!
//! impl Style for C {
//!     const TOKENS: &[&str] = &["--"];
//! }
//!
//! impl Print<C> for Expr {
//!     const BRACKETS: Brackets = Brackets::Operand("(", ")");
//!
//!     fn print(&self, out: &mut Printer<C>) {
//!         match self {
//!             Expr::Sub(left, right) => template!(out, Left(1), "$left - $right"),
//!             Expr::Neg(operand) => template!(out, Right(2), "-$operand"),
//!             Expr::Num(value) => out.token(value),
//!         }
//!     }
//! }
//!
//! let num = |value| Box::new(Expr::Num(value));
//! let tree = Expr::Sub(num(1), Box::new(Expr::Sub(num(2), Box::new(Expr::Neg(num(-3))))));
//! assert_eq!(C.print(&tree), "1 - (2 - - -3)");
//! ```
//!
//! [`Style::reprint`] edits a tree's source to fit a changed tree. In [the manual](crate#the-manual),
//! `printing.md` has the rules of templates, and `codemods.md` those of reprinting.

mod macros;
mod not_starting;
pub(crate) mod printer;
mod reprint;
mod style;
mod tokens;
mod transcript;
mod values;

pub use self::not_starting::NotStarting;
pub use self::printer::Printer;
pub use self::reprint::{Edit, ReprintError, ReprintErrorKind, Reprinted};
pub use self::style::Binds::{self, Left, Neither, Right};
pub use self::style::{Brackets, Print, Style};
#[doc(inline)]
pub use crate::{assert_round_trip, template};
