use ast_core::ast_match;

include!("../../matching/shared/calc.rs");

pub fn check(expr: Expr) -> Expr {
    ast_match!(match expr {
        Add { left: Print(kept) } => kept,
        Add { left: [kept] } => kept,
        other => other,
    })
}

fn main() {}
