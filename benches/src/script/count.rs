//! Counting the variables.

use std::any::Any;
use std::ops::ControlFlow;

use uniplate::Biplate;

use super::by_hand::Match;
use super::ours::flat::{self, *};
use super::tokens::{Token, without_closures};
use super::{Group, read, usual};
use crate::work::{Meter, Work};

pub static WORK: Work<Token> = Work {
    word: "count",
    title: "Count the variables",
    source: without_closures,
    contenders: &[
        ("`match`", |tokens, meter| in_usual(tokens, meter, |count, tree| count.program(tree))),
        ("**`Visit`**", |tokens, meter| in_ours(tokens, meter, |count, tree| tree.visit(count))),
        ("**`Visit`**, in place", |tokens, meter| {
            in_usual(tokens, meter, |count, tree| tree.visit(count))
        }),
        ("**`find_all`**, counted", |tokens, meter| {
            read(flat::parse(tokens), meter, |tree| tree.find_all::<Var>().count())
        }),
        ("**`find_all`**, in a `for` loop", |tokens, meter| {
            in_ours(tokens, meter, |count, tree| {
                for _ in tree.find_all::<Var>() {
                    count.0 += 1;
                }
            })
        }),
        ("**`descendants`**, counted", |tokens, meter| {
            read(flat::parse(tokens), meter, |tree| {
                tree.descendants().filter(|node| node.kind() == Kind::Var).count()
            })
        }),
        ("**`descendants`**, in a `for` loop", |tokens, meter| {
            in_ours(tokens, meter, |count, tree| {
                for node in tree.descendants() {
                    count.0 += usize::from(node.kind() == Kind::Var);
                }
            })
        }),
        ("derive_generic_visitor", |tokens, meter| in_usual(tokens, meter, Group::visit)),
        ("traversable", |tokens, meter| {
            in_usual(tokens, meter, |count, tree| {
                let _ = traversable::Traversable::traverse(tree, count);
            })
        }),
        ("derive-visitor", |tokens, meter| {
            in_usual(tokens, meter, |count, tree| derive_visitor::Drive::drive(tree, count))
        }),
        ("uniplate", |tokens, meter| {
            in_usual(tokens, meter, |count, tree| {
                Biplate::<usual::Expr>::universe_bi(tree).iter().for_each(|expr| count.see(expr));
            })
        }),
    ],
};

#[derive(derive_visitor::Visitor)]
#[visitor(usual::Expr(enter = "see"))]
struct Count(usize);

impl Count {
    fn see(&mut self, expr: &usual::Expr) {
        if let usual::Expr::Var { .. } = expr {
            self.0 += 1;
        }
    }

    fn after(pass: impl FnOnce(&mut Count)) -> usize {
        let mut count = Count(0);
        pass(&mut count);
        count.0
    }
}

fn in_usual(tokens: &[Token], meter: Meter<'_>, pass: fn(&mut Count, &usual::Program)) -> u64 {
    read(usual::parse(tokens), meter, |tree| Count::after(|count| pass(count, tree)))
}

fn in_ours(tokens: &[Token], meter: Meter<'_>, pass: fn(&mut Count, &Program)) -> u64 {
    read(flat::parse(tokens), meter, |tree| Count::after(|count| pass(count, tree)))
}

impl Match<'_> for Count {
    fn at_var(&mut self, _: &String) {
        self.0 += 1;
    }
}

impl Visit<'_> for Count {
    fn pre_var(&mut self, _: &Var) {
        self.0 += 1;
    }
}

impl usual::in_place::Visit<'_> for Count {
    fn pre_expr(&mut self, expr: &usual::Expr) {
        self.see(expr);
    }
}

impl Group for Count {
    fn enter_expr(&mut self, expr: &usual::Expr) {
        self.see(expr);
    }
}

impl traversable::Visitor for Count {
    type Break = ();

    fn enter(&mut self, node: &dyn Any) -> ControlFlow<()> {
        if let Some(expr) = node.downcast_ref() {
            self.see(expr);
        }
        ControlFlow::Continue(())
    }
}
