//! The parser reads `"foo $b"` as `"foo " . $b . ""`. This pass removes the empty strings.
//!
//! It also drops a conversion to string: `5 . ""` is `"5"`, and becomes `5`.

use ast_core::ast_match;

use crate::language::*;

pub struct RemoveConcatNull;

impl Transform for RemoveConcatNull {
    // A `post` hook runs after the children, so both operands are already clean.
    fn post_bin_op(&mut self, node: Box<BinOp>) -> Expr {
        ast_match!(match node {
            BinOp { left: Str(""), op: Op::Concat, right } => right,
            BinOp { left, op: Op::Concat, right: Str("") } => left,
            other => other.into(),
        })
    }
}
