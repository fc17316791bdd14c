#[derive(Clone, Debug, PartialEq)]
pub struct Arm(lang::Expr);
#[derive(Clone, Debug, PartialEq)]
pub struct Guard(lang::Expr);
#[derive(Clone, Debug, PartialEq)]
pub struct Label;
pub type Guarded<T> = Vec<(T, Guard)>;

#[ast_core::grammar]
mod lang {
    use super::{Arm, Guarded, Label};

    pub enum Expr {
        Match(Expr, Vec<Arm>),
        Cases(Guarded<String>),
        Loop(Labelled<Expr>),
        Nested(inner::Block),
    }

    pub struct Labelled<T>(T, Label);

    pub mod inner {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Block(pub Vec<super::Expr>);
    }
}

fn main() {}
