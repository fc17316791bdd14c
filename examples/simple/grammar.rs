//! A small language like C, and SIMPLE, its three-address form. Operands are evaluated from left to right.

use ast_core::grammar;

#[grammar(api(default, path, arbitrary, reduce), meta(span: Span), inherit(span), values(Op))]
pub mod source {
    use crate::common::{Op, Span};

    /// Functions and globals can be used anywhere, even before they are declared.
    pub struct Program {
        items: Vec<Item>,
    }

    pub enum Item {
        Function { result: Type, name: String, parameters: Vec<Parameter>, body: Vec<Stmt> },
        Global { type_: Type, variable: Var, value: Option<Constant> },
    }

    pub struct Parameter {
        type_: Type,
        variable: Var,
    }

    /// A declared variable is in scope after its value, and starts as 0 or `false` without one.
    /// `Trace` prints `label = value`: its label stays when a pass renames the variable.
    pub enum Stmt {
        Declare { type_: Type, variable: Var, value: Option<Expr> },
        Eval { value: Expr },
        Print { value: Expr },
        Trace { variable: Var, label: String },
        Block { body: Vec<Stmt> },
        If { cond: Expr, then: Stmt, otherwise: Option<Stmt> },
        While { cond: Expr, body: Stmt },
        DoWhile { body: Stmt, cond: Expr },
        For { init: Option<Init>, cond: Option<Expr>, step: Option<Expr>, body: Stmt },
        Switch { value: Expr, cases: Vec<Case> },
        Break,
        Continue,
        Return { value: Option<Expr> },
    }

    pub enum Init {
        Declare(Declare),
        Expr(Expr),
    }

    /// Falls through to the next, and is a scope of its own. `default` has no label.
    pub struct Case {
        label: Option<i64>,
        body: Vec<Stmt>,
    }

    /// `check` fills in `ty` and `is_global`, and every pass keeps them right.
    #[ast(meta(ty: Type))]
    pub enum Expr {
        Constant(Constant),
        Var {
            name: String,
            #[ast(meta)]
            is_global: bool,
        },
        Negate {
            operand: Expr,
        },
        Not {
            operand: Expr,
        },
        Binary {
            left: Expr,
            op: Op,
            right: Expr,
        },
        Logical {
            left: Expr,
            op: Logic,
            right: Expr,
        },
        Assign {
            target: Var,
            value: Expr,
        },
        Call {
            function: String,
            args: Vec<Expr>,
        },
    }

    #[ast(node)]
    pub enum Constant {
        #[ast(meta(ty: Type = Type::Int))]
        Num { value: i64 },
        #[ast(meta(ty: Type = Type::Bool))]
        Bool { value: bool },
    }

    pub enum Logic {
        And,
        Or,
    }

    #[derive(Default)]
    pub enum Type {
        Int,
        Bool,
        Void,
        /// Not yet checked, or already reported as an error.
        #[default]
        Unknown,
    }
}

/// Each statement has one operation at most, on constants and variables, and there is one loop.
#[grammar(
    extends = super::source,
    remove(While, DoWhile, For, Init, Logical, Logic, Expr::Assign)
)]
pub mod simple {
    /// A body is one statement. With `pack`, a pass can still replace any statement by several,
    /// and they get braces where they need them.
    #[ast(pack = Block::of)]
    pub enum Stmt {
        Assign { target: Var, value: Expr },
        Loop { body: Stmt },
    }

    pub enum Expr {
        Atom(Atom),
        Negate { operand: Atom },
        Not { operand: Atom },
        Binary { left: Atom, op: Op, right: Atom },
        Call { function: String, args: Vec<Atom> },
    }

    pub enum Atom {
        Constant,
        Var,
    }
}

pub use source::*;
