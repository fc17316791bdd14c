use std::mem::ManuallyDrop;
use std::thread;

use crate::grammar::*;
use crate::language::*;

/// A debug build needs over a gigabyte of stack for the full depth.
const DEPTH: usize = if cfg!(debug_assertions) { 50_000 } else { 1_000_000 };

struct Count(usize);

impl Visit<'_> for Count {
    fn pre_expr(&mut self, _: &Expr) {
        self.0 += 1;
    }
}

impl VisitMut for Count {
    fn pre_expr(&mut self, _: &mut Expr) {
        self.0 += 1;
    }
}

impl Transform for Count {
    fn pre_expr(&mut self, expr: Expr) -> Expr {
        self.0 += 1;
        expr
    }
}

/// The tree is leaked, since its drop is its own.
fn walks_hold(tree: fn() -> Stmt, exprs: usize) {
    let walks = move || {
        let mut count = Count(0);
        let mut tree = ManuallyDrop::new(tree().transform(&mut count));
        tree.visit(&mut count);
        tree.visit_mut(&mut count);
        assert_eq!(count.0, 3 * exprs);
        assert_eq!(tree.find_all::<Expr>().count(), exprs);
        assert!(tree.content_eq(&tree));
    };
    thread::Builder::new().stack_size(64 * 1024).spawn(walks).unwrap().join().unwrap();
}

#[test]
fn walks_hold_a_deep_listed_type() {
    walks_hold(
        || {
            select(
                (0..DEPTH).fold(Expr::Num(0.0), |sum, _| add(sum, Expr::Num(1.0))),
                Filter::Always,
            )
        },
        2 * DEPTH + 1,
    );
}

#[test]
fn walks_hold_a_deep_type_that_is_not_listed() {
    let tree = || {
        let filter =
            (0..DEPTH).fold(Filter::Test(column("b")), |inner, _| Filter::Not(Box::new(inner)));
        select(column("a"), filter)
    };
    walks_hold(tree, 2);
}
