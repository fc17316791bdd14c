//! A language of integers and lists, with five kinds of sugar, and the same without them.

use ast_core::grammar;

#[grammar(api(default, arbitrary, reduce), meta(span: Span), inherit(span), values(Op))]
pub mod sweet {
    use crate::common::{Op, Span};

    pub struct Program {
        body: Vec<Stmt>,
    }

    /// A target is a variable with any number of subscripts.
    pub enum Stmt {
        /// Evaluates the value, and then the target's subscripts.
        Assign {
            target: Expr,
            value: Expr,
        },
        Eval {
            value: Expr,
        },
        If {
            cond: Expr,
            then: Vec<Stmt>,
            otherwise: Vec<Stmt>,
        },
        While {
            cond: Expr,
            body: Vec<Stmt>,
        },
        DoWhile {
            body: Vec<Stmt>,
            cond: Expr,
        },
        /// Sugar: `x += a`. Evaluates the target's subscripts, the target, and then the value.
        Compound {
            target: Expr,
            op: Op,
            value: Expr,
        },
        /// Sugar: `a = b = c = 42`. Assigns from right to left.
        Chain {
            targets: Vec<Expr>,
            value: Expr,
        },
        /// Sugar: `otherwise` runs only if the body never did.
        WhileElse {
            cond: Expr,
            body: Vec<Stmt>,
            otherwise: Vec<Stmt>,
        },
    }

    pub enum Expr {
        Num {
            value: i64,
        },
        Var {
            name: String,
        },
        List {
            items: Vec<Expr>,
        },
        Binary {
            left: Expr,
            op: Op,
            right: Expr,
        },
        Call {
            function: String,
            args: Vec<Expr>,
        },
        /// Sugar: `x[5][1][3]`.
        Subscripts {
            base: Expr,
            subscripts: Vec<Subscript>,
        },
        /// Sugar: `9 subtract 3 multiply 3`, from left to right.
        Infix {
            first: Expr,
            links: Vec<Link>,
        },
    }

    pub struct Subscript {
        index: Expr,
    }

    pub struct Link {
        function: String,
        operand: Expr,
    }
}

#[grammar(extends = super::sweet, remove(Compound, Chain, WhileElse, Subscripts, Subscript, Infix, Link))]
pub mod plain {
    pub enum Expr {
        Index { base: Expr, index: Expr },
    }
}
