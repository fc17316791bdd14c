//! The language as a grammar: as it is, with closures, since `#[prune]` goes by what the types
//! allow and not by the tree, and with `Observe`.

macro_rules! language {
    ($name:ident($($api:ident)?) $(, $closure:ident)?) => {
        pub mod $name {
            pub use self::nodes::*;
            use crate::script::tokens::{Parser, Token};

            #[ast_core::grammar(api(default, $($api)?), meta(span: Span), values(Op))]
            mod nodes {
                use crate::script::tokens::{Op, Span};

                pub struct Program { functions: Vec<Function> }
                pub struct Function { name: String, params: Vec<Param>, body: Vec<Stmt> }
                pub struct Param { name: String }

                pub enum Stmt {
                    Let { name: String, value: Expr },
                    Assign { target: Expr, value: Expr },
                    Eval { value: Expr },
                    If { cond: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt> },
                    While { cond: Expr, body: Vec<Stmt> },
                    Return { value: Option<Expr> },
                    Break,
                }

                pub enum Expr {
                    Num { value: i64 },
                    Str { text: String },
                    Bool { value: bool },
                    Var { name: String },
                    Negate { operand: Expr },
                    Binary { left: Expr, op: Op, right: Expr },
                    Call { callee: Expr, args: Vec<Expr> },
                    Index { base: Expr, index: Expr },
                    Field { base: Expr, name: String },
                    List { items: Vec<Expr> },
                    Choose { cond: Expr, then: Expr, otherwise: Expr },
                    $($closure { body: Vec<Stmt> },)?
                }
            }

            pub fn parse(tokens: &[Token]) -> Program {
                Program::new(Parser::new(tokens).list(function))
            }

            fn function(p: &mut Parser<'_>) -> Function {
                let (Token::Function(name), span) = p.token() else { panic!("expected a function") };
                Function { name: name.into(), params: p.list(param), body: p.list(stmt), span }
            }

            fn param(p: &mut Parser<'_>) -> Param {
                let (Token::Param(name), span) = p.token() else { panic!("expected a parameter") };
                Param { name: name.into(), span }
            }

            fn stmt(p: &mut Parser<'_>) -> Stmt {
                let (token, span) = p.token();
                match token {
                    Token::Let(name) => Let { name: name.into(), value: expr(p), span }.into(),
                    Token::Assign => Assign { target: expr(p), value: expr(p), span }.into(),
                    Token::Eval => Eval { value: expr(p), span }.into(),
                    Token::If => {
                        If { cond: expr(p), then: p.list(stmt), otherwise: p.list(stmt), span }.into()
                    }
                    Token::While => While { cond: expr(p), body: p.list(stmt), span }.into(),
                    Token::Return => Return { value: p.optional(expr), span }.into(),
                    Token::Break => Break { span }.into(),
                    _ => panic!("expected a statement"),
                }
            }

            fn expr(p: &mut Parser<'_>) -> Expr {
                let (token, span) = p.token();
                match token {
                    Token::Num(value) => Num { value, span }.into(),
                    Token::Str(text) => Str { text: text.into(), span }.into(),
                    Token::Bool(value) => Bool { value, span }.into(),
                    Token::Var(name) => Var { name: name.into(), span }.into(),
                    Token::Negate => Negate { operand: expr(p), span }.into(),
                    Token::Binary(op) => Binary { left: expr(p), op, right: expr(p), span }.into(),
                    Token::Call => Call { callee: expr(p), args: p.list(expr), span }.into(),
                    Token::Index => Index { base: expr(p), index: expr(p), span }.into(),
                    Token::Field(name) => Field { base: expr(p), name: name.into(), span }.into(),
                    Token::List => List { items: p.list(expr), span }.into(),
                    Token::Choose => {
                        Choose { cond: expr(p), then: expr(p), otherwise: expr(p), span }.into()
                    }
                    $(Token::$closure => $closure { body: p.list(stmt), span }.into(),)?
                    _ => panic!("expected an expression"),
                }
            }
        }
    };
}

language!(flat());
language!(nested(), Closure);
language!(observed(observe));

use self::flat::*;
use crate::work::Digest;

impl Visit<'_> for Digest {
    fn pre_stmt(&mut self, _: &Stmt) {
        self.add(0_u8);
    }

    fn pre_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Num(num) => self.add((num.value, num.span)),
            Expr::Var(var) => self.add((&var.name, var.span)),
            _ => {}
        }
        self.add(1_u8);
    }
}

/// Equal to `by_hand::digest` of the same program.
pub fn digest(program: &Program) -> u64 {
    let mut digest = Digest::default();
    program.visit(&mut digest);
    digest.finish()
}
