//! A user outside the checkout, who depends on `ast-core` and not on `ast-derive`.

use arbitrary::Unstructured;
use ast_core::print::*;
use ast_core::{ast_match, grammar};

#[grammar(api(default, arbitrary, reduce, path, reflect_mut, content_hash))]
mod calc {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
}
use calc::*;

struct C;

impl Style for C {
    const TOKENS: &[&str] = &["--"];
}

impl Print<C> for Expr {
    const BRACKETS: Brackets = Brackets::Operand("(", ")");

    fn print(&self, out: &mut Printer<C>) {
        ast_match!(match self {
            Neg(operand) => template!(out, Right(1), "-$operand"),
            Num(value) => out.token(value),
        })
    }
}

fn main() {
    let tree: Expr = Neg::new(Neg::new(Num(7))).into();
    assert_eq!(C.print(&tree), "- -7");
    assert_eq!([tree.clone(), tree.clone()].repeats::<Neg>().len(), 2);
    let tree: Expr = tree.rewrite(|expr: Expr| {
        ast_match!(match expr {
            Neg(Neg(inner)) => inner,
            other => other,
        })
    });
    assert_eq!(tree, Num(7).into());
    assert!(tree.to_html().to_string().contains("Num"));

    let mut random: Expr = Unstructured::new(&[1; 1_000]).arbitrary().unwrap();
    random.reduce_while(|tree| tree.is_neg());
    assert_eq!(random.descendants().count(), 2);
}
