//! A grammar with one of everything, and random programs in it.

use ast_core::grammar;
use fastrand::Rng;

#[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect), derive(Hash))]
mod nodes {
    pub struct Program {
        body: Vec<Stmt>,
    }

    #[ast(pack = Block::of)]
    pub enum Stmt {
        Print(Expr),
        If { cond: Expr, then: Stmt, otherwise: Option<Box<Stmt>> },
        Block(Vec<Stmt>),
        Let { name: Var, hint: Option<Hint>, value: Expr },
    }

    pub enum Expr {
        Add { left: Expr, right: Expr },
        Var(String),
        Literal(Literal),
        Place(Place),
        List(Vec<Option<Element>>),
        Closure(Vec<Stmt>),
    }

    #[ast(node)]
    pub enum Literal {
        Num(i64),
        Nil,
    }

    /// `Var` reaches `Expr` through this too.
    pub enum Place {
        Var(Var),
        Deref(Expr),
    }

    pub struct Hint(u8);
    pub struct Element(Expr);

    impl Block {
        fn of(body: Vec<Stmt>) -> Stmt {
            Block(body).into()
        }
    }
}
pub use nodes::*;

pub fn print(number: i64) -> Stmt {
    Print::new(Num(number)).into()
}

pub fn programs() -> impl Iterator<Item = Program> {
    (0..300).map(|seed| Program::new(statements(&mut Rng::with_seed(seed), 5)))
}

fn statements(rng: &mut Rng, depth: u8) -> Vec<Stmt> {
    (0..rng.u8(0..5)).map(|_| statement(rng, depth)).collect()
}

fn statement(rng: &mut Rng, depth: u8) -> Stmt {
    let below = depth.saturating_sub(1);
    match rng.u8(0..if depth == 0 { 2 } else { 4 }) {
        0 => Print::new(expression(rng, depth)).into(),
        1 => Let::new(variable(rng), rng.bool().then_some(Hint(0)), expression(rng, depth)).into(),
        2 => Block(statements(rng, below)).into(),
        _ => {
            let otherwise = rng.bool().then(|| Box::new(statement(rng, below)));
            If::new(expression(rng, below), statement(rng, below), otherwise).into()
        }
    }
}

fn variable(rng: &mut Rng) -> Var {
    Var::new(rng.lowercase())
}

fn expression(rng: &mut Rng, depth: u8) -> Expr {
    let below = depth.saturating_sub(1);
    match rng.u8(0..if depth == 0 { 4 } else { 8 }) {
        0 => Num(rng.i64(0..100)).into(),
        1 => Nil.into(),
        2 => variable(rng).into(),
        3 => Expr::Place(variable(rng).into()),
        4 => Add::new(expression(rng, below), expression(rng, below)).into(),
        5 => Deref::new(expression(rng, below)).into(),
        6 => Closure(statements(rng, below / 2)).into(),
        _ => List((0..3).map(|_| rng.bool().then(|| Element(expression(rng, below)))).collect())
            .into(),
    }
}
