//! What several passes do: build common nodes with their metadata, and ask about statements.

use ast_core::ast_match;

use crate::common::{FreshNames, Span};
use crate::grammar::*;

impl Program {
    pub fn fresh_names(&self) -> FreshNames {
        FreshNames::avoiding(self.find_all::<Var>().map(|var| &var.name))
    }
}

impl Declare {
    pub fn of(variable: &Var, value: Option<Expr>) -> Stmt {
        Declare::new(variable.ty, variable.clone(), value).with_meta_of(variable).into()
    }
}

impl Assign {
    pub fn statement(target: &Var, value: impl Into<Expr>) -> Stmt {
        let assign = Assign::new(target.clone(), value).with_ty(target.ty);
        Eval::new(assign.with_meta_of(target)).with_meta_of(target).into()
    }
}

impl Not {
    pub fn of(operand: impl Into<Expr>) -> Expr {
        let operand: Expr = operand.into();
        let span = *operand.span();
        Not::new(operand).with_ty(Type::Bool).with_span(span).into()
    }
}

impl While {
    pub fn forever(body: Vec<Stmt>, span: Span) -> Stmt {
        While::new(Bool::new(true).with_span(span), Block::of(body)).with_span(span).into()
    }
}

impl Stmt {
    pub fn is_loop(&self) -> bool {
        self.is_while() || self.is_do_while() || self.is_for()
    }

    /// The expression that the statement evaluates first and once, below any assignment that is
    /// the statement itself. Work can be moved from there to just before the statement.
    pub fn value_mut(&mut self) -> Option<&mut Expr> {
        ast_match!(match self {
            Eval { value: Assign { value } }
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
