//! The language: `stm -> id = exp; stm` and `exp -> exp + exp | exp - exp | num | id | (exp)`.

use ast_core::grammar;

#[grammar(strict, api(default, fold), meta(span: Span))]
pub mod minic {
    use crate::common::Span;

    pub struct Program {
        statements: Vec<Assign>,
    }

    pub struct Assign {
        name: String,
        value: Exp,
    }

    pub enum Exp {
        Plus { left: Exp, right: Exp },
        Minus { left: Exp, right: Exp },
        Num { value: i64 },
        Id { name: String },
    }
}

pub use minic::*;
