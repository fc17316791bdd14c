#[derive(Clone, Debug, PartialEq)]
pub struct Symbol;

#[ast_core::grammar(api(default, content_hash), values(Symbol))]
mod lang {
    use super::Symbol;

    pub struct Path(Symbol, Vec<Symbol>, Name);
    pub struct Name(String);

    impl PartialEq for Name {
        fn eq(&self, other: &Self) -> bool {
            self.0.eq_ignore_ascii_case(&other.0)
        }
    }
}

fn main() {}
