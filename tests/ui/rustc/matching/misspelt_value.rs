use ast_core::ast_match;

include!("../../matching/shared/calc.rs");

pub fn variable(expr: Expr) -> Expr {
    ast_match!(match exrp {
        Add { left: Num(0), right } => right,
        Call { name: "f", args: [only] } if only.is_num() => only,
        Num(n) => Num(n).into(),
        other => other,
    })
}

pub fn field(print: &Print) -> i64 {
    ast_match!(match &print.value {
        Add { left: Num(n) } | Num(n) => *n,
        Add { .. } | Call { .. } => 0,
    })
}

pub fn method(expr: &Expr) -> i64 {
    ast_match!(match (expr.clon(), expr) {
        (Num(a), Num(b)) => a + b,
        _ => 0,
    })
}

pub fn production(expr: &Expr) -> bool {
    ast_match!(match expr {
        Nmu(_) => true,
        Add { .. } | Call { .. } => false,
    })
}

pub fn misplaced(expr: &Expr) -> bool {
    ast_match!(match expr {
        Print(_) => true,
        Add { .. } | Call { .. } | Num(_) => false,
    })
}

fn main() {}
