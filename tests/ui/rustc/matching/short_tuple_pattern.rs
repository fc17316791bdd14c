use ast_core::ast_match;

#[ast_core::grammar(api(), meta(line: u32))]
mod lang {
    pub enum Expr {
        Let(String, Expr, Expr),
        Int(i64),
    }
}
use lang::*;

pub fn production(expr: Expr) -> Expr {
    ast_match!(match expr {
        Let(_, body) if body.is_int() => body,
        other => other,
    })
}

pub enum Existing {
    Let(String, Box<Existing>, Box<Existing>),
}

pub fn variant(tree: &Existing) -> &Existing {
    ast_match!(match tree {
        Existing::Let(_, body) => body,
    })
}

fn main() {}
