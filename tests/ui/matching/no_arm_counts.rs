use ast_core::ast_match;

include!("shared/calc.rs");

pub fn guarded(expr: &Expr) -> bool {
    ast_match!(match expr {
        other if other.is_add() => false,
    })
}

pub fn strings(name: &str) -> bool {
    ast_match!(match name {
        "yes" => true,
        "no" => false,
    })
}

fn main() {}
