//! Rewrites a function's body so that it can stand inside another function.
//!
//! `return e;` becomes `result = e; break;`, in a loop that runs once. A body that returns only at
//! its end needs no loop.

use ast_core::Splice;

use crate::grammar::simple::*;

/// A `break` cannot leave two loops or switches.
pub fn can_be_removed(function: &Function) -> bool {
    (function.find_all::<Stmt>())
        .filter(|stmt| stmt.is_loop() || stmt.is_switch())
        .all(|stmt| stmt.find_all::<Return>().next().is_none())
}

pub fn remove(body: Vec<Stmt>, result: &Var) -> Vec<Stmt> {
    let mut pass = ToBreak { result, breaks: 0 };
    let mut body = body.transform(&mut pass);
    if body.pop_if(|last| last.is_break()).is_some() {
        pass.breaks -= 1;
    }
    if pass.breaks == 0 {
        return body;
    }
    body.push(Break::new().into());
    vec![Loop::new(Block::of(body)).into()]
}

struct ToBreak<'a> {
    result: &'a Var,
    breaks: usize,
}

impl Transform for ToBreak<'_> {
    /// In `if (c) return 1;` there is room for one statement, so `pack` puts braces around these.
    fn post_return(&mut self, node: Box<Return>) -> Splice<Stmt> {
        self.breaks += 1;
        let save = node.value.map(|value| Assign::new(self.result.clone(), value).into());
        save.into_iter().chain([Break::new().into()]).collect()
    }
}
