use std::cell::Cell;
use std::rc::Rc;

use ast_core::Node;

#[ast_core::grammar(in_place, api(default, reduce))]
mod grammar {
    #[ast(node)]
    use super::{Expr, Stmt};
}
use grammar::*;

#[derive(Clone, Debug, PartialEq, Node)]
#[ast(grammar = grammar)]
pub enum Expr {
    Add(Box<Expr>, Box<Expr>),
    Lambda(Signature, Vec<Spanned<Stmt>>),
    Num(usize),
}

#[derive(Clone, Debug, PartialEq, Node)]
#[ast(grammar = grammar)]
pub enum Stmt {
    Return(Option<Expr>),
    Count(Rc<Cell<u8>>),
}

#[derive(Clone, Debug, PartialEq, Node)]
#[ast(grammar = grammar)]
pub struct Signature(Vec<String>, Option<bool>);

#[derive(Clone, Debug, PartialEq, Node)]
#[ast(grammar = grammar)]
pub struct Spanned<T>(T, #[ast(meta)] Vec<u32>);

fn sum(numbers: std::ops::Range<usize>) -> Expr {
    let middle = numbers.start.midpoint(numbers.end);
    match numbers.len() {
        1 => Expr::Num(numbers.start),
        _ => Expr::Add(sum(numbers.start..middle).into(), sum(middle..numbers.end).into()),
    }
}

fn lambda(body: impl IntoIterator<Item = Stmt>) -> Expr {
    let signature = Signature(vec!["a".into(), "b".into()], Some(true));
    Expr::Lambda(signature, body.into_iter().map(|stmt| Spanned(stmt, vec![1])).collect())
}

#[test]
fn one_culprit_among_four_thousand_nodes_takes_under_two_hundred_tests() {
    let mut tree = lambda((0..20).map(|n| Stmt::Return(Some(sum(100 * n..100 * n + 101)))));
    assert!(tree.descendants().count() > 4_000);
    let mut tests = 0;
    tree.reduce_while(|tree| {
        tests += 1;
        tree.find_all::<Expr>().any(|expr| *expr == Expr::Num(1_234))
    });
    assert_eq!(tree, Expr::Num(1_234));
    assert!(tests < 200, "{tests}");
}

#[test]
fn values_and_wrappers_are_reduced_and_metadata_is_not() {
    let mut tree = lambda([Stmt::Return(Some(sum(0..2))), Stmt::Return(Some(sum(0..2)))]);
    tree.reduce_while(|tree| tree.find_all::<Stmt>().count() > 0);
    let body = vec![Spanned(Stmt::Return(None), vec![1])];
    assert_eq!(tree, Expr::Lambda(Signature(vec![], None), body));
}

#[test]
fn a_shared_value_stays_shared() {
    let counter = Rc::new(Cell::new(0));
    let mut tree = lambda([Stmt::Return(None), Stmt::Count(counter.clone())]);
    tree.reduce_while(|tree| tree.find_all::<Stmt>().any(|stmt| matches!(stmt, Stmt::Count(_))));
    assert_eq!(Rc::strong_count(&counter), 2);
}
