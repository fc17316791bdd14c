use ast_core::grammar;

#[grammar]
mod lang {
    #[ast(skip)]
    pub enum Expr {
        #[ast(pack = f)]
        Neg(#[ast(member)] Expr),
        #[ast]
        Num(i64),
    }
    #[ast(node)]
    pub type List = Vec<Expr>;
}

use lang::*;

struct Pass;
impl Transform for Pass {
    fn post_neg(&mut self, node: Box<Neg>) -> Expr {
        node.0
    }
}

fn main() {
    let _ = Neg::new(Num(1)).transform(&mut Pass).descendants();
}
