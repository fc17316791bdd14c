//! Random trees print and parse back, and random edits keep a program's comments.

use std::ops::Range;

use ast_core::print::{ReprintError, Reprinted, Style, assert_round_trip};
use fastrand::Rng;

use super::squeezed;
use crate::common::edits::Editable;
use crate::common::printing::{
    Reprintable, assert_no_spare_brackets, assert_random_edits_are_kept,
};
use crate::common::{Op, Source};
use crate::grammar::*;
use crate::parser;
use crate::printer::{Simple, print};

const OPERATORS: [Op; 6] = [Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Less, Op::Equal];

fn expr(rng: &mut Rng, depth: u8) -> Expr {
    let Some(depth) = depth.checked_sub(1) else {
        return if rng.bool() { Num::new(rng.i64(0..10)).into() } else { Var::new("a").into() };
    };
    let first = expr(rng, depth);
    match rng.u8(..9) {
        0 => Negate::new(first).into(),
        1 => Not::new(first).into(),
        2 => Assign::new(Var::new("b"), first).into(),
        3 | 4 => Call::new("f", vec![first, expr(rng, depth)]).into(),
        5 => Logical::new(first, if rng.bool() { Logic::And } else { Logic::Or }, expr(rng, depth))
            .into(),
        _ => Binary::new(first, rng.choice(OPERATORS).unwrap(), expr(rng, depth)).into(),
    }
}

/// No `else` dangles in it, so it needs no braces that it does not have.
fn stmt(rng: &mut Rng, depth: u8) -> Stmt {
    let value = expr(rng, 2);
    let Some(depth) = depth.checked_sub(1) else { return Eval::new(value).into() };
    let list = |rng: &mut Rng| (0..rng.u8(..4)).map(|_| stmt(rng, depth)).collect();
    match rng.u8(..7) {
        0 => If::new(value, stmt(rng, depth), None).into(),
        1 => If::new(value, Block::new(list(rng)), Some(stmt(rng, depth))).into(),
        2 => While::new(value, Block::new(list(rng))).into(),
        3 => DoWhile::new(stmt(rng, depth), value).into(),
        4 => For::new(None, Some(value), None, stmt(rng, depth)).into(),
        5 => Switch::new(value, vec![Case::new(Some(-1), list(rng)), Case::new(None, list(rng))])
            .into(),
        _ => Return::new(Some(value)).into(),
    }
}

fn program(body: Vec<Stmt>) -> Program {
    Program::new(vec![Function::new(Type::Void, "main", vec![], body).into()])
}

#[test]
fn a_printed_tree_reads_back_the_same_and_needs_all_its_brackets() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        assert_round_trip!(Simple, &program(vec![stmt(rng, 3)]), Program::parse);

        let program = program(vec![Eval::new(expr(rng, 5)).into()]);
        let text = assert_round_trip!(Simple, &program, Program::parse);
        assert_no_spare_brackets(&text, |text| {
            Program::parse(text).is_some_and(|it| it.is_same(&program))
        });
    }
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
        let depth = rng.u8(..3);
        expr(rng, depth)
    }

    fn new_stmt(rng: &mut Rng) -> Stmt {
        stmt(rng, 1)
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
        Some(|rng: &mut Rng| node.op = rng.choice(OPERATORS).unwrap())
    }
}

impl Reprintable for Program {
    const COMMENTS: &[(&str, &str)] = Simple::COMMENTS;

    fn program(rng: &mut Rng) -> String {
        print(&program((0..4).map(|_| stmt(rng, 2)).collect()))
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
