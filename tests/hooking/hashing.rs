//! `ByContent`.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use ast_core::{ByContent, Container, grammar};

use crate::language::*;

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// How many different hashes the nodes have.
fn distinct<N>(nodes: impl IntoIterator<Item = N>) -> usize
where
    ByContent<N>: Hash,
{
    HashSet::<_>::from_iter(nodes.into_iter().map(ByContent).map(hash)).len()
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
            } else {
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

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Id(u8);

#[derive(Clone, Debug, PartialEq)]
pub struct NoHash;

#[grammar(api(content_hash), values(Id, NoHash))]
mod values {
    use std::hash::{Hash, Hasher};

    use super::{HashMap, Id, NoHash, Rc, VecDeque};

    pub enum Value {
        Map(HashMap<u8, Value>),
        Queue(VecDeque<Value>),
        Operator(Op, Option<(u8, f32)>, Rc<str>),
        Foreign(Id),
        Word(Word),
    }

    pub enum Op {
        Plus,
        Shift(u8),
    }

    #[ast(without(PartialEq))]
    pub struct Word(String, Option<NoHash>);

    impl PartialEq for Word {
        fn eq(&self, other: &Self) -> bool {
            self.0.eq_ignore_ascii_case(&other.0)
        }
    }

    impl Hash for Word {
        fn hash<H: Hasher>(&self, state: &mut H) {
            self.0.to_ascii_lowercase().hash(state);
        }
    }
}
use values::{Foreign, Map, Op, Operator, Queue, Value, Word};

#[test]
fn the_values_of_the_module_count_whether_or_not_they_have_hash() {
    let nodes = [
        Operator(Op::Plus, None, "".into()),
        Operator(Op::Shift(1), None, "".into()),
        Operator(Op::Shift(2), None, "".into()),
        Operator(Op::Plus, Some((0, 0.0)), "".into()),
        Operator(Op::Plus, Some((0, -0.0)), "".into()),
        Operator(Op::Plus, None, "a".into()),
    ];
    assert_eq!(HashSet::<_>::from_iter(nodes.iter().map(ByContent).map(hash)).len(), nodes.len());
    assert_eq!(distinct([1, 2, 1].map(|id| Foreign(Id(id)))), 2);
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
fn the_keys_of_a_map_count_and_stay_with_their_values() {
    let item = |id: u8| Value::from(Foreign(Id(id)));
    let map = |[a, b]: [(u8, u8); 2]| Map([(a.0, item(a.1)), (b.0, item(b.1))].into());
    assert_eq!(distinct([[(1, 1), (2, 2)], [(1, 2), (2, 1)], [(1, 1), (3, 2)]].map(map)), 3);
}

#[test]
fn a_node_that_the_user_compares_is_hashed_by_its_own_hash() {
    let words = ["if", "IF", "do"].map(|text| Word::new(text, None));
    assert_eq!(distinct(&words), 2);
    assert_eq!(HashSet::from(words.map(ByContent)).len(), 2);
}

#[test]
fn a_hash_of_the_users_may_go_by_the_content() {
    #[grammar(api(content_hash), without(PartialEq))]
    mod lang {
        use std::hash::{Hash, Hasher};

        pub struct Real(pub f64);
        pub struct Incomparable(pub u8);

        impl PartialEq for Real {
            fn eq(&self, other: &Self) -> bool {
                self.content_eq(other)
            }
        }

        impl Hash for Real {
            fn hash<H: Hasher>(&self, state: &mut H) {
                ast_core::ByContent(self).hash(state);
            }
        }
    }
    assert_eq!(distinct([1.0, 2.0, 1.0].map(lang::Real)), 2);
    assert_eq!(distinct([1, 2, 1].map(lang::Incomparable)), 2);
}

/// A list if `ORDERED`, and otherwise a pair that equals its mirror image.
#[derive(Clone, Debug, PartialEq)]
pub struct Two<T, const ORDERED: bool>([T; 2]);

impl<T, const ORDERED: bool> Container for Two<T, ORDERED> {
    type Item = T;
    const IS_ORDERED: bool = ORDERED;

    fn items(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.iter()
    }

    fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    fn eq_by(&self, other: &Self, mut equal: impl FnMut(&T, &T) -> bool) -> bool {
        let ([a, b], [c, d]) = (&self.0, &other.0);
        equal(a, c) && equal(b, d) || !ORDERED && equal(a, d) && equal(b, c)
    }
}

#[grammar(api(content_hash))]
mod lists {
    use std::cell::Cell;
    use std::collections::{BTreeMap, HashMap, HashSet, LinkedList};

    use super::Two;

    pub struct Leaf(pub u8);
    pub struct Linked(pub LinkedList<Leaf>);
    pub struct Small(pub smallvec::SmallVec<[Leaf; 2]>);
    pub struct Thin(pub thin_vec::ThinVec<Leaf>);
    pub struct Borrowed<'a>(pub &'a [Leaf], pub &'a [f32]);
    pub struct Ordered(pub Two<Leaf, true>);
    pub struct Unordered(pub Two<Leaf, false>);
    pub struct Tables(pub HashMap<u8, u8>, pub Vec<HashSet<u8>>, pub Cell<u8>);
    pub struct Keyed<K: Ord + std::fmt::Debug>(pub BTreeMap<K, Leaf>);
}

#[test]
fn the_order_of_every_list_counts() {
    use lists::*;
    let both = || [[1, 2], [2, 1]].map(|ids| ids.map(Leaf));
    assert_eq!(distinct(both().map(|leaves| Linked(leaves.into()))), 2);
    assert_eq!(distinct(both().map(|leaves| Small(leaves.into()))), 2);
    assert_eq!(distinct(both().map(|leaves| Thin(leaves.into()))), 2);
    assert_eq!(distinct(both().iter().map(|leaves| Borrowed(leaves, &[]))), 2);
    assert_eq!(distinct([Borrowed(&[], &[1.0, 2.0]), Borrowed(&[], &[2.0, 1.0])]), 2);
    assert_eq!(distinct(both().map(|leaves| Ordered(Two(leaves)))), 2);

    let [one, other] = both().map(|leaves| Unordered(Two(leaves)));
    assert!(one.content_eq(&other));
    assert_eq!(distinct([one, other]), 1);
}

#[test]
fn the_collections_and_cells_of_std_count() {
    use lists::{Keyed, Leaf, Tables};
    let tables = |[key, value, member, cell]: [u8; 4]| {
        Tables([(key, value)].into(), vec![(member..40).collect()], cell.into())
    };
    let rows = [[0; 4], [0; 4], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];
    assert_eq!(distinct(rows.map(tables)), 5);
    assert_eq!(distinct(['a', 'b', 'a'].map(|key| Keyed([(key, Leaf(0))].into()))), 2);
}

#[test]
fn a_million_levels_fit_on_a_small_stack() {
    on_small_stack(|| {
        let chain = |depth: usize| {
            let wrap = |inner, _| Value::from(Queue(VecDeque::from([inner])));
            hash(ByContent((0..depth).fold(Word::new("", None).into(), wrap)))
        };
        assert_ne!(chain(1_000_000), chain(1));
    });
}
