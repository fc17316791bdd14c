use std::collections::{BTreeMap, HashMap, VecDeque};
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;

use ast_core::grammar;

#[grammar(api(
    visit,
    visit_mut,
    transform,
    try_transform,
    patterns,
    reflect,
    fold,
    path,
    reflect_mut
))]
mod tree {
    use std::collections::{BTreeMap, HashMap, VecDeque};
    use std::rc::Rc;
    use std::sync::Arc;

    pub struct All {
        pairs: Vec<(Var, u8, Expr)>,
        array: [Expr; 2],
        matrix: Vec<Vec<Expr>>,
        optional: Option<Box<Expr>>,
        slice: Box<[Expr]>,
        queue: VecDeque<Expr>,
        sorted: BTreeMap<String, Expr>,
        hashed: HashMap<u8, Expr>,
        qualified: std::vec::Vec<self::Expr>,
        aliased: Block,
        generic_alias: Twice<Expr>,
        spanned: Spanned<Expr>,
        counted: Rc<Expr>,
        atomic: Arc<Expr>,
        shared_slice: Rc<[Expr]>,
        subtree: ast_core::Subtree<Expr>,
        #[ast(skip)]
        skipped: Vec<Expr>,
    }

    pub enum Expr {
        Num(i64),
        Neg(Box<Self>),
    }

    pub struct Var(u8);

    pub type Block = Vec<Expr>;
    pub type Twice<T> = (T, Option<T>);

    pub struct Spanned<T> {
        pub node: T,
        pub line: Line,
    }

    pub struct Line(pub u32);

    impl<T> ast_core::Container for Spanned<T> {
        type Item = T;
        const HOLDS_ONE: bool = true;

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
}
use tree::*;

const COUNT: i64 = 22;

/// The walked numbers are `first..first + COUNT` in declaration order.
fn all(first: i64) -> All {
    let mut numbers = first..;
    let mut next = || Expr::from(Num(numbers.next().unwrap()));
    All {
        pairs: vec![(Var(1), 2, next())],
        array: [next(), next()],
        matrix: vec![vec![next()], vec![], vec![next(), Neg::new(next()).into()]],
        optional: Some(Box::new(next())),
        slice: Box::new([next()]),
        queue: VecDeque::from([next()]),
        sorted: BTreeMap::from([("a".into(), next()), ("b".into(), next())]),
        hashed: HashMap::from([(1, next())]),
        qualified: vec![next()],
        aliased: vec![next()],
        generic_alias: (next(), Some(next())),
        spanned: Spanned { node: next(), line: Line(7) },
        counted: Rc::new(next()),
        atomic: Arc::new(next()),
        shared_slice: Rc::new([next(), next()]),
        subtree: next().into(),
        skipped: vec![Num(-1).into()],
    }
}

#[derive(Default)]
struct Numbers(Vec<i64>);

impl Visit<'_> for Numbers {
    fn pre_num(&mut self, node: &Num) {
        self.0.push(node.0);
    }
}

impl VisitMut for Numbers {
    fn pre_num(&mut self, node: &mut Num) {
        self.0.push(node.0);
        node.0 += 100;
    }
}

impl Transform for Numbers {
    fn post_num(&mut self, node: Box<Num>) -> Expr {
        self.0.push(node.0);
        Num(node.0 + 100).into()
    }
}

impl TryTransform for Numbers {
    type Error = Infallible;

    fn post_num(&mut self, node: Box<Num>) -> Result<Expr, Infallible> {
        Ok(Transform::post_num(self, node))
    }
}

#[test]
fn every_api_walks_every_container_in_order() {
    let expected: Vec<_> = (0..COUNT).collect();
    let mut passes: [Numbers; 4] = Default::default();
    let mut changed = all(0);
    all(0).visit(&mut passes[0]);
    changed.visit_mut(&mut passes[1]);
    assert_eq!(changed, all(100));
    assert_eq!(all(0).transform(&mut passes[2]), all(100));
    assert_eq!(all(0).try_transform(&mut passes[3]), Ok(all(100)));
    for pass in passes {
        assert_eq!(pass.0, expected);
    }
    assert_eq!(all(0).find_all::<Num>().map(|num| num.0).collect::<Vec<_>>(), expected);
}

#[test]
fn an_error_in_any_container_ends_the_pass() {
    struct FailAt(i64, i64);
    impl TryTransform for FailAt {
        type Error = i64;

        fn pre_num(&mut self, node: Box<Num>) -> Result<Expr, i64> {
            self.1 += 1;
            if node.0 == self.0 { Err(node.0) } else { Ok(node.into()) }
        }
    }
    for number in 0..COUNT {
        let mut pass = FailAt(number, 0);
        assert_eq!(all(0).try_transform(&mut pass), Err(number));
        assert_eq!(pass.1, number + 1);
    }
}

#[test]
fn content_eq_sees_a_change_in_any_container() {
    for number in 0..COUNT {
        let mut changed = all(0);
        changed.for_each_mut(|num: &mut Num| num.0 += i64::from(num.0 == number));
        assert!(!changed.content_eq(&all(0)), "{number}");
    }
    let mut moved = all(0);
    moved.spanned.line = Line(8);
    assert!(moved.content_eq(&all(0)));
    moved.pairs[0].1 = 9;
    assert!(!moved.content_eq(&all(0)));
}

#[test]
fn a_mutating_walk_copies_what_is_shared() {
    let original = all(0);
    let mut copy = original.clone();
    copy.visit_mut(&mut Numbers::default());
    assert_eq!(original.clone().transform(&mut Numbers::default()), copy);
    assert_eq!(original, all(0));
}

#[test]
fn a_fold_gets_results_in_the_shape_of_each_container() {
    struct Flatten;
    impl Fold<'_> for Flatten {
        type All = Vec<i64>;
        type Expr = i64;
        type Var = u8;

        fn fold_all(
            &mut self,
            _: &All,
            pairs: Vec<(u8, i64)>,
            array: [i64; 2],
            matrix: Vec<Vec<i64>>,
            optional: Option<i64>,
            slice: Vec<i64>,
            queue: Vec<i64>,
            sorted: Vec<i64>,
            hashed: Vec<i64>,
            qualified: Vec<i64>,
            aliased: Vec<i64>,
            twice: (i64, Option<i64>),
            spanned: Vec<i64>,
            counted: i64,
            atomic: i64,
            shared_slice: Vec<i64>,
            subtree: i64,
        ) -> Vec<i64> {
            let first = [vec![pairs[0].1], array.into(), matrix.concat(), Vec::from_iter(optional)];
            let lists = [slice, queue, sorted, hashed, qualified, aliased];
            let last =
                [vec![twice.0, twice.1.unwrap()], spanned, vec![counted, atomic], shared_slice];
            [first.concat(), lists.concat(), last.concat(), vec![subtree]].concat()
        }

        fn fold_num(&mut self, node: &Num) -> i64 {
            node.0
        }

        fn fold_neg(&mut self, _: &Neg, inner: i64) -> i64 {
            inner
        }

        fn fold_var(&mut self, node: &Var) -> u8 {
            node.0
        }
    }
    assert_eq!(all(0).fold(&mut Flatten), Vec::from_iter(0..COUNT));
}

#[test]
fn only_a_list_gives_its_items_an_index() {
    let tree = all(0);
    let index = |field| tree.children().iter().find(|child| child.field == field).unwrap().index;
    assert_eq!(["spanned", "counted", "queue"].map(index), [None, None, Some(0)]);
}

#[test]
fn a_container_and_its_parts_are_not_nodes() {
    assert_eq!(Kind::ALL, [Kind::All, Kind::Num, Kind::Neg, Kind::Var]);
}

#[test]
fn a_borrowed_child_can_be_read() {
    #[grammar(api(visit, patterns, reflect))]
    mod arena {
        pub enum Term<'a> {
            Wrap(&'a Term<'a>),
            Leaf(u8),
        }
    }
    use arena::*;
    let leaf = Term::from(Leaf(3));
    let wrapped = Term::from(Wrap::new(&leaf));
    assert_eq!(wrapped.find_all::<Leaf>().count(), 1);
    assert!(wrapped.matches(arena::pat::wrap(arena::pat::leaf(3))));
}
