use ast_core::WILDCARD;

include!("../../matching/shared/calc.rs");

pub fn check(expr: &Expr) -> bool {
    expr.matches(pat::call(WILDCARD, pat::list(WILDCARD)))
}

fn main() {}
