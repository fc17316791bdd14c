#[ast_core::grammar(meta(line: u32))]
mod lang {
    pub enum Expr { Neg(Expr), Num(i64) }
}
use lang::*;

fn main() {
    Num::new(1).for_each_meta(|line: &mut u32| *line = 0);
    ast_core::NodePath::<Kind>::default().parent();
}
