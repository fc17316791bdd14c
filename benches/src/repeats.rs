//! Finding the repeated subtrees of a left-deep sum, in which the hash of each subtree covers all
//! those before it.

use std::collections::HashMap;

use self::sum::*;
use crate::work::{Meter, Work};

const VARIABLES: usize = 100;

#[ast_core::grammar(api(reflect, content_hash))]
mod sum {
    pub enum Expr {
        Add(Expr, Expr),
        Var(usize),
    }
}

pub static WORK: Work<usize> = Work {
    word: "repeats",
    title: "Group the equal subtrees",
    source: terms,
    contenders: &[
        ("group only the variables, in a `HashMap`", |terms, meter| {
            group(terms, meter, |tree| {
                let mut groups = HashMap::<usize, Vec<&Expr>>::new();
                for expr in tree.find_all::<Expr>() {
                    if let Expr::Var(var) = expr {
                        groups.entry(var.0).or_default().push(expr);
                    }
                }
                groups.into_values().collect()
            })
        }),
        ("**`repeats`**", |terms, meter| group(terms, meter, |tree| tree.repeats())),
    ],
};

fn terms(nodes: usize) -> (Vec<usize>, usize) {
    let count = nodes / 2 + 1;
    ((0..count).map(|term| term % VARIABLES).collect(), 2 * count - 1)
}

fn group(terms: &[usize], meter: Meter<'_>, groups: fn(&Expr) -> Vec<Vec<&Expr>>) -> u64 {
    let variables = terms.iter().map(|term| Expr::from(Var(*term)));
    let tree = variables.reduce(|left, right| Add(left, right).into()).expect("a sum has a term");
    meter.measure(|| groups(&tree)).iter().map(|group| group.len().pow(2) as u64).sum()
}
