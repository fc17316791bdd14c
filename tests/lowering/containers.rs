//! Every container of std, by value and by reference, with nodes and with converted values.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use ast_core::{Subtree, grammar, lowering};
use smallvec::SmallVec;

macro_rules! language {
    ($name:ident, $value:ty) => {
        #[grammar(api(), meta(line: u32))]
        mod $name {
            use super::*;

            #[ast(node)]
            pub struct Leaf($value);
            type Pair<T> = (T, u8, Leaf);

            pub struct All {
                boxed: Box<Leaf>,
                subtree: Subtree<Option<Leaf>>,
                shared: (Rc<Leaf>, Arc<Vec<Leaf>>),
                slices: (Box<[Leaf]>, Rc<[Leaf]>, Arc<[Box<Leaf>]>),
                array: [Leaf; 2],
                deque: VecDeque<Pair<$value>>,
                sorted: BTreeMap<$value, Vec<Leaf>>,
                hashed: HashMap<bool, Leaf>,
                small: SmallVec<[Leaf; 2]>,
                thin: thin_vec::ThinVec<Leaf>,
                indexed: indexmap::IndexMap<u8, Leaf>,
                values: Option<BTreeSet<$value>>,
                kept: Rc<[BTreeMap<u8, Box<str>>]>,
                #[ast(meta)]
                origin: Option<Box<Leaf>>,
            }

            pub fn all(value: fn(u8) -> $value) -> All {
                let leaf = |number: u8| Leaf::new(value(number)).with_line(number.into());
                All {
                    boxed: Box::new(leaf(1)),
                    subtree: Subtree::new(Some(leaf(2))),
                    shared: (Rc::new(leaf(3)), Arc::new(vec![leaf(4)])),
                    slices: ([leaf(5)].into(), [leaf(6)].into(), [Box::new(leaf(7))].into()),
                    array: [leaf(8), leaf(9)],
                    deque: [(value(10), 0, leaf(11))].into(),
                    sorted: [(value(12), vec![leaf(13)])].into(),
                    hashed: [(true, leaf(14))].into(),
                    small: [leaf(15), leaf(16)].into(),
                    thin: [leaf(17)].into(),
                    indexed: [(0, leaf(18))].into(),
                    values: Some([value(19)].into()),
                    kept: [[(0, "kept".into())].into()].into(),
                    origin: Some(Box::new(leaf(20))),
                    line: 9,
                }
            }
        }
    };
}
language!(numbers, u16);
language!(texts, String);

#[lowering(from = numbers, to = texts)]
trait Owning {
    fn print(&mut self, number: u16) -> String;
}

#[lowering(from = &texts, to = numbers)]
trait Borrowing {
    type Error;

    fn parse(&mut self, text: &str) -> Result<u16, Self::Error>;
}

struct Print(Vec<u16>);

impl Owning for Print {
    fn print(&mut self, number: u16) -> String {
        self.0.push(number);
        number.to_string()
    }
}

/// Fails at this number.
struct Parse(u16);

impl Borrowing for Parse {
    type Error = u16;

    fn parse(&mut self, text: &str) -> Result<u16, u16> {
        let number = text.parse().unwrap();
        if number == self.0 { Err(number) } else { Ok(number) }
    }
}

#[test]
fn all_is_lowered_in_order() {
    let (source, mut pass) = (numbers::all(u16::from), Print(Vec::new()));
    let kept = source.kept.clone();
    let lowered = pass.lower_all(source.clone());
    assert_eq!(lowered, texts::all(|number| number.to_string()));
    assert_eq!(pass.0, Vec::from_iter(1..=20));
    assert!(Rc::ptr_eq(&kept, &lowered.kept));
    assert_eq!(Parse(0).lower_all(&lowered), Ok(source));
}

#[test]
fn an_error_leaves_every_container() {
    let source = texts::all(|number| number.to_string());
    for number in 1..=20 {
        assert_eq!(Parse(number).lower_all(&source), Err(number));
    }
}
