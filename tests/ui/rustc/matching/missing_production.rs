use ast_core::ast_match;

include!("../../matching/shared/calc.rs");

pub fn forgotten<T>(expr: &Expr) -> bool {
    ast_match!(match expr {
        Num(n) => *n > 0,
        Add { .. } => false,
    })
}

pub fn only_one_arm(expr: Box<Expr>) -> i64 {
    ast_match!(match expr {
        Num(n) => n,
    })
}

pub fn arms_that_do_not_count(expr: &Expr) -> bool {
    ast_match!(match expr {
        Add { left: Num(_) } => true,
        Call { name: "f" } | Call { args: [..] } => true,
        Num(n) if *n > 0 => true,
        Expr::Num(Num(0)) => true,
    })
}

pub fn removed_arm(expr: &Expr) -> bool {
    ast_match!(match expr {
        Add { .. } | Expr::Call(_) => true,
        #[cfg(any())]
        Num(_) => false,
    })
}

#[ast_core::grammar(api())]
mod keys {
    #[ast(node)]
    pub enum Key { Up, Down, Left, Right, Home, End, Tab, Enter, Space, Escape, Delete }
}

pub fn many(key: keys::Key) {
    ast_match!(match key {
        keys::Up => {}
    })
}

#[ast_core::grammar(api())]
mod brackets {
    pub enum Token {
        #[ast(member)]
        Opening(Bracket),
        #[ast(member)]
        Closing(Bracket),
        End,
    }

    pub struct Bracket(char);
}

pub fn one_of_two_variants(token: brackets::Token) {
    ast_match!(match token {
        brackets::Token::Opening(_) | brackets::End => {}
    })
}

fn main() {}
