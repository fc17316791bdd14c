#[ast_core::grammar(derive(Eq, Hash))]
mod base {
    pub enum Expr { Not(Expr), Var(String), Text(String), Char(char), Size(Unit) }

    #[ast(value)]
    pub enum Unit { Byte, Octet, Word }

    impl PartialEq for Var {
        fn eq(&self, other: &Var) -> bool { self.0.eq_ignore_ascii_case(&other.0) }
    }

    impl Text {
        pub fn content_eq(&self, other: &Text) -> bool { self.0.trim() == other.0.trim() }
    }

    impl std::hash::Hash for Char {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    impl PartialEq for Unit {
        fn eq(&self, other: &Unit) -> bool { matches!(self, Unit::Word) == matches!(other, Unit::Word) }
    }
}

#[ast_core::grammar(extends = super::base, remove(Unit::Word))]
mod extended {}

fn main() {}
