use ast_core::grammar;

#[grammar(api(fold))]
mod lang {
    pub enum Stmt {
        Print(Expr),
        Block(Vec<Stmt>),
    }
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
}

use lang::*;

struct Pass;
impl Fold<'_> for Pass {
    type Stmt = ();
    type Expr = ();

    fn fold_print(&mut self, _: &Print, (): ()) {}
    fn fold_block(&mut self, _: &Block, _: Vec<()>) {}
    fn fold_neg(&mut self, _: &Neg, (): ()) {}
}

fn main() {}
