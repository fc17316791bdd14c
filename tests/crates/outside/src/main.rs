//! A user outside the checkout, who depends on `ast-core` alone.

use ast_core::{ast_match, grammar};

#[grammar]
mod calc {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
}
use calc::*;

fn main() {
    let tree: Expr = Neg::new(Neg::new(Num(7))).into();
    let tree: Expr = tree.rewrite(|expr: Expr| {
        ast_match!(match expr {
            Neg(Neg(inner)) => inner,
            other => other,
        })
    });
    assert_eq!(tree, Num(7).into());
    assert!(tree.to_html().to_string().contains("Num"));
}
