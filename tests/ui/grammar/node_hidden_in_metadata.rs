use ast_core::grammar;

#[grammar]
mod lang {
    pub enum Expr {
        Cast { value: Expr, to: Type },
        Var(Name, #[ast(meta)] Option<Type>),
    }
    pub struct Type(Name);
    pub struct Name(String);
}

fn main() {}
