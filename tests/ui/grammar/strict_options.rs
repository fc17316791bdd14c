use ast_core::grammar;

#[grammar(strict)]
mod undecided {
    pub struct Print(Literal, Op);
    pub enum Literal { Num(i64), Nil }
    pub enum Op { Plus }
}

#[grammar(values(String))]
mod not_strict {
    pub struct Var(String);
}

fn main() {}
