#[ast_core::grammar(api())]
mod source {
    pub enum Stmt { When(Expr, Vec<Stmt>), Print(Expr) }
    pub enum Expr { Not(Expr), Var(String) }
}

#[ast_core::grammar(api())]
mod target {
    pub enum Stmt { If(Expr, Vec<Stmt>, Vec<Stmt>), Print(Var) }
    pub enum Expr { Not(Expr), Var(String) }
}

#[ast_core::lowering(from = source, to = target)]
trait Lower {}

impl Lower for () {}

fn main() {}
