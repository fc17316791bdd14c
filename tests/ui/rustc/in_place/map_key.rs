use std::collections::{BTreeMap, HashMap};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, ast_core::Node)]
pub struct Name(String);

#[derive(ast_core::Node)]
pub enum Expr {
    Record(Vec<BTreeMap<(u8, Name), Expr>>),
}

type Table = HashMap<Name, Expr>;

#[derive(ast_core::Node)]
pub struct Scope(Table);

#[ast_core::grammar(in_place, api(visit))]
mod grammar {
    #[ast(node)]
    use crate::{Expr, Name};
}

fn main() {}
