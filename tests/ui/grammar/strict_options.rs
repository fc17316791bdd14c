use ast_core::grammar;

#[grammar(strict)]
mod undecided {
    pub struct Print(Literal, Op);
    pub enum Literal { Num(i64), Nil }
    pub enum Op { Plus }
}

fn main() {}
