use ast_core::ast_match;

include!("shared/calc.rs");

pub fn missing(expr: &Expr) -> bool {
    ast_match!(match expr {
        Num(n) => *n > 0,
        Add { .. } | Call { .. } => false,
    })
}

pub fn guarded(expr: &Expr) -> bool {
    ast_match!(match expr {
        Num(_) => true,
        other if other.is_add() => false,
    })
}

fn main() {}
