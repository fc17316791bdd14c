use ast_core::ast_match;

#[ast_core::grammar(api())]
mod calc {
    pub enum Expr {
        Unary { op: Op, operand: Expr },
        Num(u8),
    }

    #[ast(value)]
    pub enum Op { Neg, Not, Abs }
}
use calc::*;

pub fn in_a_field(expr: &Expr) -> u8 {
    ast_match!(match expr {
        Unary { op: Op::Neg } => 0,
        Unary { op: Op::Not } => 1,
        Num(n) => *n,
    })
}

pub fn only_with_a_production(expr: &Expr) -> u8 {
    ast_match!(match expr {
        Unary { op: Op::Neg | Op::Not } => 0,
        Unary { op: Op::Abs, operand: Num(_) } => 1,
        Num(0..=9) => 2,
    })
}

pub fn alone(op: &Op) -> bool {
    ast_match!(match op {
        Op::Neg | Op::Not => true,
    })
}

pub fn in_a_tuple(op: Op, is_signed: bool) -> bool {
    ast_match!(match (op, is_signed) {
        (Op::Neg | Op::Abs, true) | (Op::Not, _) => true,
    })
}

pub fn imported(op: Op) -> bool {
    use Op::*;
    ast_match!(match op {
        Neg | Not => true,
        Abs => false,
    })
}

fn main() {}
