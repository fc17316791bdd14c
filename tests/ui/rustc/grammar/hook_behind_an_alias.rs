pub type Name = String;
pub type Pairs = Vec<(Box<String>, String)>;
pub type Block<T> = Vec<T>;
pub type Count = u8;

#[ast_core::grammar(hooks(text: String, body: Vec<Stmt>))]
mod lang {
    use super::{Block, Count, Name, Pairs};

    pub enum Stmt {
        Plain(String, Vec<Stmt>, Count, #[ast(unhooked)] Vec<Name>),
        Named(Name),
        Paired(Pairs),
        Nested(Block<Stmt>),
    }
}

fn main() {}
