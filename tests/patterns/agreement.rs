//! On seeded random trees, `ast_match!` agrees with the value patterns and with plain Rust.

use std::borrow::Borrow;

use ast_core::{Capture, WILDCARD, ast_match};
use fastrand::Rng;

use crate::lang::pat::{GAP, both, either, list, when};
use crate::lang::*;

/// The first rule that fits, and the part that it picks.
type Verdict = (usize, Expr);

const RULES: usize = 8;

fn random_tree(rng: &mut Rng, depth: u32) -> Expr {
    let child = |rng: &mut Rng| random_tree(rng, depth - 1);
    match rng.u8(..if depth == 0 { 4 } else { 10 }) {
        0 => num(rng.i64(-1..3)),
        1 => text(["", "s"][rng.usize(..2)]),
        2 => var(["a", "b"][rng.usize(..2)]),
        3 => Nil.into(),
        4 => neg(child(rng)),
        5 => pair(child(rng), child(rng)),
        6 => call(["f", "g"][rng.usize(..2)], (0..rng.u8(..4)).map(|_| child(rng))),
        _ => bin(child(rng), [Op::Add, Op::Mul, Op::Concat][rng.usize(..3)], child(rng)),
    }
}

/// The same arms serve a value and both kinds of reference.
macro_rules! by_syntax {
    ($tree:expr) => {{
        fn owned(part: &impl Borrow<Expr>) -> Expr {
            part.borrow().clone()
        }
        ast_match!(match $tree {
            Neg(Neg(part)) => (1, owned(&part)),
            BinOp { left: Str(""), op: Op::Concat, right: part }
            | BinOp { left: part, op: Op::Concat, right: Str("") } => (2, owned(&part)),
            BinOp { left: part @ Num(0..=1), op: Op::Add | Op::Mul } => (3, owned(&part)),
            Pair(part, other) if part == other => (4, owned(&part)),
            Pair(part @ Num(n), _) | Pair(_, part @ Num(n)) if n.is_negative() => (5, owned(&part)),
            Call { callee: Var { name: "f" }, args: [Nil, .., part] } => (6, owned(&part)),
            Call { args: [.., Neg(part), Var { name: "a" } | Nil] } => (7, owned(&part)),
            part => (0, owned(&part)),
        })
    }};
}

fn by_values(tree: &Expr) -> Verdict {
    let part = Capture::<Expr>::new();
    let negative = || both(&part, pat::num(when(|n: &i64| *n < 0)));
    let rules: [&dyn Fn() -> bool; RULES - 1] = [
        &|| tree.matches(pat::neg(pat::neg(&part))),
        &|| {
            let first = pat::bin_op(pat::str(""), Op::Concat, &part);
            tree.matches(either(first, pat::bin_op(&part, Op::Concat, pat::str(""))))
        },
        &|| {
            let bit = both(&part, pat::num(either(0, 1)));
            tree.matches(pat::bin_op(bit, pat::not(Op::Concat), WILDCARD))
        },
        &|| tree.matches(pat::pair(&part, &part)),
        &|| tree.matches(either(pat::pair(negative(), WILDCARD), pat::pair(WILDCARD, negative()))),
        &|| tree.matches(pat::call(pat::var("f"), list((pat::nil(), GAP, &part)))),
        &|| {
            let last = either(pat::var("a"), pat::nil());
            tree.matches(pat::call(WILDCARD, list((GAP, pat::neg(&part), last))))
        },
    ];
    let rule = rules.iter().position(|rule| rule()).map_or(0, |position| position + 1);
    (rule, part.get().unwrap_or(tree).clone())
}

fn by_hand(tree: &Expr) -> Verdict {
    let is_num =
        |tree: &Expr, fits: fn(i64) -> bool| matches!(tree, Expr::Lit(Lit::Num(n)) if fits(n.0));
    let found = match tree {
        Expr::Neg(outer) => match &outer.0 {
            Expr::Neg(inner) => Some((1, &inner.0)),
            _ => None,
        },
        Expr::BinOp(node) => match node.op {
            Op::Concat if node.left == text("") => Some((2, &node.right)),
            Op::Concat => (node.right == text("")).then_some((2, &node.left)),
            _ => is_num(&node.left, |n| n == 0 || n == 1).then_some((3, &node.left)),
        },
        Expr::Pair(node) if node.0 == node.1 => Some((4, &node.0)),
        Expr::Pair(node) => {
            [(5, &node.0), (5, &node.1)].into_iter().find(|(_, side)| is_num(side, |n| n < 0))
        }
        Expr::Call(node) => match &node.args[..] {
            [Expr::Lit(Lit::Nil(_)), .., last] if node.callee.name == "f" => Some((6, last)),
            [.., Expr::Neg(inner), last] if [var("a"), Nil.into()].contains(last) => {
                Some((7, &inner.0))
            }
            _ => None,
        },
        Expr::Var(_) | Expr::Lit(_) => None,
    };
    let (rule, part) = found.unwrap_or((0, tree));
    (rule, part.clone())
}

#[test]
fn all_ways_to_match_agree() {
    let mut rng = Rng::with_seed(2);
    let mut hits = [0; RULES];
    for _ in 0..30_000 {
        let mut tree = random_tree(&mut rng, 3);
        let expected = by_hand(&tree);
        hits[expected.0] += 1;
        assert_eq!(by_values(&tree), expected, "{tree:?}");
        assert_eq!(by_syntax!(&tree), expected, "{tree:?}");
        assert_eq!(by_syntax!(&mut tree), expected, "{tree:?}");
        assert_eq!(by_syntax!(tree.clone()), expected, "{tree:?}");
    }
    assert!(hits.iter().all(|&count| count >= 10), "a rule is hardly tested: {hits:?}");
}
