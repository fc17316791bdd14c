//! The tree of a PHP script.

use ast_core::grammar;

#[grammar(
    strict,
    api(default, try_transform, observe, content_hash, arbitrary),
    hooks(block: Vec<Statement>),
    meta(span: Span)
)]
pub mod php {
    use crate::common::Span;

    pub struct Script {
        statements: Vec<Statement>,
    }

    pub enum Statement {
        Eval { expr: Expr },
        Echo { values: Vec<Expr> },
        If { cond: Expr, then: Vec<Statement>, otherwise: Vec<Statement> },
        While { cond: Expr, body: Vec<Statement> },
        Return { value: Option<Expr> },
        Include { path: Expr },
        Function { name: String, params: Vec<String>, body: Vec<Statement> },
        Class { name: String, parent: Option<String>, members: Vec<Member> },
        Namespace { name: Option<String>, body: Vec<Statement> },
        Comment(Comment),
    }

    pub enum Member {
        Property { visibility: Visibility, name: String, initial: Option<Expr> },
        Method { visibility: Visibility, name: String, params: Vec<String>, body: Vec<Statement> },
        Comment(Comment),
    }

    pub struct Comment {
        /// With its `//`, `#` or `/*` and `*/`.
        text: String,
    }

    pub enum Expr {
        Assign { target: Place, value: Expr },
        BinOp { left: Expr, op: Op, right: Expr },
        Not { operand: Expr },
        Negate { operand: Expr },
        Call { name: String, args: Vec<Expr> },
        MethodCall { object: Expr, name: String, args: Vec<Expr> },
        New { class: String, args: Vec<Expr> },
        Place(Place),
        Constant { name: String },
        Int(i64),
        Str(String),
    }

    /// What can be assigned to.
    pub enum Place {
        Var { name: String },
        Access { object: Expr, name: String },
    }

    pub enum Op {
        Or,
        And,
        Equal,
        NotEqual,
        Identical,
        NotIdentical,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Concat,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
    }

    pub enum Visibility {
        Public,
        Protected,
        Private,
    }
}
