use ast_core::{grammar, lowering};

#[grammar(api())]
mod a {
    pub enum Expr { Neg(Expr), Var(String), Call { name: char, args: Vec<Expr> } }
}

#[grammar(extends = super::a, remove(Neg))]
mod b {
    pub enum Expr { Var(usize), Call { slot: u8, args: Vec<Expr> } }
}

#[lowering(from = a, to = b)]
trait Infallible {
    fn slot(&mut self, name: char) -> u8;
    fn find(&mut self, name: String) -> Option<usize>;
    fn resolve(&mut self, name: &str) -> Result<usize, String>;
    fn lower_ngg(&mut self, node: a::Neg) -> b::Expr;
    fn lower_exprs_list(&mut self, nodes: Vec<a::Expr>) -> Vec<b::Expr>;
}

#[lowering(from = a, to = b)]
trait Fallible {
    type Error;

    fn resolve(&mut self, name: String) -> Result<usize, String>;
}

fn main() {}
