use ast_core::{grammar, walk_field};

#[grammar]
mod lang {
    pub enum Expr { Let { value: Expr, body: Expr }, Var(String) }
}
use lang::*;

struct Pass;

impl Visit<'_> for Pass {
    fn children_let(&mut self, node: &Let) {
        walk_field!(node.valeu.visit(self));
    }
}

impl Transform for Pass {
    fn children_let(&mut self, mut node: Box<Let>) -> Box<Let> {
        walk_field!(node.boy.transform(self));
        node
    }
}

fn main() {}
