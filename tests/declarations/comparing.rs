//! What `content_eq` and repeated captures take for the same.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use ast_core::{Capture, grammar};

pub type Real = f64;

#[grammar]
mod floats {
    use super::{BTreeMap, HashMap, Rc, Real, VecDeque};

    pub enum Expr {
        Both(Expr, Expr),
        Double(f64),
        Single(f32),
        Outside(Real, Option<Real>),
        Nested(Vec<Option<Box<f64>>>),
        Mixed(Vec<(String, f64)>, [f32; 1], VecDeque<f64>, Rc<[f64]>),
        Maps(BTreeMap<u8, f64>, HashMap<u8, Vec<f64>>),
        Aliased(Row),
        Declared(Literal, Option<Point<f64>>),
        Beside((f64, Expr)),
        Skipped(#[ast(skip)] Vec<f64>),
        Twice(Vec<f64>, Vec<f64>),
    }

    pub type Row = Vec<f64>;

    pub enum Literal {
        Text(String),
        Float { value: f64 },
    }

    pub struct Point<T>(pub T, pub u8);
}

/// A tree for each place where a float can stand, with `x` there.
fn with_float(x: f64) -> Vec<floats::Expr> {
    use floats::*;
    let mixed = |a: f64, b: f64, c: f64, d: f64| {
        Mixed(vec![("a".into(), a)], [b as f32], [c].into(), Rc::new([d]))
    };
    ast_core::nodes![
        Double(x),
        Single(x as f32),
        Outside(x, None),
        Outside(1.0, Some(x)),
        Nested(vec![None, Some(Box::new(x))]),
        mixed(x, 1.0, 1.0, 1.0),
        mixed(1.0, x, 1.0, 1.0),
        mixed(1.0, 1.0, x, 1.0),
        mixed(1.0, 1.0, 1.0, x),
        Maps([(1, x)].into(), HashMap::new()),
        Maps(BTreeMap::new(), [(1, vec![x]), (2, vec![])].into()),
        Aliased(vec![x]),
        Declared(Literal::Float { value: x }, None),
        Declared(Literal::Text("a".into()), Some(Point(x, 1))),
        Beside((x, Double(1.0).into())),
        Skipped(vec![x]),
    ]
}

#[test]
fn floats_are_compared_by_their_bits_wherever_they_stand() {
    use floats::*;
    for (left, right, is_same) in
        [(f64::NAN, f64::NAN, true), (0.0, -0.0, false), (1.5, 1.5, true), (1.5, 2.5, false)]
    {
        for (left, right) in with_float(left).into_iter().zip(with_float(right)) {
            assert_eq!(left.content_eq(&right), is_same, "{left:?}");
            let (both, side) = (Both(left, right), Capture::<Expr>::new());
            assert_eq!(both.matches(pat::both(&side, &side)), is_same, "{both:?}");
        }
        let twice = Twice(vec![left], vec![right]);
        let (list, item) = (Capture::<Vec<f64>>::new(), Capture::<f64>::new());
        assert_eq!(twice.matches(pat::twice(&list, &list)), is_same);
        assert_eq!(twice.matches(pat::twice(pat::contains(&item), pat::contains(&item))), is_same);
    }
    // A literal pattern is `==`, as in a `match`.
    assert!(Double(-0.0).matches(pat::double(0.0)));
}

#[grammar]
mod written {
    pub enum Expr {
        Pair(Expr, Expr),
        Column(Name),
        Rounded(i64),
        #[ast(without(content_eq))]
        Elsewhere(u8),
        Wrapping(Expr, bool),
        Delegating(Expr),
        Annotated(Note),
        Other(u8),
    }

    pub struct Name(String);

    impl PartialEq for Name {
        fn eq(&self, other: &Self) -> bool {
            self.0.eq_ignore_ascii_case(&other.0)
        }
    }

    pub struct Note(u8, #[ast(meta)] u32);

    impl PartialEq for Note {
        fn eq(&self, other: &Self) -> bool {
            (self.0, self.1) == (other.0, other.1)
        }
    }

    impl Rounded {
        pub fn content_eq(&self, other: &Self) -> bool {
            self.0 / 10 == other.0 / 10
        }
    }

    impl Wrapping {
        pub fn content_eq(&self, other: &Self) -> bool {
            self.1 && ast_core::Comparable::content_eq(self, other)
        }
    }

    pub struct Echo(u8);

    impl PartialEq for Echo {
        fn eq(&self, other: &Self) -> bool {
            other.content_eq(self)
        }
    }

    impl Other {
        #[allow(dead_code)]
        pub fn content_eq(&self, _: &Self, _: usize) -> Option<bool> {
            None
        }
    }
}

impl written::Elsewhere {
    pub fn content_eq(&self, other: &Self) -> bool {
        self.0 % 2 == other.0 % 2
    }
}

#[test]
fn a_node_is_compared_as_its_author_wrote() {
    use written::*;
    let same = |left: Expr, right: Expr| {
        let is_same = Delegating::new(left.clone()).content_eq(&Delegating::new(right.clone()));
        let (pair, side) = (Pair(left, right), Capture::<Expr>::new());
        assert_eq!(pair.matches(pat::pair(&side, &side)), is_same);
        is_same
    };
    assert!(same(Column(Name::new("id")).into(), Column(Name::new("ID")).into()));
    assert!(!same(Column(Name::new("id")).into(), Column(Name::new("is")).into()));
    assert!(
        same(Rounded(11).into(), Rounded(19).into())
            && !same(Rounded(9).into(), Rounded(11).into())
    );
    assert!(
        same(Elsewhere(1).into(), Elsewhere(3).into())
            && !same(Elsewhere(1).into(), Elsewhere(2).into())
    );
    // `==` would compare the metadata, and a method of another signature is not the one.
    assert!(same(Annotated(Note(1, 2)).into(), Annotated(Note(1, 3)).into()));
    assert!(same(Other(1).into(), Other(1).into()) && !same(Other(1).into(), Other(2).into()));

    let wrapping = |number, is_open| Expr::from(Wrapping::new(Rounded(number), is_open));
    assert!(
        same(wrapping(11, true), wrapping(12, true))
            && !same(wrapping(1, true), wrapping(12, true))
    );
    assert!(!same(wrapping(1, false), wrapping(1, false)));
    assert!(Echo(1) == Echo(1) && Echo(1) != Echo(2));
}

#[test]
fn what_is_shared_is_equal_at_once() {
    #[grammar]
    mod shared {
        use std::rc::Rc;
        use std::sync::Arc;

        pub enum Expr {
            Counted(Rc<Expr>, Rc<Expr>),
            Atomic(Vec<Arc<Expr>>),
            Slices(Rc<[Expr]>, Rc<[Expr]>),
            End,
        }
    }
    use shared::*;
    #[allow(clippy::arc_with_non_send_sync, reason = "one grammar holds both pointers")]
    let doublings: [fn(Expr) -> Expr; 3] = [
        |inner| {
            let inner = Rc::new(inner);
            Counted(inner.clone(), inner).into()
        },
        |inner| {
            let inner = Arc::new(inner);
            Atomic(vec![inner.clone(), inner]).into()
        },
        |inner| {
            let inner = Rc::<[Expr]>::from([inner]);
            Slices(inner.clone(), inner).into()
        },
    ];
    for double in doublings {
        let tree = (0..100).fold(End.into(), |tree, _| double(tree));
        assert!(tree.content_eq(&tree.clone()) && tree.matches(&tree.clone()));
    }
}
