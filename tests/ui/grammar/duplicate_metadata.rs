use ast_core::grammar;

#[grammar(meta(line: u32, column: u32, line: u8))]
mod lang {
    #[ast(meta(line: u32))]
    pub enum Expr {
        Neg(Expr),
        Var { column: u32 },
    }
}

fn main() {}
