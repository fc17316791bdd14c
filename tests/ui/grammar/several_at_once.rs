use ast_core::grammar;

#[grammar(prefx)]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
        Num(u8),
        #[ast(membr)]
        Expr(Expr),
    }
    pub struct Link(Option<Link>);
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
