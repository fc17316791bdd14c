use ast_core::grammar;

#[grammar(hooks(name: String), roles(table: String), without(Clone, PartialEq))]
mod lang {
    use std::cell::RefCell;
    use std::collections::{BTreeMap, BTreeSet as Set};
    use std::rc::Rc;

    pub enum Expr {
        Var(#[ast(role = table)] String),
        Lazy(Rc<RefCell<Expr>>),
        Record(BTreeMap<String, Expr>),
        Captures(Set<String>),
        Renamed(RefCell<String>),
        Borrowed(&'static String),
        Labelled(Label<Expr>),
    }

    pub struct Label<T>(#[ast(role = table)] pub u8, pub T);
}

fn main() {}
