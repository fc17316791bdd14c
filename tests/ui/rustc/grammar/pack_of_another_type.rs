use ast_core::grammar;

#[grammar]
mod lang {
    #[ast(pack = block)]
    pub enum Stmt {
        Block(Vec<Stmt>),
    }
    fn block(body: Vec<Stmt>) -> Block {
        Block(body)
    }
}

fn main() {}
