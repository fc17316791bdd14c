//! Every loop becomes a `while (true)`, with its test and its step as statements of the body. There
//! a later pass can put other statements before them.
//!
//! `continue` must still reach them, so they go at the top, and a flag skips them the first time:
//!
//! ```text
//! do body while (c);   bool again1;
//!                      while (true) { if (again1) if (!c) break; again1 = true; body }
//! ```

use ast_core::Splice;

use crate::common::{FreshNames, Span};
use crate::grammar::*;

pub fn lower(program: Program) -> Program {
    let names = program.fresh_names();
    program.transform(&mut Loops { names })
}

struct Loops {
    names: FreshNames,
}

impl Loops {
    /// A loop that runs `between` before every round but the first.
    fn rounds(&mut self, between: Stmt, round: Vec<Stmt>, span: Span) -> [Stmt; 2] {
        let again = Var::new(self.names.make("again")).with_ty(Type::Bool).with_span(span);
        let mut body = vec![
            If::new(again.clone(), between, None).with_span(span).into(),
            Assign::statement(&again, Bool::new(true).with_span(span)),
        ];
        body.extend(round);
        [Declare::of(&again, None), While::forever(body, span)]
    }
}

impl Transform for Loops {
    fn post_while(&mut self, node: Box<While>) -> Splice<Stmt> {
        if node.cond.matches(pat::bool(true)) {
            return node.into();
        }
        While::forever(vec![break_unless(node.cond), node.body], node.span).into()
    }

    fn post_do_while(&mut self, node: Box<DoWhile>) -> Splice<Stmt> {
        self.rounds(break_unless(node.cond), vec![node.body], node.span).into()
    }

    fn post_for(&mut self, node: Box<For>) -> Splice<Stmt> {
        let For { init, cond, step, body, span } = *node;
        let eval = |value: Expr| Stmt::from(Eval::new(value).with_span(span));
        let mut scope = Vec::from_iter(init.map(|init| match init {
            Init::Declare(declare) => declare.into(),
            Init::Expr(value) => eval(value),
        }));
        let round: Vec<Stmt> = cond.map(break_unless).into_iter().chain([body]).collect();
        match step {
            Some(step) => scope.extend(self.rounds(eval(step), round, span)),
            None => scope.push(While::forever(round, span)),
        }
        Block::new(scope).with_span(span).into()
    }
}

fn break_unless(cond: Expr) -> Stmt {
    let span = *cond.span();
    If::new(Not::of(cond), Break::new().with_span(span), None).with_span(span).into()
}
