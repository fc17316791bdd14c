//! Results computed from the leaves up.

use std::collections::BTreeMap;

use ast_core::grammar;

#[grammar(api(fold))]
mod calc {
    pub enum Expr {
        Sub { left: Expr, right: Expr },
        Sum(Vec<Expr>),
        Num(i64),
    }
}

struct Evaluate;

impl calc::Fold<'_> for Evaluate {
    type Expr = i64;

    fn fold_sub(&mut self, _: &calc::Sub, left: i64, right: i64) -> i64 {
        left - right
    }

    fn fold_sum(&mut self, _: &calc::Sum, terms: Vec<i64>) -> i64 {
        terms.iter().sum()
    }

    fn fold_num(&mut self, node: &calc::Num) -> i64 {
        node.0
    }
}

#[test]
fn an_evaluator_is_one_line_per_case() {
    use calc::*;
    let tree = Sub::new(Sum(vec![Num(4).into(), Num(6).into()]), Num(3));
    assert_eq!(tree.fold(&mut Evaluate), 7);
    assert_eq!(Expr::from(tree).fold(&mut Evaluate), 7);
}

#[test]
fn a_million_levels_fold_on_a_small_stack() {
    use calc::*;
    crate::depth::on_small_stack(|| {
        let wrap = |inner, level: usize| match level % 2 {
            0 => Sub::new(inner, Num(1)).into(),
            _ => Sum(vec![inner]).into(),
        };
        let tree: Expr = (0..crate::depth::DEPTH).fold(Num(0).into(), wrap);
        assert_eq!(tree.fold(&mut Evaluate), -500_000);
    });
}

#[grammar(api(fold))]
mod shapes {
    use super::BTreeMap;

    pub struct All<'src> {
        node: Name<'src>,
        boxed: Option<Box<Item<'src>>>,
        holes: Vec<Option<Item<'src>>>,
        labelled: Vec<(u8, Item<'src>)>,
        pair: (Name<'src>, u8, Item<'src>),
        array: [Item<'src>; 2],
        map: BTreeMap<u8, Item<'src>>,
    }

    pub enum Item<'src> {
        Name(Name<'src>),
        Blank,
    }

    pub struct Name<'src>(&'src str);
}

/// `Name` stands in a field and in a choice, so its result has a type of its own.
struct Describe(Vec<String>);

impl<'ast, 'src> shapes::Fold<'ast, 'src> for Describe {
    type All = String;
    type Item = String;
    type Name = &'ast str;

    fn fold_all(
        &mut self,
        _: &'ast shapes::All<'src>,
        node: &'ast str,
        boxed: Option<String>,
        holes: Vec<Option<String>>,
        labelled: Vec<String>,
        pair: (&'ast str, String),
        array: [String; 2],
        map: Vec<String>,
    ) -> String {
        format!("{node} {boxed:?} {holes:?} {labelled:?} {pair:?} {array:?} {map:?}")
    }

    fn fold_blank(&mut self, _: &'ast shapes::Blank) -> String {
        "_".into()
    }

    fn fold_name(&mut self, node: &'ast shapes::Name<'src>) -> &'ast str {
        self.0.push(node.0.into());
        node.0
    }
}

#[test]
fn results_come_in_the_shape_of_their_field() {
    use shapes::*;
    let item = |name| Item::from(Name(name));
    let tree = All {
        node: Name("a"),
        boxed: Some(Box::new(item("b"))),
        holes: vec![None, Some(Blank.into())],
        labelled: vec![(1, item("c"))],
        pair: (Name("d"), 2, item("e")),
        array: [item("f"), item("g")],
        map: BTreeMap::from([(2, item("i")), (1, item("h"))]),
    };
    let mut describe = Describe(Vec::new());
    assert_eq!(
        tree.fold(&mut describe),
        r#"a Some("b") [None, Some("_")] ["c"] ("d", "e") ["f", "g"] ["h", "i"]"#
    );
    assert_eq!(describe.0.concat(), "abcdefghi");
}
