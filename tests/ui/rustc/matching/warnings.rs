#![deny(unused_variables, unused_mut, unreachable_patterns)]

use ast_core::ast_match;

include!("../../matching/shared/calc.rs");

pub fn check(expr: &Expr) -> bool {
    ast_match!(match expr {
        Add { left, right: unused } => true,
        Call { name, args } if name.is_empty() => true,
        Num(mut n) => *n > 0,
        _ => false,
        Num(0) => true,
    })
}

fn main() {}
