//! Random trees print and parse back, and random edits keep a program's comments.

use std::ops::Range;

use ast_core::print::{ReprintError, Reprinted, Style, assert_round_trip};
use ast_core::{ast_match, walk_field};
use fastrand::Rng;

use super::SEEDS;
use crate::common::Source;
use crate::common::edits::Editable;
use crate::common::printing::{
    Reprintable, assert_no_spare_brackets, assert_random_edits_are_kept,
};
use crate::common::random::{self, spelt};
use crate::grammar::plain::*;
use crate::parser;
use crate::passes::desugar;
use crate::printer::{Plain, print};

/// Makes a random tree one that the language can spell.
struct Spell;

impl VisitMut for Spell {
    /// A target is a variable with any number of subscripts.
    fn post_assign(&mut self, node: &mut Assign) {
        let mut base = &mut node.target;
        while let Expr::Index(index) = base {
            base = &mut index.base;
        }
        *base = Var::new("x").into();
    }

    fn post_expr(&mut self, node: &mut Expr) {
        ast_match!(match node {
            Num { value } => *value = value.rem_euclid(10),
            Var { name } | Call { function: name } => *name = "a".into(),
            _ => {}
        })
    }
}

#[test]
fn a_printed_tree_reads_back_the_same_and_needs_all_its_brackets() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let one_expr = Program::new(vec![Eval::new(spelt!(Expr, rng, 400, Spell)).into()]);
        for program in [spelt!(Program, rng, 1_000, Spell), one_expr] {
            let text = assert_round_trip!(Plain, &program, Program::parse);
            assert_no_spare_brackets(&text, |text| {
                Program::parse(text).is_some_and(|it| it.is_same(&program))
            });
        }
    }
}

#[test]
fn random_edits_keep_the_comments() {
    assert_random_edits_are_kept::<Program>();
}

/// Finds the expressions outside the targets of assignments, and the lists of statements.
struct Finder<'a> {
    expr: &'a mut dyn FnMut(&mut Expr),
    block: &'a mut dyn FnMut(&mut Vec<Stmt>),
}

impl VisitMut for Finder<'_> {
    fn children_assign(&mut self, node: &mut Assign) {
        walk_field!(node.value.visit_mut(self));
    }

    fn post_expr(&mut self, node: &mut Expr) {
        (self.expr)(node);
    }

    fn post_program(&mut self, node: &mut Program) {
        (self.block)(&mut node.body);
    }

    fn post_if(&mut self, node: &mut If) {
        (self.block)(&mut node.then);
        (self.block)(&mut node.otherwise);
    }

    fn post_while(&mut self, node: &mut While) {
        (self.block)(&mut node.body);
    }
}

/// The span of an `Index` is that of its subscript, for errors. An edit needs all of its text.
struct WidenIndices;

impl VisitMut for WidenIndices {
    fn post_index(&mut self, node: &mut Index) {
        node.span = node.base.span().to(node.span);
    }
}

impl Editable for Program {
    type Expr = Expr;
    type Stmt = Stmt;

    fn each_expr(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        self.visit_mut(&mut Finder { expr: visit, block: &mut |_| {} });
    }

    fn each_block(&mut self, visit: &mut dyn FnMut(&mut Vec<Stmt>)) {
        self.visit_mut(&mut Finder { expr: &mut |_| {}, block: visit });
    }

    fn expr_spans(expr: &Expr) -> Vec<Range<usize>> {
        expr.find_all::<Expr>().map(|it| it.span().range()).collect()
    }

    fn stmt_spans(stmt: &Stmt) -> Vec<Range<usize>> {
        let exprs = stmt.find_all::<Expr>().map(|it| it.span().range());
        stmt.find_all::<Stmt>().map(|it| it.span().range()).chain(exprs).collect()
    }

    fn new_expr(rng: &mut Rng) -> Expr {
        spelt!(Expr, rng, 60, Spell)
    }

    fn new_stmt(rng: &mut Rng) -> Stmt {
        spelt!(Stmt, rng, 100, Spell)
    }

    fn wrap(body: Vec<Stmt>) -> Stmt {
        While::new(Num::new(1), body).into()
    }

    fn name(expr: &mut Expr) -> Option<&mut String> {
        match expr {
            Expr::Call(node) => Some(&mut node.function),
            Expr::Var(node) => Some(&mut node.name),
            _ => None,
        }
    }

    fn arguments(expr: &mut Expr) -> Option<&mut Vec<Expr>> {
        if let Expr::Call(node) = expr { Some(&mut node.args) } else { None }
    }

    fn operator(expr: &mut Expr) -> Option<impl FnOnce(&mut Rng)> {
        let Expr::Binary(node) = expr else { return None };
        Some(|rng: &mut Rng| node.op = random::tree(rng, 1))
    }
}

impl Reprintable for Program {
    const COMMENTS: &[(&str, &str)] = Plain::COMMENTS;

    fn program(rng: &mut Rng) -> String {
        print(&spelt!(Program, rng, 1_000, Spell))
    }

    fn parse(text: &str) -> Option<Self> {
        let mut program = desugar(parser::parse(&Source::new("test", text)).ok()?);
        program.visit_mut(&mut WidenIndices);
        Some(program)
    }

    fn is_same(&self, other: &Self) -> bool {
        self.content_eq(other)
    }

    fn reprint(&self, text: &str, new: &Self) -> Result<Reprinted, ReprintError> {
        let source = Source::new("test", text);
        let [mut old, mut new] = [self, new].map(Clone::clone);
        for program in [&mut old, &mut new] {
            program.for_each_mut(|node: &mut Expr| source.count_as_saved(node.span_mut()));
            program.for_each_mut(|node: &mut Stmt| source.count_as_saved(node.span_mut()));
        }
        Plain.reprint(text, &old, &new, Self::parse)
    }
}
