//! Patterns allocate nothing, need no stack for depth, and look at few items.

use std::cell::Cell;

use ast_core::{Capture, WILDCARD, ast_match};

use crate::counting::allocations;
use crate::lang::pat::{GAP, list};
use crate::lang::*;

fn without_allocating<R>(work: impl FnOnce() -> R) -> R {
    let mut result = None;
    assert_eq!(allocations(|| result = Some(work())), 0, "allocated");
    result.unwrap()
}

#[test]
#[should_panic = "allocated"]
fn the_counter_sees_an_allocation() {
    without_allocating(|| std::hint::black_box(num(1)));
}

#[test]
fn value_patterns_do_not_allocate() {
    let (tree, item) = (call("f", [1, 2, 3, 2].map(num)), Capture::<Expr>::new());
    assert!(without_allocating(|| {
        let callee = pat::either(pat::var("g"), pat::not(pat::var("h")));
        tree.matches(pat::call(callee, list((GAP, &item, GAP, &item, GAP))))
    }));
}

#[test]
fn taking_a_tree_apart_does_not_allocate() {
    let tree = neg(call("f", (0..9).map(num)));
    let parts = without_allocating(|| {
        ast_match!(match tree {
            Neg(Call { callee: Var { name: "g" }, args }) => (String::new(), args),
            Neg(Call { callee: Var { name }, args: [Num(0), _, _, _, _, _, _, rest @ .., _] })
                if name == "f" =>
                (name, rest),
            _ => unreachable!(),
        })
    });
    assert_eq!(parts, ("f".into(), vec![num(7)]));
}

#[test]
fn gaps_test_each_item_a_bounded_number_of_times() {
    let (tree, tests) = (call("f", (0..1000).map(num)), Cell::new(0));
    let counted = |result| {
        let tests = &tests;
        pat::when(move |_: &Expr| tests.replace(tests.get() + 1) < 10_000 && result)
    };
    let scattered = list((GAP, counted(true), GAP, counted(true), GAP, counted(false), GAP));
    assert!(!tree.matches(pat::call(WILDCARD, scattered)));
    assert_eq!(tests.take(), 1000);
    assert!(tree.matches(pat::call(WILDCARD, list((GAP, counted(true))))));
    assert_eq!(tests.take(), 1);
}

#[test]
fn a_tree_a_million_deep_needs_no_large_stack() {
    let work = || {
        let chain = |leaf| (0..1_000_000).fold(num(leaf), |inner, _| neg(inner));
        let (tree, other) = (pair(chain(1), chain(1)), chain(2));
        let same = Capture::<Expr>::new();
        assert!(tree.matches(pat::pair(&same, &same)));
        assert!(!tree.matches(pat::pair(&other, WILDCARD)));

        // The second chain is dropped whole, and the first is peeled.
        let (mut tree, mut steps) = (tree, 0);
        let leaf = loop {
            tree = ast_match!(match tree {
                Pair(inner, _) | Neg(Neg(inner)) => inner,
                leaf => break leaf,
            });
            steps += 1;
        };
        assert_eq!((leaf, steps), (num(1), 500_001));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
