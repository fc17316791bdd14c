//! Testing a compiler: random trees, reductions, and the search for repeated subtrees.

mod random_trees;
mod reducing;
mod reducing_in_place;
mod repeats;
mod unusual_grammars;

use arbitrary::{Arbitrary, Unstructured};

#[ast_core::grammar(api(default, content_hash, reduce, arbitrary), meta(line: u32 = 7))]
mod lang {
    pub struct Program(Vec<Stmt>);

    pub enum Stmt {
        Let { name: Name, ty: Option<Type>, value: Expr },
        If(Expr, Stmt, Option<Stmt>),
        Block(Vec<Stmt>),
        Eval(Expr),
        Global(Vec<String>),
        Break,
    }

    pub enum Expr {
        Binary(Expr, Op, Expr),
        Neg(Expr),
        Call(Name, Vec<Expr>),
        Lambda(Stmt),
        Atom(Atom),
    }

    #[ast(node)]
    pub enum Atom {
        Num(u8),
        Var(Name),
    }

    pub enum Op {
        Add,
        Div,
    }

    pub struct Name(#[ast(arbitrary = letter)] pub char);

    #[ast(value)]
    pub enum Type {
        Function(Vec<Type>, Box<Type>),
        Int,
    }

    fn letter(input: &mut arbitrary::Unstructured) -> arbitrary::Result<char> {
        input.choose(&['a', 'b', 'c']).copied()
    }
}

fn bytes(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

fn made<'a, T: Arbitrary<'a>>(bytes: &'a [u8]) -> T {
    T::arbitrary(&mut Unstructured::new(bytes)).unwrap()
}

fn random<T: for<'a> Arbitrary<'a>>(seed: u64, length: usize) -> T {
    made(&bytes(seed, length))
}
