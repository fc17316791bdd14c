//! Constant folding.

use super::by_hand::{self, Fold, MatchMut, fold_children};
use super::ours::{self, flat::*};
use super::peers::{self, Edit};
use super::tokens::{Token, without_closures};
use super::{change_ours, change_usual, edit_usual, usual};
use crate::work::Work;

pub static WORK: Work<Token> = Work {
    word: "fold",
    title: "Fold constants",
    source: without_closures,
    contenders: &[
        ("`match`, in place", |tokens, meter| {
            edit_usual(tokens, meter, |tree| MatchMut::program(&mut Constants, tree))
        }),
        ("**`Transform`**, by value", |tokens, meter| {
            change_ours(tokens, meter, |tree| tree.transform(&mut Constants))
        }),
        ("**`Transform`**, keeping an operand's box", |tokens, meter| {
            change_ours(tokens, meter, |tree| tree.transform(&mut Thrifty))
        }),
        ("syn-style `Fold`, by value", |tokens, meter| {
            change_usual(tokens, meter, |tree| Fold::program(&mut Constants, tree))
        }),
        ("derive_generic_visitor, in place", peers::with_group::<Constants>),
        ("traversable, in place", peers::with_traversable::<Constants>),
        ("derive-visitor, in place", peers::with_derive_visitor::<Constants>),
        ("uniplate, by value", peers::with_uniplate::<Constants>),
    ],
};

/// A second pass, which finds nothing to change.
pub static AGAIN: Work<Token> = Work {
    word: "refold",
    title: "Fold a folded tree",
    source: without_closures,
    contenders: &[
        ("syn-style `Fold`", |tokens, meter| {
            let tree = Fold::program(&mut Constants, usual::parse(tokens));
            by_hand::digest(&meter.measure(|| Fold::program(&mut Constants, tree)))
        }),
        ("**`Transform`**", |tokens, meter| {
            let tree = parse(tokens).transform(&mut Constants);
            ours::digest(&meter.measure(|| tree.transform(&mut Constants)))
        }),
    ],
};

struct Constants;

impl Transform for Constants {
    fn post_binary(&mut self, node: Box<Binary>) -> Expr {
        if let (Expr::Num(left), Expr::Num(right)) = (&node.left, &node.right) {
            return Num { value: node.op.apply(left.value, right.value), span: node.span }.into();
        }
        node.into()
    }

    fn post_negate(&mut self, node: Box<Negate>) -> Expr {
        if let Expr::Num(operand) = &node.operand {
            return Num { value: operand.value.wrapping_neg(), span: node.span }.into();
        }
        node.into()
    }
}

/// Allocates nothing, as the baseline does.
struct Thrifty;

impl Transform for Thrifty {
    fn post_binary(&mut self, mut node: Box<Binary>) -> Expr {
        if let (Expr::Num(left), Expr::Num(right)) = (&mut node.left, &node.right) {
            **left = Num { value: node.op.apply(left.value, right.value), span: node.span };
            return node.left;
        }
        node.into()
    }

    fn post_negate(&mut self, mut node: Box<Negate>) -> Expr {
        if let Expr::Num(operand) = &mut node.operand {
            **operand = Num { value: operand.value.wrapping_neg(), span: node.span };
            return node.operand;
        }
        node.into()
    }
}

impl Edit for Constants {
    const IS_BOTTOM_UP: bool = true;

    #[inline(always)]
    fn edit(expr: &mut usual::Expr) {
        use usual::Expr::{Binary, Negate, Num};
        match expr {
            Binary { left, op, right, span } => {
                if let (Num { value: left, .. }, Num { value: right, .. }) = (&**left, &**right) {
                    *expr = Num { value: op.apply(*left, *right), span: *span };
                }
            }
            Negate { operand, span } => {
                if let Num { value, .. } = **operand {
                    *expr = Num { value: value.wrapping_neg(), span: *span };
                }
            }
            _ => {}
        }
    }
}

impl MatchMut for Constants {
    #[inline(always)]
    fn after_operator(&mut self, expr: &mut usual::Expr) {
        Self::edit(expr);
    }
}

impl Fold for Constants {
    fn expr(&mut self, expr: usual::Expr) -> usual::Expr {
        let mut expr = fold_children(self, expr);
        Self::edit(&mut expr);
        expr
    }
}
