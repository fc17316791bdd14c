//! What `rustc/passes` refuses compiles once the grammar has a place for it.

#![deny(warnings)]

use ast_core::{Splice, grammar};

#[grammar]
mod lang {
    pub enum Stmt {
        Print(Option<Label>),
        Block(Vec<Stmt>),
    }
    pub struct Label(u8);
}

use lang::*;

struct Pass;
impl Transform for Pass {
    fn post_label(&mut self, _: Label) -> Option<Label> {
        None
    }

    fn post_print(&mut self, node: Box<Print>) -> Splice<Stmt> {
        vec![Stmt::from(node.clone()), node.into()].into()
    }
}

fn main() {
    let body = vec![Stmt::from(Print::new(Some(Label(1))))];
    assert_eq!(body.transform(&mut Pass), vec![Print::new(None).into(); 2]);
}
