//! Patterns as values: `pat::*`, captures and the combinators.

use ast_core::{Capture, Pattern, WILDCARD};

use crate::lang::pat::{GAP, both, contains, each, either, list, none, not, some, when};
use crate::lang::*;

fn args(numbers: &[i64]) -> Expr {
    call("f", numbers.iter().copied().map(num))
}

#[test]
fn arguments_are_wildcards_values_patterns_or_nodes() {
    let tree = bin(text(""), Op::Concat, neg(var("a")));
    assert!(tree.matches(WILDCARD));
    assert!(tree.matches(pat::bin_op(pat::str(""), Op::Concat, WILDCARD)));
    assert!(tree.matches(pat::bin_op(pat::str(String::new()), WILDCARD, &neg(var("a")))));
    assert!(tree.matches(pat::bin_op(WILDCARD, WILDCARD, pat::neg(&Var::new("a")))));
    assert!(!tree.matches(pat::bin_op(pat::str("x"), Op::Concat, WILDCARD)));
    assert!(!tree.matches(pat::bin_op(WILDCARD, Op::Add, WILDCARD)));
    assert!(!tree.matches(pat::bin_op(WILDCARD, WILDCARD, &neg(var("b")))));
    assert!(!tree.matches(pat::nil()));
}

#[test]
fn a_boxed_node_matches_and_is_a_pattern() {
    let (boxed, tree) = (Box::new(Neg(num(1))), neg(num(1)));
    assert!(boxed.matches(pat::neg(pat::num(1))));
    assert!(tree.matches(&boxed));
    assert!(!neg(num(2)).matches(&boxed));
    let Expr::Neg(subtree) = &tree else { unreachable!() };
    assert!(subtree.matches(&boxed) && boxed.matches(subtree));
}

#[test]
fn metadata_is_ignored() {
    let at = |line| Stmt::from(If { cond: num(1), then: Vec::new(), line });
    let nested = Stmt::from(If { cond: num(0), then: vec![at(1), at(2)], line: 3 });
    let twice = Capture::<Stmt>::new();
    assert!(at(1).matches(&at(2)));
    assert!(nested.matches(pat::if_(pat::num(0), list((&twice, &twice)))));
    assert_eq!(twice.get(), Some(&at(1)));
    assert!(nested.matches(pat::if_(WILDCARD, &vec![at(8), at(9)])));
    assert!(!nested.matches(pat::if_(WILDCARD, &vec![at(8)])));
}

#[test]
fn a_capture_takes_only_its_own_type() {
    let tree = pair(var("a"), num(1));
    let (variable, literal) = (Capture::<Var>::new(), Capture::<Lit>::new());
    assert!(tree.matches(pat::pair(&variable, &literal)));
    assert_eq!((variable.get(), literal.get()), (Some(&Var::new("a")), Some(&Num(1).into())));
    assert!(!tree.matches(pat::pair(&literal, &variable)));
}

#[test]
fn values_and_lists_can_be_captured() {
    let tree = bin(call("f", [num(1)]), Op::Mul, num(2));
    let (name, items) = (Capture::<String>::new(), Capture::<Vec<Expr>>::new());
    let (op, n) = (Capture::<Op>::new(), Capture::<i64>::new());
    assert!(tree.matches(pat::bin_op(pat::call(pat::var(&name), &items), &op, pat::num(&n))));
    assert_eq!((name.get().unwrap(), items.get().unwrap()), (&"f".to_owned(), &vec![num(1)]));
    assert_eq!((op.get(), n.get()), (Some(&Op::Mul), Some(&2)));
}

#[test]
fn a_capture_starts_empty_and_a_failure_leaves_it_so() {
    let trees = [pair(num(1), num(1)), pair(num(2), num(2)), pair(num(3), num(4))];
    let same = Capture::<Num>::new();
    let pattern = pat::pair(&same, &same);
    let results = trees.each_ref().map(|tree| (tree.matches(&pattern), same.get()));
    assert_eq!(results, [(true, Some(&Num(1))), (true, Some(&Num(2))), (false, None)]);
}

#[test]
fn alternatives_backtrack() {
    let tree = pair(pair(num(1), num(2)), num(2));
    let (shared, unused) = (Capture::<Expr>::new(), Capture::<Expr>::new());
    let side = either(pat::pair(&shared, &unused), pat::pair(WILDCARD, &shared));
    assert!(tree.matches(pat::pair(side, &shared)));
    assert_eq!((shared.get(), unused.get()), (Some(&num(2)), None));
    assert!(num(2).matches(pat::num(either(1, 2))));
    assert!(!num(3).matches(pat::num(either(1, 2))));
}

#[test]
fn both_captures_what_a_pattern_matches() {
    let (tree, whole) = (neg(neg(num(1))), Capture::<Expr>::new());
    assert!(tree.matches(pat::neg(both(&whole, pat::neg(WILDCARD)))));
    assert_eq!(whole.get(), Some(&neg(num(1))));
    assert!(!tree.matches(pat::neg(both(&whole, pat::nil()))));
    assert_eq!(whole.get(), None);
}

#[test]
fn negation_compares_with_the_left_and_captures_nothing() {
    let (different, equal) = (pair(num(1), num(2)), pair(num(1), num(1)));
    let (first, inner) = (Capture::<Expr>::new(), Capture::<Expr>::new());
    assert!(different.matches(pat::pair(&first, not(&first))));
    assert!(!equal.matches(pat::pair(&first, not(&first))));
    assert!(equal.matches(not(not(pat::pair(&inner, &inner)))));
    assert_eq!(inner.get(), None);
}

#[test]
fn predicates_narrow_to_their_argument() {
    let tree = pair(var("abc"), num(5));
    assert!(
        tree.matches(pat::pair(
            when(|v: &Var| v.name.len() == 3),
            pat::num(when(|n: &i64| *n > 4))
        ))
    );
    assert!(!tree.matches(pat::pair(WILDCARD, when(|_: &Var| true))));
    assert!(!tree.matches(pat::pair(pat::var(when(String::is_empty)), WILDCARD)));
}

#[test]
fn options() {
    let (bare, valued) = (Return(None), Return(Some(num(1))));
    assert!(bare.matches(pat::return_(none())) && !valued.matches(pat::return_(none())));
    assert!(valued.matches(pat::return_(some(pat::num(1)))));
    assert!(!valued.matches(pat::return_(some(pat::num(2)))));
    assert!(!bare.matches(pat::return_(some(WILDCARD))));
}

#[test]
fn lists_with_gaps_agree_with_slice_patterns() {
    for length in 0..7 {
        for bits in 0..1 << length {
            let numbers: Vec<i64> = (0..length).map(|place| bits >> place & 1).collect();
            let (tree, numbers) = (args(&numbers), &numbers[..]);
            let n = pat::num;
            let check = |ours, expected| assert_eq!(ours, expected, "{numbers:?}");
            macro_rules! has {
                ($items:expr) => {
                    tree.matches(pat::call(WILDCARD, $items))
                };
            }
            check(has!(list(())), numbers.is_empty());
            check(has!(list((GAP, GAP))), true);
            check(has!(list((n(1), WILDCARD))), matches!(numbers, [1, _]));
            check(has!(list((n(1), GAP, n(1)))), matches!(numbers, [1, .., 1]));
            check(has!(list((GAP, n(0), n(1)))), matches!(numbers, [.., 0, 1]));
            check(has!(list((GAP, n(1), n(1), GAP))), numbers.windows(2).any(|two| two == [1, 1]));
            check(
                has!(list((GAP, n(1), GAP, n(0)))),
                matches!(numbers, [a @ .., 0] if a.contains(&1)),
            );
            check(has!(list((GAP, n(1), GAP, n(0), GAP))), !numbers.is_sorted());
            check(has!(contains(n(1))), numbers.contains(&1));
            check(has!(each(n(1))), !numbers.contains(&0));
        }
    }
}

#[test]
fn gaps_backtrack_for_captures() {
    let trees = [args(&[1, 2, 3, 2]), args(&[1, 2, 3]), pair(args(&[1, 2, 3]), num(3))];
    let item = Capture::<Num>::new();
    let repeated = pat::call(WILDCARD, list((GAP, &item, GAP, &item, GAP)));
    assert!(trees[0].matches(&repeated) && item.get() == Some(&Num(2)));
    assert!(!trees[1].matches(&repeated));
    assert!(trees[0].matches(pat::call(WILDCARD, list((GAP, &item, GAP, &item)))));
    assert!(trees[2].matches(pat::pair(pat::call(WILDCARD, contains(&item)), &item)));
    assert!(trees[1].matches(pat::call(WILDCARD, contains(&item))) && item.get() == Some(&Num(1)));
}

#[test]
fn each_compares_with_the_left() {
    let trees = [pair(num(1), args(&[1, 1])), pair(num(1), args(&[1, 2]))];
    let item = Capture::<Expr>::new();
    let pattern = pat::pair(&item, pat::call(WILDCARD, each(&item)));
    assert_eq!(trees.each_ref().map(|tree| tree.matches(&pattern)), [true, false]);
}

#[test]
fn a_function_names_a_pattern() {
    fn zero<'t>() -> impl Pattern<'t, Expr> {
        either(pat::num(0), pat::neg(pat::num(0)))
    }
    fn plus_zero<'t>(kept: impl Pattern<'t, Expr>) -> impl Pattern<'t, Expr> {
        pat::bin_op(kept, Op::Add, zero())
    }
    let (tree, kept) = (bin(var("a"), Op::Add, neg(num(0))), Capture::<Var>::new());
    assert!(tree.matches(plus_zero(&kept)));
    assert_eq!(kept.get(), Some(&Var::new("a")));
}

#[test]
fn a_search_captures_for_each_match() {
    let tree = call("f", [neg(var("a")), neg(num(1)), neg(neg(var("b")))]);
    let name = Capture::<String>::new();
    let found = tree.find_matches::<Neg>(pat::neg(pat::var(&name)));
    assert_eq!(found.map(|_| name.get().unwrap()).collect::<Vec<_>>(), ["a", "b"]);
}
