//! CPython's grammar, and the passes that `export.py` also runs.

use ast_core::{Splice, grammar};
use serde::{Deserialize, Serialize};

pub use self::generated::*;

#[grammar(
    file = "../../../shared/grammars/Python.asdl",
    api(default, arbitrary),
    types(constant = super::Constant),
    derive(serde::Serialize, serde::Deserialize)
)]
mod generated {}

/// Numbers are kept as text, since JSON has no big integers and no infinity.
#[derive(arbitrary::Arbitrary, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    None,
    Ellipsis,
    Bool(bool),
    Number(String),
    Str(String),
    /// A string with a lone surrogate, which UTF-8 cannot hold.
    CodePoints(Vec<u32>),
    Bytes(Vec<u8>),
}

/// A node's kind, and its line and column if it has them.
pub type Step = (String, Option<(i64, i64)>);

#[derive(Default)]
pub struct Order(pub Vec<Step>);

macro_rules! record {
    ($($hook:ident($node:ident: $ty:ty) => $place:expr;)*) => {
        impl Visit<'_> for Order {
            $(fn $hook(&mut self, $node: &$ty) {
                self.0.push(($node.kind().name().to_owned(), $place));
            })*
        }
    };
}

record! {
    pre_mod(node: Mod) => None;
    pre_stmt(node: Stmt) => Some((*node.lineno(), *node.col_offset()));
    pre_expr(node: Expr) => Some((*node.lineno(), *node.col_offset()));
    pre_pattern(node: Pattern) => Some((*node.lineno(), *node.col_offset()));
    pre_excepthandler(node: Excepthandler) => Some((*node.lineno(), *node.col_offset()));
    pre_type_ignore(node: TypeIgnore) => None;
    pre_arg(node: Arg) => Some((node.lineno, node.col_offset));
    pre_keyword(node: Keyword) => Some((node.lineno, node.col_offset));
    pre_alias(node: Alias) => Some((node.lineno, node.col_offset));
    pre_arguments(node: Arguments) => None;
    pre_comprehension(node: Comprehension) => None;
    pre_withitem(node: Withitem) => None;
    pre_match_case(node: MatchCase) => None;
}

/// Counts the statements that it changes.
#[derive(Default)]
pub struct Simplify {
    pub expanded: usize,
    pub split: usize,
    pub deleted: usize,
}

impl Transform for Simplify {
    fn post_stmt_aug_assign(&mut self, node: Box<StmtAugAssign>) -> Splice<Stmt> {
        let (Some(name), Operator::Add) = (node.target.as_expr_name(), node.op) else {
            return node.into();
        };
        self.expanded += 1;
        let read = ExprName { ctx: ExprContext::Load, ..name.clone() };
        let StmtAugAssign { target, op, value, lineno, col_offset, end_lineno, end_col_offset } =
            *node;
        let sum = ExprBinOp {
            lineno,
            col_offset,
            end_lineno,
            end_col_offset,
            ..ExprBinOp::new(read, op, value)
        };
        let assign = StmtAssign::new(vec![target], sum, None);
        StmtAssign { lineno, col_offset, end_lineno, end_col_offset, ..assign }.into()
    }

    fn post_stmt_import(&mut self, mut node: Box<StmtImport>) -> Splice<Stmt> {
        let names = std::mem::take(&mut node.names);
        self.split += usize::from(names.len() > 1);
        names
            .into_iter()
            .map(|name| Stmt::from(StmtImport { names: vec![name], ..*node }))
            .collect()
    }

    fn post_stmt_assert(&mut self, _: Box<StmtAssert>) -> Splice<Stmt> {
        self.deleted += 1;
        Splice::empty()
    }
}
