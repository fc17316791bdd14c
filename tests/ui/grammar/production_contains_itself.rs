use ast_core::grammar;

#[grammar]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
    pub struct Link {
        next: Option<Link>,
    }
    pub struct Ping(Pong);
    pub struct Pong([(u8, Ping); 1]);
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
