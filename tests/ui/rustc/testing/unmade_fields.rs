#[derive(Clone, Debug, PartialEq)]
pub struct Symbol;

#[ast_core::grammar(api(arbitrary), values(super::Symbol))]
mod lang {
    pub enum Expr {
        Neg(Expr),
        Var(Option<super::Symbol>),
        Num(#[ast(arbitrary = flag)] i64),
    }

    fn flag(input: &mut arbitrary::Unstructured) -> arbitrary::Result<bool> {
        input.arbitrary()
    }
}

fn main() {}
