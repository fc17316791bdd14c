//! A million levels, on a thread with a small stack.

use std::fmt::{self, Display, Write};

use ast_core::{Rewrite, WILDCARD, assert_tree_eq};

use crate::differences::failure;
use crate::language::*;

pub const DEPTH: usize = 1_000_000;

pub fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

struct Length(usize);

impl Write for Length {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        Ok(())
    }
}

fn bytes_per_level(view: impl Display) -> usize {
    let mut length = Length(0);
    write!(length, "{view}").unwrap();
    length.0 / DEPTH
}

#[test]
fn searches() {
    on_small_stack(|| {
        let mut tree = chain(num(1), DEPTH);
        assert_eq!(tree.descendants().count(), DEPTH + 1);
        assert_eq!(tree.find_matches::<Neg>(pat::neg(pat::neg(WILDCARD))).count(), DEPTH - 1);
        tree.for_each_mut(|num: &mut Num| num.0 = 2);
        assert_eq!(tree.find_all::<Num>().next().unwrap().0, 2);
    });
}

#[test]
fn a_cursor() {
    on_small_stack(|| {
        let tree = chain(num(1), DEPTH);
        let mut cursor = tree.cursor();
        while cursor.goto_next() {
            assert_eq!(cursor.parent().unwrap().kind(), Kind::Neg);
        }
        assert_eq!(cursor.ancestors().count(), DEPTH);
        while cursor.goto_parent() {}
        assert_eq!(cursor.depth(), 0);
    });
}

#[test]
fn rewrites() {
    on_small_stack(|| {
        let step = |expr: Expr| expr.as_num().map(|old| num(old.0 + 1)).unwrap_or(expr);
        let tree = chain(num(1), DEPTH).rewrite(step).rewrite_top_down(step);
        let settled = tree.rewrite_to_fixed_point(DEPTH, |expr: Expr| match expr {
            Expr::Neg(neg) => Rewrite::Changed(neg.into_inner().0),
            other => Rewrite::Unchanged(other),
        });
        assert_eq!(settled.unwrap(), num(3));
    });
}

#[test]
fn dumps_are_linear() {
    on_small_stack(|| {
        let tree = chain(num(1), DEPTH);
        assert_eq!(bytes_per_level(tree.dump()), 76);
        assert_eq!(bytes_per_level(tree.dump().sexp()), 6);
        assert_eq!(bytes_per_level(format_args!("{:?}", tree.node_ref())), 5);
    });
}

#[test]
fn the_graph_and_the_page_are_linear() {
    on_small_stack(|| {
        let tree = chain(num(1), DEPTH);
        assert!((40..70).contains(&bytes_per_level(tree.to_dot())));
        assert!((10..30).contains(&bytes_per_level(tree.to_html())));
    });
}

#[test]
fn a_difference_has_a_short_report() {
    on_small_stack(|| {
        let message = failure(|| assert_tree_eq!(chain(num(1), DEPTH), chain(num(2), DEPTH)));
        assert!(message.contains(".0 … 999969 steps … 0.") && message.len() < 200, "{message}");
    });
}

/// Work that grew with the square of a list's length would not finish.
#[test]
fn a_long_list_is_no_harder() {
    const LENGTH: usize = 200_000;
    let call = |last| Call::new(var("f"), (1..LENGTH).map(|_| num(0)).chain([num(last)]).collect());
    let tree = call(1);
    let mut cursor = tree.cursor();
    while cursor.goto_next() {}
    assert_eq!(cursor.index(), Some(LENGTH - 1));
    assert_eq!(tree.dump().to_string().lines().count(), LENGTH + 3);
    assert_eq!(tree.to_dot().to_string().matches("->").count(), LENGTH + 1);
    assert!(failure(|| assert_tree_eq!(tree, call(2))).contains("`args[199999].0`"));
}
