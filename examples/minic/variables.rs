//! The set of variables in an expression, in two ways.

use std::collections::BTreeSet;

use crate::grammar::*;

pub type Names<'ast> = BTreeSet<&'ast str>;

/// A search needs no pass.
pub fn by_search(exp: &Exp) -> Names<'_> {
    exp.find_all::<Id>().map(|id| id.name.as_str()).collect()
}

/// A fold makes the result for each node from the results for its children.
pub fn by_fold(exp: &Exp) -> Names<'_> {
    exp.fold(&mut Variables)
}

struct Variables;

impl<'ast> Fold<'ast> for Variables {
    type Exp = Names<'ast>;
    type Assign = ();
    type Program = ();

    fn fold_plus(&mut self, _: &Plus, left: Names<'ast>, right: Names<'ast>) -> Names<'ast> {
        union(left, right)
    }

    fn fold_minus(&mut self, _: &Minus, left: Names<'ast>, right: Names<'ast>) -> Names<'ast> {
        union(left, right)
    }

    fn fold_num(&mut self, _: &Num) -> Names<'ast> {
        Names::new()
    }

    fn fold_id(&mut self, node: &'ast Id) -> Names<'ast> {
        Names::from([node.name.as_str()])
    }

    fn fold_assign(&mut self, _: &Assign, _: Names<'ast>) {}

    fn fold_program(&mut self, _: &Program, _: Vec<()>) {}
}

/// Moves the smaller set, so that a long sum does not take quadratic time.
fn union<'ast>(left: Names<'ast>, right: Names<'ast>) -> Names<'ast> {
    let (mut larger, smaller) =
        if left.len() < right.len() { (right, left) } else { (left, right) };
    larger.extend(smaller);
    larger
}
