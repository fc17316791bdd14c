//! Random trees print and parse back, and random edits keep a program's comments.

use std::collections::HashSet;
use std::ops::Range;

use ast_core::ast_match;
use ast_core::print::{ReprintError, Reprinted, Style, assert_round_trip};
use fastrand::Rng;

use super::squeezed;
use crate::common::Source;
use crate::common::edits::Editable;
use crate::common::printing::{
    Reprintable, assert_no_spare_brackets, assert_random_edits_are_kept,
};
use crate::common::random::{self, spelt};
use crate::grammar::*;
use crate::parser;
use crate::printer::{Simple, print};

/// Makes a random tree one that the language can spell.
struct Spell;

impl Spell {
    fn stored(type_: &mut Type) {
        if *type_ != Type::Bool {
            *type_ = Type::Int;
        }
    }

    fn brace(body: &mut Stmt) {
        *body = Block::new(vec![body.clone()]).into();
    }

    /// As in C, a declaration is no body.
    fn body(body: &mut Stmt) {
        if body.is_declare() {
            Self::brace(body);
        }
    }
}

impl VisitMut for Spell {
    fn post_item(&mut self, node: &mut Item) {
        ast_match!(match node {
            Function { result, name } => (*result, *name) = (Type::Void, "f".into()),
            Global { type_ } => Self::stored(type_),
        })
    }

    fn post_parameter(&mut self, node: &mut Parameter) {
        Self::stored(&mut node.type_);
    }

    fn post_declare(&mut self, node: &mut Declare) {
        Self::stored(&mut node.type_);
    }

    fn post_stmt(&mut self, node: &mut Stmt) {
        ast_match!(match node {
            While { body }
            | DoWhile { body }
            | For { body }
            | If { then: body, otherwise: None } => {
                Self::body(body)
            }
            // The printer would add these braces where the `else` dangles.
            If { then, otherwise: Some(otherwise) } => {
                Self::brace(then);
                Self::body(otherwise);
            }
            Trace { label } => *label = if label.is_empty() { "a" } else { "b" }.into(),
            _ => {}
        })
    }

    fn post_case(&mut self, node: &mut Case) {
        node.label = node.label.map(|label| label % 10);
    }

    fn post_var(&mut self, node: &mut Var) {
        node.name = "a".into();
    }

    fn post_call(&mut self, node: &mut Call) {
        node.function = "f".into();
    }

    fn post_num(&mut self, node: &mut Num) {
        node.value = node.value.rem_euclid(10);
    }
}

#[test]
fn a_printed_tree_reads_back_the_same_and_needs_all_its_brackets() {
    let mut kinds = HashSet::new();
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let value = spelt!(Expr, rng, 400, Spell);
        let main = Function::new(Type::Void, "main", vec![], vec![Eval::new(value).into()]);
        for program in [spelt!(Program, rng, 1_000, Spell), Program::new(vec![main.into()])] {
            kinds.extend(program.descendants().map(|node| node.kind()));
            let text = assert_round_trip!(Simple, &program, Program::parse);
            assert_no_spare_brackets(&text, |text| {
                Program::parse(text).is_some_and(|it| it.is_same(&program))
            });
        }
    }
    assert_eq!(kinds.len(), Kind::ALL.len());
}

#[test]
fn two_minus_signs_do_not_touch() {
    assert_eq!(Simple.print(&Expr::from(Negate::new(Num::new(-1)))), "-(-1)");
}

#[test]
fn an_else_stays_with_its_if() {
    let inner = While::new(Var::new("b"), If::new(Var::new("c"), Break::new(), None));
    let outer = If::new(Var::new("a"), inner, Some(Continue::new().into()));
    assert_eq!(
        squeezed(&Simple.print(&Stmt::from(outer))),
        "if (a) while (b) { if (c) break; } else continue;"
    );
}

#[test]
fn random_edits_keep_the_comments() {
    assert_random_edits_are_kept::<Program>();
}

impl Editable for Program {
    type Expr = Expr;
    type Stmt = Stmt;

    fn each_expr(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        self.for_each_mut(visit);
    }

    fn each_block(&mut self, visit: &mut dyn FnMut(&mut Vec<Stmt>)) {
        self.for_each_mut(|node: &mut Function| visit(&mut node.body));
        self.for_each_mut(|node: &mut Block| visit(&mut node.body));
        self.for_each_mut(|node: &mut Case| visit(&mut node.body));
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
        While::new(Bool::new(true), Block::new(body)).into()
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
    const COMMENTS: &[(&str, &str)] = Simple::COMMENTS;

    fn program(rng: &mut Rng) -> String {
        print(&spelt!(Program, rng, 1_000, Spell))
    }

    fn parse(text: &str) -> Option<Self> {
        parser::parse(&Source::new("test", text)).ok()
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
            program.for_each_mut(|node: &mut Case| source.count_as_saved(&mut node.span));
            program.for_each_mut(|node: &mut Item| source.count_as_saved(node.span_mut()));
        }
        Simple.reprint(text, &old, &new, Self::parse)
    }
}
