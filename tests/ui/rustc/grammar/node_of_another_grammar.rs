use ast_core::grammar;

#[grammar]
mod other {
    #[ast(node)]
    pub enum Term {
        Leaf,
    }
}

type Terms = Vec<other::Term>;

#[grammar]
mod lang {
    pub struct Program {
        direct: super::other::Term,
        listed: Vec<Option<super::other::Leaf>>,
        aliased: super::Terms,
        #[ast(skip)]
        skipped: super::other::Term,
    }
}

fn main() {}
