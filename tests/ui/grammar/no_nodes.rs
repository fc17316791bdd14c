use ast_core::grammar;

#[grammar]
mod lang {
    pub enum Op {
        Add,
    }
}

fn main() {}
