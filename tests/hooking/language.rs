//! A grammar that holds its hooked types in every way, and random programs in it.

use std::collections::BTreeMap;

use ast_core::grammar;
use fastrand::Rng;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbol(pub u32);

#[grammar(
    api(default, try_transform, observe, content_hash),
    hooks(symbol: Symbol, body: Vec<Stmt>),
    roles(binder: Symbol),
    meta(origin: Option<Symbol>),
    strict,
    values(Symbol),
)]
mod nodes {
    use super::{BTreeMap, Symbol};

    type Symbols = Vec<Symbol>;

    pub struct Program {
        body: Vec<Stmt>,
    }

    pub enum Stmt {
        Let {
            #[ast(role = binder)]
            names: Symbols,
            value: Option<Expr>,
        },
        While(Expr, Stmt),
        Switch {
            arms: Vec<(Option<Symbol>, Vec<Stmt>)>,
        },
        Break,
    }

    pub enum Expr {
        Var(Symbol),
        Call {
            callee: Labelled<Expr>,
            rows: Vec<Vec<Expr>>,
        },
        Record(BTreeMap<u8, Expr>),
        #[allow(clippy::box_collection, reason = "a hooked type behind a pointer")]
        Closure(Box<Vec<Stmt>>),
        Literal(Literal),
    }

    #[ast(node)]
    pub enum Literal {
        Real(f64),
        Nil,
    }

    pub struct Labelled<T> {
        pub label: Symbol,
        pub item: T,
    }
}
pub use nodes::*;

pub fn programs() -> impl Iterator<Item = Program> {
    (0..200).map(|seed| Program::new(body(&mut Rng::with_seed(seed), 4)))
}

pub fn on_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

fn several<T>(rng: &mut Rng, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    (0..rng.u8(0..4)).map(|_| make(rng)).collect()
}

fn symbol(rng: &mut Rng) -> Symbol {
    Symbol(rng.u32(0..1000))
}

fn body(rng: &mut Rng, depth: u8) -> Vec<Stmt> {
    several(rng, |rng| statement(rng, depth))
}

fn statement(rng: &mut Rng, depth: u8) -> Stmt {
    let below = depth.saturating_sub(1);
    match rng.u8(0..if depth == 0 { 2 } else { 4 }) {
        0 => Break::new().with_origin(Some(symbol(rng))).into(),
        1 => Let::new(several(rng, symbol), rng.bool().then(|| expression(rng, below))).into(),
        2 => While::new(expression(rng, below), statement(rng, below)).into(),
        _ => Switch::new(several(rng, |rng| (rng.bool().then(|| symbol(rng)), body(rng, below))))
            .into(),
    }
}

fn expression(rng: &mut Rng, depth: u8) -> Expr {
    let below = depth.saturating_sub(1);
    match rng.u8(0..if depth == 0 { 3 } else { 6 }) {
        0 => Var::new(symbol(rng)).into(),
        1 => Real::new([0.0, -0.0, 1.5, f64::NAN][rng.usize(0..4)]).into(),
        2 => Nil::new().into(),
        3 => {
            let callee = Labelled { label: symbol(rng), item: expression(rng, below) };
            Call::new(callee, several(rng, |rng| several(rng, |rng| expression(rng, below)))).into()
        }
        4 => {
            let entries = several(rng, |rng| (rng.u8(..), expression(rng, below)));
            Record::new(BTreeMap::from_iter(entries)).into()
        }
        _ => Closure::new(Box::new(body(rng, below))).into(),
    }
}
