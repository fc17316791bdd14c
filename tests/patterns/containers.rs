//! Both kinds of pattern, through every container.

#![allow(clippy::arc_with_non_send_sync, reason = "one grammar holds both `Rc` and `Arc`")]

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use ast_core::{Capture, Container, WILDCARD, ast_match, grammar};

use self::held::pat::{GAP, contains, each, list, none, some, when};
use self::held::*;
use crate::lang::fits;

#[derive(Clone, Debug, PartialEq)]
pub struct Spanned<T> {
    node: T,
    line: u32,
}

impl<T> Container for Spanned<T> {
    type Item = T;

    fn items(&self) -> impl Iterator<Item = &T> + Clone {
        std::iter::once(&self.node)
    }

    fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        std::iter::once(&mut self.node)
    }

    fn try_map_items<E>(self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        Ok(Spanned { node: map(self.node)?, line: self.line })
    }
}

#[grammar]
mod held {
    use std::collections::{BTreeMap, HashMap, VecDeque};
    use std::rc::Rc;
    use std::sync::Arc;

    use super::Spanned;

    pub type Block = Vec<Expr>;

    pub enum Expr {
        Num(i64),
        Var(String),
        Boxed(Box<Self>),
        Maybe(Option<Box<Expr>>),
        Lets(Vec<(Var, Expr)>),
        Tagged((u8, Box<Expr>, String)),
        Two([Expr; 2]),
        Rows(Vec<Vec<Expr>>),
        Holes(Option<Vec<Option<Expr>>>),
        Fixed(Box<[Expr]>),
        Queue(VecDeque<Expr>),
        Sorted(BTreeMap<String, Expr>),
        Hashed(HashMap<String, Expr>),
        Spelt(std::vec::Vec<Expr>),
        Aliased(Block),
        Shared(Rc<Expr>, Arc<Expr>),
        Frozen(Rc<[Expr]>),
        Located(Spanned<Expr>),
        Lines(Vec<Spanned<Box<Expr>>>),
        Names { all: Vec<String>, alias: Option<String>, short: Box<str>, size: (u8, u8) },
    }
}

fn num(n: i64) -> Expr {
    Num(n).into()
}

/// A deque whose items wrap around the end of its buffer.
fn queue() -> Expr {
    let mut items = VecDeque::from([num(2), num(3)]);
    items.push_front(num(1));
    Queue(items).into()
}

/// Both patterns match `$tree` with `$n` as 1, and neither does with `$n` as 9.
macro_rules! check {
    ($tree:expr, $n:ident, $value:expr, $($syntax:tt)+) => {{
        let tree: Expr = $tree.into();
        let captured = Capture::<i64>::new();
        let $n = &captured;
        assert!(tree.matches($value) && captured.get() == Some(&1));
        let $n = 9;
        assert!(!tree.matches($value));

        assert!(fits!(&tree, $($syntax)+ if *$n == 1));
        assert!(!fits!(tree, $($syntax)+ if $n == 9));
        let mut changed = tree.clone();
        ast_match!(match &mut changed {
            $($syntax)+ => *$n += 1,
            _ => {}
        });
        let owned = [tree, changed].map(|tree| ast_match!(match tree {
            $($syntax)+ => $n,
            _ => 0,
        }));
        assert_eq!(owned, [1, 2]);
    }};
}

#[test]
fn pointers_and_options() {
    check!(Boxed(Box::new(num(1))), n, pat::boxed(pat::num(n)), Boxed(Num(n)));
    check!(Maybe(Some(Box::new(num(1)))), n, pat::maybe(some(pat::num(n))), Maybe(Some(Num(n))));
    let shared = |a, b| Shared(Rc::new(num(a)), Arc::new(num(b)));
    check!(shared(1, 0), n, pat::shared(pat::num(n), pat::num(0)), Shared(Num(n), Num(0)));
    check!(shared(0, 1), n, pat::shared(WILDCARD, pat::num(n)), Shared(_, Num(n)));
}

#[test]
fn lists() {
    let two = || [num(0), num(1)];
    check!(Two(two()), n, pat::two(list((WILDCARD, pat::num(n)))), Two([_, Num(n)]));
    check!(Fixed(two().into()), n, pat::fixed(list((GAP, pat::num(n)))), Fixed([.., Num(n)]));
    check!(Spelt(two().into()), n, pat::spelt(list((GAP, pat::num(n)))), Spelt([.., Num(n)]));
    check!(Aliased(two().into()), n, pat::aliased(list((GAP, pat::num(n)))), Aliased([_, Num(n)]));
    check!(
        queue(),
        n,
        pat::queue(list((pat::num(n), GAP, pat::num(3)))),
        Queue([Num(n), .., Num(3)])
    );
}

#[test]
fn nested_containers_and_tuples() {
    let lets = Lets(vec![(Var("a".into()), num(1))]);
    check!(lets, n, pat::lets(list(((pat::var("a"), pat::num(n)),))), Lets([(Var("a"), Num(n))]));
    let tagged = Tagged((7, Box::new(num(1)), "t".into()));
    check!(tagged, n, pat::tagged((7, pat::num(n), "t")), Tagged((7, Num(n), "t")));
    let rows = Rows(vec![Vec::new(), vec![num(1)]]);
    check!(rows, n, pat::rows(list((list(()), contains(pat::num(n))))), Rows([[], [Num(n)]]));
    let holes = Holes(Some(vec![None, Some(num(1))]));
    check!(
        holes,
        n,
        pat::holes(some(list((none(), some(pat::num(n)))))),
        Holes(Some([None, Some(Num(n))]))
    );
}

#[test]
fn a_users_container() {
    let located = Located(Spanned { node: num(1), line: 4 });
    check!(located, n, pat::located(pat::num(n)), Located(Spanned { node: Num(n), line: 4 }));
    let lines = Lines(vec![Spanned { node: Box::new(num(1)), line: 4 }]);
    check!(lines, n, pat::lines(list((pat::num(n),))), Lines([Spanned { node: Num(n) }]));
}

#[test]
fn every_pattern_for_a_node_sees_through_a_users_container() {
    fn one<'t>() -> impl ast_core::Pattern<'t, Expr> {
        pat::num(1)
    }
    let (tree, inner) = (Located(Spanned { node: num(1), line: 4 }), Capture::<Num>::new());
    assert!(tree.matches(pat::located(&inner)) && inner.get() == Some(&Num(1)));
    assert!(tree.matches(pat::located(&num(1))));
    assert!(tree.matches(pat::located(pat::either(pat::var("a"), pat::not(pat::num(2))))));
    assert!(tree.matches(pat::located(when(|spanned: &Spanned<Expr>| spanned.line == 4))));
    assert!(tree.matches(pat::located(each(when(|n: &Num| n.0 == 1)))));
    assert!(tree.matches(pat::located(contains(one()))));
}

#[test]
fn maps_match_by_their_values() {
    let entries = [("b".to_owned(), num(2)), ("a".to_owned(), num(1))];
    let (sorted, hashed) =
        (Sorted(BTreeMap::from(entries.clone())), Hashed(HashMap::from(entries)));
    assert!(sorted.matches(pat::sorted(list((pat::num(1), pat::num(2))))));
    assert!(hashed.matches(pat::hashed(contains(pat::num(2)))));
    assert!(!hashed.matches(pat::hashed(each(pat::num(2)))));
    assert!(hashed.matches(pat::hashed(&hashed.0.clone())));
    assert!(fits!(&hashed, Hashed(map) if fits!(map.get("a"), Some(Num(1)))));
}

#[test]
fn containers_of_values() {
    let tree = Names {
        all: vec!["a".into(), "b".into()],
        alias: Some("c".into()),
        short: "d".into(),
        size: (1, 2),
    };
    assert!(tree.matches(pat::names(list(("a", GAP)), some("c"), "d", (1, 2))));
    assert!(tree.matches(pat::names(["a", "b"], Some("c".to_owned()), WILDCARD, WILDCARD)));
    assert!(!tree.matches(pat::names(WILDCARD, none(), WILDCARD, WILDCARD)));
    assert!(fits!(tree, Names { all: ["a", ..], alias: Some("c"), short: "d", size: (1, _) }));
}

#[test]
fn the_rest_of_each_list() {
    let mut tree = queue();
    ast_match!(match &mut tree {
        Queue([_, rest @ ..]) => rest.for_each(|item| *item = num(0)),
        _ => {}
    });
    assert!(fits!(&tree, Queue([rest @ .., _]) if rest.clone().eq(&[num(1), num(0)])));
    let rests = [tree, Two([num(1), num(2)]).into(), Fixed([num(1)].into()).into()].map(|tree| {
        ast_match!(match tree {
            Queue([_, rest @ ..]) | Two([_, rest @ ..]) | Fixed([_, rest @ ..]) => rest,
            _ => unreachable!(),
        })
    });
    assert_eq!(rests, [vec![num(0), num(0)], vec![num(2)], vec![]]);
}

#[test]
fn a_shared_slice_is_matched_by_reference() {
    let tree = Frozen([num(1), num(2)].into());
    assert!(tree.matches(pat::frozen(list((GAP, pat::num(2))))));
    assert!(fits!(&tree, Frozen([Num(1), rest @ ..]) if rest == [num(2)]));
}

#[test]
fn a_shared_node_is_copied_only_to_change_it() {
    let original = Rc::new(num(1));
    let mut tree = Shared(original.clone(), Arc::new(num(0)));
    assert!(fits!(&mut tree, Shared(Num(1), _)) && Rc::ptr_eq(&tree.0, &original));
    ast_match!(match &mut tree {
        Shared(Num(n), _) => *n = 2,
        _ => {}
    });
    assert_eq!((&*original, &*tree.0), (&num(1), &num(2)));
}
