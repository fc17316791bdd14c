use ast_core::ast_match;

include!("../../matching/shared/calc.rs");

pub fn check(mut expr: Expr) -> i64 {
    ast_match!(match expr {
        Num(n) if std::mem::replace(&mut expr, Num(0).into()).is_num() => n,
        _ => 0,
    })
}

fn main() {}
