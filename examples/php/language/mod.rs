//! A subset of PHP 8: its grammar, parser and printer.
//!
//! - Statements: expressions, `echo`, `if`, `elseif`, `else`, `while`, `return`, `include`,
//!   functions, classes with properties and methods, and namespaces.
//! - Expressions: variables, constants, decimal integers, strings, `=`, calls, `new`, `->`, `!`,
//!   unary `-`, and `* / % + - . < <= > >= == != === !== && ||`.
//! - Strings: every escape, if the result is UTF-8, and `$a`, `$a->b`, `{$a}` and `{$a->b->c}`.
//!
//! Anything else is refused with its line and column. Comments between statements and between
//! members are in the tree, and others are dropped unless the layout is kept.
//! CRLF is read as LF, inside a string too.

mod editing;
mod grammar;
pub mod lexer;
mod operators;
mod parser;
mod printer;
mod strings;

pub use self::editing::Layout;
pub use self::grammar::php::*;
pub use self::parser::parse;
pub use self::printer::Php;

/// For `--help`.
pub const SUBSET: &str = "The subset of PHP: assignment, echo, if, while, return, include, \
    functions, classes, methods,\nnamespaces, calls, operators, integers and strings.";
