//! A pass that cares for statements alone: counting the `return`s.

use std::any::Any;
use std::ops::ControlFlow;

use ast_core::Visitable;

use super::by_hand::Match;
use super::ours::{flat, nested};
use super::tokens::{Token, with_closures, without_closures};
use super::{Group, read, usual};
use crate::work::{Contender, Meter, Work};

pub static WORK: Work<Token> = Work {
    word: "statements",
    title: "Count the `return`s",
    source: without_closures,
    contenders: &[
        MATCH,
        ("`match`, skipping expressions by hand", |tokens, meter| {
            run(usual::parse(tokens), meter, |pass: &mut Skipping, tree| pass.program(tree))
        }),
        ("**`Visit` with `#[prune]`**", |tokens, meter| {
            run(flat::parse(tokens), meter, |pass: &mut Skipping, tree| tree.visit(pass))
        }),
        ("**`Visit`**", |tokens, meter| {
            run(flat::parse(tokens), meter, |pass: &mut Thorough, tree| tree.visit(pass))
        }),
        GROUP,
        ("traversable", |tokens, meter| {
            run(usual::parse(tokens), meter, |pass: &mut Thorough, tree| {
                let _ = traversable::Traversable::traverse(tree, pass);
            })
        }),
        ("derive-visitor", |tokens, meter| {
            run(usual::parse(tokens), meter, |pass: &mut Thorough, tree| {
                derive_visitor::Drive::drive(tree, pass)
            })
        }),
    ],
};

pub static WITH_CLOSURES: Work<Token> = Work {
    word: "closures",
    title: "The same, with closures",
    source: with_closures,
    contenders: &[
        MATCH,
        ("**`Visit` with `#[prune]`**", |tokens, meter| {
            run(nested::parse(tokens), meter, |pass: &mut Skipping, tree| tree.visit(pass))
        }),
        GROUP,
    ],
};

const MATCH: (&str, Contender<Token>) = ("`match`, through every expression", |tokens, meter| {
    run(usual::parse(tokens), meter, |pass: &mut Thorough, tree| pass.program(tree))
});

const GROUP: (&str, Contender<Token>) = ("derive_generic_visitor", |tokens, meter| {
    run(usual::parse(tokens), meter, |pass: &mut Thorough, tree| Group::visit(pass, tree))
});

#[derive(derive_visitor::Visitor)]
#[visitor(usual::Stmt(enter = "see"))]
struct Returns<const SKIPS: bool>(usize);

type Thorough = Returns<false>;
type Skipping = Returns<true>;

fn run<T, const SKIPS: bool>(tree: T, meter: Meter<'_>, pass: fn(&mut Returns<SKIPS>, &T)) -> u64 {
    read(tree, meter, |tree| {
        let mut returns = Returns(0);
        pass(&mut returns, tree);
        returns.0
    })
}

impl<const SKIPS: bool> Returns<SKIPS> {
    fn see(&mut self, stmt: &usual::Stmt) {
        if let usual::Stmt::Return { .. } = stmt {
            self.0 += 1;
        }
    }
}

impl<const SKIPS: bool> Match<'_> for Returns<SKIPS> {
    const ENTERS_EXPRESSIONS: bool = !SKIPS;

    fn at_return(&mut self) {
        self.0 += 1;
    }
}

impl flat::Visit<'_> for Thorough {
    fn pre_return(&mut self, _: &flat::Return) {
        self.0 += 1;
    }
}

#[ast_core::prune]
impl flat::Visit<'_> for Skipping {
    fn pre_return(&mut self, _: &flat::Return) {
        self.0 += 1;
    }
}

#[ast_core::prune]
impl nested::Visit<'_> for Skipping {
    fn pre_return(&mut self, _: &nested::Return) {
        self.0 += 1;
    }
}

impl Group for Thorough {
    fn enter_stmt(&mut self, stmt: &usual::Stmt) {
        self.see(stmt);
    }
}

impl traversable::Visitor for Thorough {
    type Break = ();

    fn enter(&mut self, node: &dyn Any) -> ControlFlow<()> {
        if let Some(stmt) = node.downcast_ref() {
            self.see(stmt);
        }
        ControlFlow::Continue(())
    }
}
