//! What `ast_match!` binds, and what it moves.

use std::cell::Cell;
use std::rc::Rc;

use ast_core::ast_match;

use crate::lang::*;

#[test]
fn a_hole_in_a_template_uses_its_binding() {
    macro_rules! template {
        ($text:literal) => {
            $text
        };
    }
    // Only an arm whose body uses a binding takes the tree, and so drops the rest of it.
    macro_rules! takes {
        ($text:literal) => {{
            let shared = std::rc::Rc::new(());
            let pair = (shared.clone(), 1);
            ast_match!(match pair {
                (_, _count) if _count > 0 => template!($text).len(),
                _ => 0,
            });
            std::rc::Rc::strong_count(&shared) == 1
        }};
    }
    assert!(takes!("-$_count") && takes!(r"($($_count), *)") && takes!("${_count:UNARY}"));
    assert!(takes!("$$$_count→") && takes!(r#""$_count".len"#));
    assert!(!takes!("_count") && !takes!("$_counter"));
}

#[test]
fn by_value() {
    let simplify = |node: Box<BinOp>| -> Expr {
        ast_match!(match node {
            BinOp { left: Str(""), op: Op::Concat, right } => right,
            BinOp { left, op: Op::Concat, right: Str("") } => left,
            other => other.into(),
        })
    };
    let concat = |left, right| Box::new(BinOp { left, op: Op::Concat, right });
    assert_eq!(simplify(concat(text(""), var("a"))), var("a"));
    assert_eq!(simplify(concat(var("b"), text(""))), var("b"));

    let untouched = concat(var("a"), var("b"));
    let address = &raw const *untouched;
    assert!(
        matches!(simplify(untouched), Expr::BinOp(same) if std::ptr::eq(&raw const *same, address))
    );
}

#[test]
fn by_reference_for_as_long_as_the_tree_lives() {
    fn innermost<'t>(stack: &[&'t Expr]) -> Option<&'t String> {
        ast_match!(match stack.last() {
            Some(Neg(Var { name })) => Some(name),
            _ => None,
        })
    }
    let tree = neg(var("a"));
    let name = innermost(&[&tree]);
    assert_eq!(name.unwrap(), "a");
}

#[test]
fn mutably_and_without_using_up_the_reference() {
    fn swap_and_bump(tree: &mut Expr) {
        ast_match!(match tree {
            BinOp { left, right: Neg(right) } => std::mem::swap(left, right),
            _ => {}
        });
        ast_match!(match tree {
            BinOp { left: Num(n), op } => (*n, *op) = (*n + 1, Op::Mul),
            other => *other = Nil.into(),
        });
    }
    let mut tree = bin(var("a"), Op::Add, neg(num(1)));
    swap_and_bump(&mut tree);
    assert_eq!(tree, bin(num(2), Op::Mul, neg(var("a"))));
    swap_and_bump(&mut tree);
    assert_eq!(tree, Nil.into());
}

#[test]
fn a_tuple_binds_each_part_in_its_own_way() {
    let (owned, shared, mut changed) = (var("a"), var("b"), var("c"));
    ast_match!(match (owned, &shared, &mut changed) {
        (Var { name: a }, Var { name: b }, Var { name: c }) => *c = a + b + c,
        (_, _, other) => *other = Nil.into(),
    });
    assert_eq!(changed, var("abc"));
}

#[test]
fn an_arm_that_binds_nothing_leaves_the_value() {
    let fold = |tree: Expr| {
        ast_match!(match tree {
            Neg(Neg(inner)) => inner,
            Num(n) if n < 0 => neg(tree),
            Num(_) => pair(tree, Nil.into()),
            _ => tree,
        })
    };
    assert_eq!(fold(neg(neg(var("a")))), var("a"));
    assert_eq!(fold(num(-1)), neg(num(-1)));
    assert_eq!(fold(num(1)), pair(num(1), Nil.into()));
    assert_eq!(fold(var("a")), var("a"));
}

#[test]
fn a_field_is_matched_in_place() {
    let node = BinOp { left: neg(num(1)), op: Op::Add, right: num(2) };
    let left = ast_match!(match node.left {
        Neg(inner) => inner,
        other => other,
    });
    assert_eq!((left, node.right), (num(1), num(2)));
}

#[test]
fn the_matched_expression_is_evaluated_once() {
    let (trees, calls) = ([num(0), num(1), num(2)], Cell::new(0));
    let next = || calls.replace(calls.get() + 1);
    let which = [
        ast_match!(match &trees[next()] {
            Nil | Num(1) => 1,
            Num(0) => 0,
            _ => 9,
        }),
        ast_match!(match trees[next()] {
            Nil | Num(0) => 0,
            Num(ref n) => *n,
            _ => 9,
        }),
        ast_match!(match *(&trees[next()], 0).0 {
            Nil | Num(0) => 0,
            Num(2) => 2,
            _ => 9,
        }),
    ];
    assert_eq!((which, calls.get()), ([0, 1, 2], 3));
    assert!(fits!(trees[1..], [Num(1), Num(2)]));
}

#[test]
fn temporaries_live_to_the_end_of_the_statement() {
    let length = String::len(ast_match!(match &var("abc") {
        Var { name } => name,
        _ => unreachable!(),
    }));
    assert_eq!(length, 3);
}

#[test]
fn ref_borrows_for_one_arm() {
    let step = |mut tree: Expr| {
        ast_match!(match tree {
            Neg(Neg(inner)) => return inner,
            Neg(Var { ref mut name }) if name.len() == 1 => name.push('!'),
            Var { ref name } => assert_eq!(name, "a"),
            _ => {}
        });
        tree
    };
    assert_eq!(step(neg(neg(num(1)))), num(1));
    assert_eq!(step(neg(var("a"))), neg(var("a!")));
    assert_eq!(step(var("a")), var("a"));
}

#[test]
fn mut_makes_the_variable_mutable() {
    let name = ast_match!(match var("a") {
        Var { mut name } => {
            name.push('b');
            name
        }
        _ => String::new(),
    });
    assert_eq!(name, "ab");
}

#[test]
fn at_binds_what_stands_there() {
    let tree = pair(neg(num(3)), var("a"));
    let (whole, n): (&Expr, &i64) = ast_match!(match &tree {
        Pair(whole @ Neg(Num(n @ 1..=5)), _) => (whole, n),
        _ => unreachable!(),
    });
    assert_eq!((whole, n), (&neg(num(3)), &3));

    let owned: (Expr, i64, Expr) = ast_match!(match tree {
        Pair(whole @ Neg(Num(n)), last @ Var { name }) if name == "a" => (whole, n, last),
        _ => unreachable!(),
    });
    assert_eq!(owned, (neg(num(3)), 3, var("a")));
}

#[test]
fn the_rest_of_a_list_in_each_way() {
    let mut tree = call("f", (0..5).map(num));
    ast_match!(match &mut tree {
        Call { args: [first, middle @ .., last] } => {
            std::mem::swap(first, last);
            <[Expr]>::reverse(middle);
        }
        _ => unreachable!(),
    });
    let tail: &[Expr] = ast_match!(match &tree {
        Call { args: [Num(4), _, tail @ ..] } => tail,
        _ => &[],
    });
    assert_eq!(tail, [2, 1, 0].map(num));
    let parts: (Vec<Expr>, Expr, i64) = ast_match!(match tree {
        Call { args: [head @ .., before, Num(last)] } if head.len() == 3 => (head, before, last),
        _ => unreachable!(),
    });
    assert_eq!(parts, ([4, 3, 2].map(num).to_vec(), num(1), 0));
}

#[test]
fn alternatives_bind_in_any_order() {
    let split = |tree: Expr| {
        ast_match!(match tree {
            Pair(Num(n), Var { name } | Str(name)) | Pair(Var { name }, Neg(Num(n))) => {
                Some((n, name))
            }
            _ => None,
        })
    };
    assert_eq!(split(pair(num(1), var("a"))), Some((1, "a".into())));
    assert_eq!(split(pair(num(2), text("b"))), Some((2, "b".into())));
    assert_eq!(split(pair(var("c"), neg(num(3)))), Some((3, "c".into())));
    assert_eq!(split(pair(var("c"), num(3))), None);
}

#[test]
fn what_is_not_bound_is_dropped_once_before_the_body() {
    let token = Rc::new(());
    let value = Box::new((token.clone(), vec![token.clone(), token.clone(), token.clone()]));
    ast_match!(match value {
        (_, [_, kept, ..]) => assert_eq!(Rc::strong_count(&kept), 2),
        _ => unreachable!(),
    });
    assert_eq!(Rc::strong_count(&token), 1);
}

#[test]
fn names_from_different_expansions_stay_apart() {
    macro_rules! difference {
        ($tree:expr, $other:ident) => {
            ast_match!(match $tree {
                Pair(Num($other), Num(n)) | BinOp { left: Num(n), right: Num($other) } =>
                    $other - n,
                _ => 0,
            })
        };
    }
    assert_eq!(difference!(pair(num(5), num(3)), n), 2);
    assert_eq!(difference!(bin(num(5), Op::Add, num(3)), n), -2);
}
