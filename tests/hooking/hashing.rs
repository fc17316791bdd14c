//! `ByContent`.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use ast_core::{ByContent, grammar};

use crate::language::*;

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[test]
fn equal_content_hashes_equally_and_other_content_rarely() {
    let programs = Vec::from_iter(programs().take(60));
    let statements = Vec::from_iter(programs.find_all::<Stmt>());
    let hashes = Vec::from_iter(statements.iter().map(|statement| hash(ByContent(*statement))));
    let (mut equal, mut collisions) = (0, 0);
    for (index, left) in statements.iter().enumerate() {
        for (right, other) in statements[..index].iter().zip(&hashes) {
            assert_eq!(ByContent(*left) == ByContent(*right), left.content_eq(right));
            if left.content_eq(right) {
                assert_eq!(hashes[index], *other, "{left:?}");
                equal += usize::from(left != right);
            } else if left.find_all::<Record>().count() == 0 {
                collisions += usize::from(hashes[index] == *other);
            }
        }
    }
    assert!(equal > 100, "{equal}");
    assert_eq!(collisions, 0);
}

#[test]
fn a_node_and_a_reference_hash_alike() {
    let node = Expr::from(Real::new(f64::NAN));
    assert_eq!(hash(ByContent(&node)), hash(ByContent(node.clone())));
    assert_eq!(HashSet::from([ByContent(node.clone()), ByContent(node)]).len(), 1);
}

#[derive(Clone, Debug, PartialEq)]
pub struct NoHash(u8);

#[grammar(api(content_hash))]
mod values {
    use super::{HashMap, NoHash, Rc, VecDeque};

    pub enum Value {
        Map(HashMap<u8, Value>),
        Queue(VecDeque<Value>),
        Operator(Op, Option<(u8, f32)>, Rc<str>),
        Foreign(NoHash),
        Word(Word),
    }

    pub enum Op {
        Plus,
        Shift(u8),
    }

    #[ast(without(PartialEq))]
    pub struct Word(String);

    impl PartialEq for Word {
        fn eq(&self, other: &Self) -> bool {
            self.0.eq_ignore_ascii_case(&other.0)
        }
    }
}
use values::{Foreign, Map, Op, Operator, Queue, Value, Word};

#[test]
fn values_count_whether_or_not_they_have_hash() {
    let nodes = [
        Operator(Op::Plus, None, "".into()),
        Operator(Op::Shift(1), None, "".into()),
        Operator(Op::Shift(2), None, "".into()),
        Operator(Op::Plus, Some((0, 0.0)), "".into()),
        Operator(Op::Plus, Some((0, -0.0)), "".into()),
        Operator(Op::Plus, None, "a".into()),
    ];
    assert_eq!(HashSet::<_>::from_iter(nodes.iter().map(ByContent).map(hash)).len(), nodes.len());
    assert_eq!(HashSet::from([1, 2, 1].map(|id| ByContent(Foreign(NoHash(id))))).len(), 2);
}

#[test]
fn the_order_counts_in_a_list_and_not_in_a_map() {
    let item = |id: u8| Value::from(Operator(Op::Shift(id), None, "".into()));
    let map = |ids: &[u8]| hash(ByContent(Map(ids.iter().map(|id| (*id, item(*id))).collect())));
    let queue = |ids: &[u8]| hash(ByContent(Queue(ids.iter().copied().map(item).collect())));
    let (up, down) = (Vec::from_iter(0..30), Vec::from_iter((0..30).rev()));
    assert_eq!(map(&up), map(&down));
    assert_ne!(map(&up), map(&up[1..]));
    assert_ne!(queue(&up), queue(&down));
}

#[test]
fn a_node_that_the_user_compares_hashes_only_its_kind() {
    assert_eq!(HashSet::from(["if", "IF", "do"].map(|text| ByContent(Word::new(text)))).len(), 2);
}

#[test]
fn a_million_levels_fit_on_a_small_stack() {
    on_small_stack(|| {
        let chain = |depth: usize| {
            let wrap = |inner, _| Value::from(Queue(VecDeque::from([inner])));
            hash(ByContent((0..depth).fold(Word::new("").into(), wrap)))
        };
        assert_ne!(chain(1_000_000), chain(1));
    });
}
