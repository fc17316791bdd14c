#[ast_core::grammar]
mod lang {
    #[ast(meta(ty: Option<u8>))]
    pub enum Expr {
        Neg(Expr),
        Lit(Lit),
    }

    pub struct Lit(i64);
}

fn read(expr: &lang::Expr) -> Option<u8> {
    *expr.ty()
}

fn write(mut expr: lang::Expr) {
    *expr.ty_mut() = None;
}

fn main() {}
