#[ast_core::grammar]
mod lang {
    pub enum Expr {
        Neg(Spanned<Expr>),
        Sum(Vec<Spanned<Box<Expr>>>),
    }

    pub struct Spanned<T>(pub T, pub u32);
}

impl<T> ast_core::Container for lang::Spanned<T> {
    type Item = T;

    fn items(&self) -> impl Iterator<Item = &T> + Clone {
        std::iter::once(&self.0)
    }

    fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        std::iter::once(&mut self.0)
    }
}

fn main() {}
