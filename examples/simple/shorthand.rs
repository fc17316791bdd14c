//! What several passes do: build common nodes, and ask about statements.

use ast_core::ast_match;

use crate::grammar::simple::*;

impl Block {
    pub fn of(body: Vec<Stmt>) -> Stmt {
        Block::new(body).into()
    }
}

impl Declare {
    pub fn of(variable: &Var, value: Option<Expr>) -> Stmt {
        Declare::new(variable.ty, variable.clone(), value).into()
    }
}

impl Stmt {
    /// The expression that the statement evaluates, which it does first and once. Work can be moved
    /// from there to just before the statement.
    pub fn value_mut(&mut self) -> Option<&mut Expr> {
        ast_match!(match self {
            Assign { value }
            | Eval { value }
            | Declare { value: Some(value) }
            | Print { value }
            | If { cond: value }
            | Switch { value }
            | Return { value: Some(value) } => Some(value),
            _ => None,
        })
    }
}
