use ast_core::ast_match;

include!("../../matching/shared/calc.rs");

pub fn check(expr: &Expr) -> bool {
    ast_match!(match expr {
        Call { args } if let Some(Expr::Num(_)) = args.first() => true,
        _ => false,
    })
}

fn main() {}
