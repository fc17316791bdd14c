use ast_core::ast_match;

include!("shared/calc.rs");

pub fn check(expr: &Expr) -> bool {
    ast_match!(match expr {
        Num(n) | Add { .. } => *n > 0,
        Num(mut n) | Add { left: Num(n) } => {
            n = &0;
            *n > 0
        },
        Add { left, ref right } => left == right,
        _ => false,
    })
}

fn main() {}
