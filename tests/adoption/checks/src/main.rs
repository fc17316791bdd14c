//! As tests, checks the adopted crates. As a program, times our visitors against sqlparser's.

#[cfg(test)]
mod c;
mod corpus;
#[cfg(test)]
mod lua;
#[cfg(test)]
mod others;
#[cfg(test)]
mod sql;

use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use sqlparser::ast::{self, Expr, Ident, Statement};
use sqlparser::grammar::{Visit, VisitMut};

struct Count(usize);

impl Visit<'_> for Count {
    fn pre_expr(&mut self, _: &Expr) {
        self.0 += 1;
    }
}

impl ast::Visitor for Count {
    type Break = ();

    fn pre_visit_expr(&mut self, _: &Expr) -> ControlFlow<()> {
        self.0 += 1;
        ControlFlow::Continue(())
    }
}

struct Rename;

impl VisitMut for Rename {
    fn pre_ident(&mut self, ident: &mut Ident) {
        if ident.value == "a" {
            ident.value.replace_range(.., "a");
        }
    }
}

impl ast::VisitorMut for Rename {
    type Break = ();

    fn pre_visit_ident(&mut self, ident: &mut Ident) -> ControlFlow<()> {
        self.pre_ident(ident);
        ControlFlow::Continue(())
    }
}

type Pass = fn(&mut Vec<Statement>);

/// The fastest of many alternating runs of the first pass, over that of the second.
fn ratio(trees: &mut Vec<Statement>, passes: [Pass; 2]) -> f64 {
    let mut fastest = [Duration::MAX; 2];
    for _ in 0..2000 {
        for (pass, fastest) in passes.iter().zip(&mut fastest) {
            let start = Instant::now();
            pass(black_box(trees));
            *fastest = start.elapsed().min(*fastest);
        }
    }
    fastest[0].div_duration_f64(fastest[1])
}

fn counted<R>(walk: impl FnOnce(&mut Count) -> R) {
    let mut count = Count(0);
    walk(&mut count);
    black_box(count.0);
}

fn main() {
    let mut trees = corpus::statements();
    let count: [Pass; 2] = [
        |trees| counted(|count| ast_core::Visitable::visit(trees, count)),
        |trees| counted(|count| ast::Visit::visit(trees, count)),
    ];
    let rename: [Pass; 2] = [
        |trees| ast_core::Visitable::visit_mut(trees, &mut Rename),
        |trees| _ = ast::VisitMut::visit(trees, &mut Rename),
    ];
    println!("On {} statements, as a ratio to sqlparser's own visitor:", trees.len());
    println!("count {:.2}, rename {:.2}", ratio(&mut trees, count), ratio(&mut trees, rename));
}
