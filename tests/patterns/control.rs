//! The arms of `ast_match!` are ordinary code.

use std::fmt::Display;
use std::task::{Context, Poll, Waker};

use ast_core::ast_match;

use crate::lang::*;

#[test]
fn arms_leave_loops_and_functions() {
    fn sum(trees: &[Expr]) -> Option<i64> {
        let mut total = 0;
        for tree in trees {
            total += ast_match!(match tree {
                Num(n) if *n < 0 => continue,
                Num(n) => *n,
                Str(digits) => digits.parse().ok()?,
                Nil => break,
                _ => return Some(-1),
            });
        }
        Some(total)
    }
    assert_eq!(sum(&[num(1), num(-5), text("2"), Nil.into(), num(9)]), Some(3));
    assert_eq!(sum(&[text("x")]), None);
    assert_eq!(sum(&[var("x")]), Some(-1));
}

#[test]
fn labels_like_the_macros_own_are_the_users() {
    let found = 'test: {
        ast_match!(match num(1) {
            Num(n) if n == 1 || break 'test 0 => break 'test n,
            _ => {}
        });
        -1
    };
    assert_eq!(found, 1);
}

#[test]
fn arms_coerce_to_one_type() {
    let tree = var("a");
    let shown: &dyn Display = ast_match!(match &tree {
        Var { name } => name,
        Num(n) => n,
        _ => &"other",
    });
    assert_eq!(shown.to_string(), "a");
}

#[test]
fn bodies_end_as_in_match() {
    #[rustfmt::skip]
    let size = |tree: Expr| ast_match!(match tree {
        Num(n) => if n < 0 { 1 } else { 2 }
        Str(text) => { text.trim().to_owned() }.len(),
        Neg(inner) => ast_match!(match inner {
            Nil => { 7 }
            _ => std::iter::empty::<Result<u8, u8>>().count()
        }),
        _ => 9
    });
    assert_eq!(
        [num(-1), text(" abc"), neg(Nil.into()), neg(num(1)), var("a")].map(size),
        [1, 3, 7, 0, 9]
    );
}

#[test]
fn arms_await() {
    fn run(future: impl Future<Output = i64> + Send) -> Poll<i64> {
        std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop()))
    }
    let result = run(async {
        ast_match!(match neg(num(2)) {
            Neg(Num(n)) if async { n > 0 }.await => async { -n }.await,
            _ => 0,
        })
    });
    assert_eq!(result, Poll::Ready(-2));
}

#[test]
fn the_prelude_may_be_shadowed() {
    #[no_implicit_prelude]
    mod bare {
        use crate::lang::{Call, Expr, Num};

        pub fn first(trees: &[Expr]) -> i64 {
            ::ast_core::ast_match!(match trees[0] {
                Call { args: [Num(ref n), ..] } | Num(ref n) if *n > 0 => *n,
                _ => 0,
            })
        }
    }
    assert_eq!(bare::first(&[call("f", [num(4)])]), 4);
}
