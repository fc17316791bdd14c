//! Each form of pattern in `ast_match!`.

use std::borrow::Cow;
use std::rc::Rc;

use ast_core::ast_match;

use crate::lang::*;

#[test]
fn productions_nest_through_boxes_and_choices() {
    let tree = neg(neg(bin(num(1), Op::Add, Nil.into())));
    assert!(fits!(tree, Neg(Neg(BinOp { left: Num(1), op: Op::Add, right: Nil }))));
    assert!(!fits!(tree, Neg(Neg(BinOp { left: Num(2), op: Op::Add, right: Nil }))));
    assert!(!fits!(tree, Neg(Neg(BinOp { left: Num(1), op: Op::Mul, right: Nil }))));
    assert!(!fits!(tree, Neg(Neg(BinOp { left: Num(1), op: Op::Add, right: Str(_) }))));
    assert!(!fits!(tree, Neg(BinOp { .. })));
}

#[test]
fn fields_left_out_are_ignored() {
    let tree = pair(num(1), num(2));
    assert!(fits!(tree, Pair));
    assert!(fits!(tree, Pair(..)));
    assert!(fits!(tree, Pair(Num(1), ..)));
    assert!(fits!(tree, Pair { 1: Num(2) }));
    assert!(!fits!(tree, BinOp));
}

#[test]
fn metadata_counts_only_when_named() {
    let statement: Stmt = If { cond: var("c"), then: vec![Break.into()], line: 7 }.into();
    assert!(fits!(statement, If { cond: Var { name: "c" }, then: [Break] }));
    assert!(fits!(statement, If { line: 7 }));
    assert!(!fits!(statement, If { line: 8 }));
}

#[test]
fn a_variant_of_a_choice_is_a_pattern_too() {
    let tree = neg(num(1));
    assert!(fits!(tree, Neg(Expr::Lit(_))));
    assert!(fits!(tree, Neg(Lit::Num(Num(1)))));
    assert!(fits!(tree, crate::lang::Expr::Neg(crate::lang::Neg(Num(1)))));
    assert!(!fits!(tree, Expr::Lit(_)));
}

impl Neg {
    fn is_double(&self) -> bool {
        ast_match!(match self {
            Self(Self(_)) => true,
            _ => false,
        })
    }
}

#[test]
fn self_names_the_node() {
    assert!(Neg(neg(num(1))).is_double());
    assert!(!Neg(num(1)).is_double());
}

#[test]
fn literals_and_ranges() {
    let class = |n| {
        ast_match!(match num(n) {
            Num(-1) => "minus one",
            Num(..0) => "negative",
            Num(0 | 1) => "bit",
            Num(2..10) => "digit",
            Num(10..=99) => "two digits",
            Num(i64::MAX) => "most",
            Num(1000..) => "large",
            _ => "other",
        })
    };
    assert_eq!(
        [-1, -2, 1, 9, 10, 99, 100, 1000, i64::MAX].map(class),
        [
            "minus one",
            "negative",
            "bit",
            "digit",
            "two digits",
            "two digits",
            "other",
            "large",
            "most"
        ]
    );
    assert!(fits!((Box::new('c'), &true, 1.5_f32, b'x'), ('a'..='z', true, 1.5, b'x')));
}

#[test]
fn a_string_literal_matches_any_owner() {
    let owners =
        (String::from("a"), "b", Box::<str>::from("c"), Rc::<str>::from("d"), Cow::from("e"));
    assert!(fits!(owners, ("a", "b", "c", "d", "e")));
    assert!(!fits!(owners, ("a", "b", "c", "d", "f")));
    assert!(fits!((b"ab".to_vec(), *b"ab"), (b"ab", b"ab")));
    assert!(!fits!(b"abc".to_vec(), b"ab"));
}

#[test]
fn constants_are_compared_and_not_bound() {
    const MAIN: &str = "main";
    const PLUS: Op = Op::Add;
    const N: i64 = 3;
    assert!(fits!(
        bin(var("main"), Op::Add, num(3)),
        BinOp { left: Var { name: MAIN }, op: PLUS, right: Num(N) }
    ));
    assert!(!fits!(var("other"), Var { name: MAIN }));
    assert!(!fits!(num(4), Num(N)));
    assert!(fits!(Box::new(3), N));
}

#[test]
fn a_variant_in_capitals_needs_no_equality() {
    enum Token {
        EQ,
        I32,
    }
    assert!(fits!((Token::EQ, Token::I32), (Token::EQ, Token::I32)));
    assert!(!fits!(Token::I32, Token::EQ));
}

#[test]
fn options_and_tuples() {
    let (bare, valued): (Stmt, Stmt) = (Return(None).into(), Return(Some(num(1))).into());
    assert!(fits!((&bare, &valued), (Return(None), Return(Some(Num(1))))));
    assert!(!fits!((&bare, &valued), (Return(Some(_)), _)));
    assert!(!fits!((&bare, &valued), (_, Return(None))));
    let boxed = Box::new((num(1), num(2), num(3)));
    assert!(fits!(&boxed, (Num(1), .., Num(3))));
    assert!(fits!(boxed, (.., Num(3))));
    assert!(fits!(((), (num(1),)), ((), ((Num(1)),))));
}

#[test]
fn slices_count_their_items() {
    let shape = |length| {
        ast_match!(match call("f", (0..length).map(num)) {
            Call { args: [] } => "none",
            Call { args: [Num(0), .., Num(0)] } => "one item taken twice",
            Call { args: [Num(0)] } => "one",
            Call { args: [_, Num(1)] } => "two",
            Call { args: [.., Num(1), _] } => "three",
            Call { args: [Num(0), _, .., Num(2), Num(3)] } => "four",
            Call { args: [..] } => "more",
            _ => "no call",
        })
    };
    assert_eq!([0, 1, 2, 3, 4, 5].map(shape), ["none", "one", "two", "three", "four", "more"]);
}

#[test]
fn alternatives_nest() {
    let is_simple = |tree: Expr| fits!(tree, |Nil| Neg(Num(0 | 1) | Var { name: "a" | "b" }));
    assert!([Nil.into(), neg(num(1)), neg(var("b"))].map(is_simple) == [true; 3]);
    assert!([num(1), neg(num(2)), neg(var("c"))].map(is_simple) == [false; 3]);
}

#[test]
fn arms_take_attributes() {
    let chosen = ast_match!(match num(1) {
        #[cfg(any())]
        Missing(x) | Absent(x) => x,
        #[allow(unused_variables)]
        Num(unused) => "kept",
        _ => "other",
    });
    assert_eq!(chosen, "kept");
}

#[test]
fn fragments_of_another_macro_keep_their_meaning() {
    macro_rules! twice {
        ($value:expr, $node:path, $pattern:pat, $bound:expr, $result:expr) => {
            ast_match!(match $value {
                $node(Num(n @ $pattern)) if n > $bound * 2 => $result * 2,
                $node(Num($pattern)) => {
                    let doubled = $result * 2;
                    doubled + 100
                }
                _ => $result,
            })
        };
    }
    let results = [5, 4, 3].map(|n| twice!(Neg(num(n)), Neg, 4 | 5, 1 + 1, 1 + 2));
    assert_eq!(results, [6, 106, 3]);
    assert!(fits!(Var { name: "a".into() }, Var { name: "a" }));

    macro_rules! within {
        ($low:literal, $high:expr, $text:ty) => {
            ast_match!(match num(-2) {
                Num($low..=$high) => (<$text>::from(concat!($low)), $high.abs()),
                _ => ("", 0),
            })
        };
    }
    assert_eq!(within!(-3, -2_i64, &str), ("-3", 2));
}
