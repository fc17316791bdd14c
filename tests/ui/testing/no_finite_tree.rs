#[ast_core::grammar(api(arbitrary))]
mod lang {
    pub struct Program(Vec<Stmt>);

    pub enum Stmt {
        While(Expr, Stmt),
        Eval(Expr),
    }

    pub enum Expr {
        Neg(Expr),
        Lambda(Stmt),
    }
}

fn main() {}
