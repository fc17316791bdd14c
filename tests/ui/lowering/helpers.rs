use ast_core::{grammar, lowering};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span;

#[grammar(api(), meta(span: crate::Span))]
mod a {
    pub enum Expr { Var(String, usize), Call(Vec<Expr>), Binary(Op, Expr, Expr), Not(Expr) }
    pub enum Op { Add }
}

#[grammar(extends = super::a)]
mod b {
    pub enum Expr { Not(Atom) }
    pub struct Atom;
}

#[lowering(from = a, to = b)]
trait Lower {
    fn next(&mut self, slot: usize) -> usize;
    fn fresh(&mut self, hint: &str) -> String;
    fn widen(&mut self, span: Span) -> Span;
    fn flip(&mut self, op: a::Op) -> b::Op;
    fn negated(&mut self, operand: a::Expr) -> b::Expr;
    fn reversed(&mut self, all: Vec<a::Expr>) -> Vec<b::Expr>;
    fn folded(&mut self, operand: b::Expr) -> b::Expr;
    fn hoisted(&mut self, operand: b::Expr) -> b::Atom;
}

fn main() {}
