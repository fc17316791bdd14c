#[derive(Clone, Debug, PartialEq)]
pub struct Symbol;
#[derive(Clone, Debug, PartialEq)]
pub struct Idx<T>(std::marker::PhantomData<T>);

#[ast_core::grammar(api(default, try_transform, fold, observe))]
mod lang {
    use super::{Idx, Symbol};

    pub enum Expr {
        Var(Symbol),
        Path(Vec<(super::Symbol, u8)>, Literal),
        Neg(Idx<Expr>, Idx<Var>, Idx<u8>),
    }

    pub enum Literal {
        Text(Symbol),
    }
}

fn main() {}
