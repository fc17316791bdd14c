//! Other crates' containers are walked like std's.

use ast_core::{WILDCARD, ast_match, grammar, nodes};
use indexmap::IndexMap;

#[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold))]
mod lang {
    pub enum Expr {
        Small(smallvec::SmallVec<[Expr; 2]>),
        Thin(thin_vec::ThinVec<Expr>),
        Record(indexmap::IndexMap<char, Expr>),
        Nested(smallvec::SmallVec<[(u8, Option<Expr>); 1]>),
        Num(i64),
    }
}
use lang::*;

fn record(entries: [(char, i64); 2]) -> Expr {
    Record(IndexMap::from(entries.map(|(key, number)| (key, Num(number).into())))).into()
}

fn tree() -> Expr {
    let thin = Thin(nodes![Num(2), record([('z', 3), ('a', 4)])].into_iter().collect());
    let nested = Nested([(0, Some(Num(5).into()))].into());
    Small(smallvec::SmallVec::from_vec(nodes![Num(1), thin, nested])).into()
}

fn numbers(tree: &Expr) -> Vec<i64> {
    tree.find_all::<Num>().map(|number| number.0).collect()
}

#[test]
fn every_walk_reaches_the_items_in_order() {
    struct Pass(Vec<i64>);

    impl Visit<'_> for Pass {
        fn pre_num(&mut self, node: &Num) {
            self.0.push(node.0);
        }
    }

    impl VisitMut for Pass {
        fn pre_num(&mut self, node: &mut Num) {
            node.0 *= 10;
        }
    }

    impl Transform for Pass {
        fn post_num(&mut self, node: Box<Num>) -> Expr {
            Num(node.0 + 1).into()
        }
    }

    impl TryTransform for Pass {
        type Error = i64;

        fn post_num(&mut self, node: Box<Num>) -> Result<Expr, i64> {
            if node.0 > 30 { Err(node.0) } else { Ok(node.into()) }
        }
    }

    let (mut tree, mut pass) = (tree(), Pass(Vec::new()));
    tree.visit(&mut pass);
    assert_eq!(pass.0, [1, 2, 3, 4, 5]);
    tree.visit_mut(&mut pass);
    let tree = tree.transform(&mut pass);
    assert_eq!(numbers(&tree), [11, 21, 31, 41, 51]);
    assert_eq!(tree.try_transform(&mut pass), Err(31));
}

#[test]
fn a_map_is_compared_by_key_and_shown_with_its_keys() {
    let first = record([('z', 1), ('a', 2)]);
    assert!(first.content_eq(&record([('a', 2), ('z', 1)])));
    assert!(!first.content_eq(&record([('a', 1), ('z', 2)])));
    assert!(first.dump().compact().to_string().contains("'z': Num(1)"));
}

#[test]
fn patterns_take_the_lists_apart() {
    let tree = tree();
    assert!(tree.matches(pat::small(pat::list((pat::num(1), pat::thin(WILDCARD), WILDCARD)))));
    let found = ast_match!(match &tree {
        Small([_, Thin([Num(number), ..]), ..]) => *number,
        _ => 0,
    });
    assert_eq!(found, 2);
    let counts = ast_match!(match tree {
        Small([_, Thin([_, inner @ ..]), outer @ ..]) => (inner.len(), outer.len()),
        _ => (0, 0),
    });
    assert_eq!(counts, (1, 1));
}
