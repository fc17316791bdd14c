use ast_core::grammar;

#[grammar]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
}

struct Pass;

#[ast_core::prune]
impl Pass {}

macro_rules! hooks {
    () => {};
}

#[ast_core::prune]
impl lang::Transform for Pass {
    hooks!();
}

#[ast_core::prune(all)]
impl lang::VisitMut for Pass {}

fn main() {}
