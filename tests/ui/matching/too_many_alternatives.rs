use ast_core::ast_match;

include!("shared/calc.rs");

macro_rules! nine {
    ($expr:ident: $($name:ident)*) => {
        ast_match!(match $expr {
            Call { args: [$(Num($name) | Add { left: Num($name) }),*] } => 0 $(+ $name)*,
            _ => 0,
        })
    };
}

pub fn sum(expr: Expr) -> i64 {
    nine!(expr: a b c d e f g h i)
}

fn main() {}
