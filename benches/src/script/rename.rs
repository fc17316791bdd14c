//! Renaming one variable in eight, in its own buffer.

use super::by_hand::MatchMut;
use super::ours::flat::*;
use super::tokens::{Token, without_closures};
use super::{change_ours, edit_usual, peers, usual};
use crate::work::Work;

pub static WORK: Work<Token> = Work {
    word: "rename",
    title: "Rename in place",
    source: without_closures,
    contenders: &[
        ("`match`", |tokens, meter| edit_usual(tokens, meter, |tree| Rename.program(tree))),
        ("**`VisitMut`**", |tokens, meter| {
            change_ours(tokens, meter, |mut tree| {
                tree.visit_mut(&mut Rename);
                tree
            })
        }),
        ("**`VisitMut`**, in place", |tokens, meter| {
            edit_usual(tokens, meter, |tree| tree.visit_mut(&mut Rename))
        }),
        ("**`for_each_mut`**", |tokens, meter| {
            change_ours(tokens, meter, |mut tree| {
                tree.for_each_mut(|var: &mut Var| rename(&mut var.name));
                tree
            })
        }),
        ("derive_generic_visitor", peers::with_group::<Rename>),
        ("traversable", peers::with_traversable::<Rename>),
        ("derive-visitor", peers::with_derive_visitor::<Rename>),
        ("uniplate", peers::with_uniplate::<Rename>),
    ],
};

#[inline]
fn rename(name: &mut String) {
    if name == "total" {
        name.clear();
        name.push_str("sum");
    }
}

struct Rename;

impl MatchMut for Rename {
    fn at_var(&mut self, name: &mut String) {
        rename(name);
    }
}

impl VisitMut for Rename {
    fn pre_var(&mut self, var: &mut Var) {
        rename(&mut var.name);
    }
}

impl usual::in_place::VisitMut for Rename {
    fn pre_expr(&mut self, expr: &mut usual::Expr) {
        <Self as peers::Edit>::edit(expr);
    }
}

impl peers::Edit for Rename {
    const IS_BOTTOM_UP: bool = false;

    #[inline]
    fn edit(expr: &mut usual::Expr) {
        if let usual::Expr::Var { name, .. } = expr {
            rename(name);
        }
    }
}
