use ast_core::ast_match;

include!("shared/calc.rs");

pub fn check(expr: &Expr) -> bool {
    ast_match!(match expr {
        &Num(n) => *n > 0,
        Num(.., last) => *last > 0,
        Call { args: [.., Num(0), ..] } => true,
        Add { left: .. } => true,
        Add { left: zero!() } => true,
        Add { left: box Num(0) } => true,
        Add { #[cfg(test)] left: Num(0) } => true,
        _ => false,
    })
}

fn main() {}
