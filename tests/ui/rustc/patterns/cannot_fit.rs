use ast_core::{Capture, WILDCARD};

include!("../../matching/shared/calc.rs");

pub fn check(expr: &Expr) {
    let statement: Capture<Stmt> = Capture::new();
    expr.matches(pat::add(pat::print(WILDCARD), WILDCARD));
    expr.matches(&statement);
    expr.matches(pat::num("0"));
    expr.matches(pat::list(()));
}

fn main() {}
