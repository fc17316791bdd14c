use ast_core::{Capture, WILDCARD};

include!("../../matching/shared/calc.rs");

pub fn left_of(expr: Expr) -> Option<Expr> {
    let left: Capture<Expr> = Capture::new();
    expr.matches(pat::add(&left, WILDCARD));
    drop(expr);
    left.get().cloned()
}

fn main() {}
