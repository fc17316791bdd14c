//! A small query language, written as it would be without the library.

use std::collections::BTreeMap;

use ast_core::Node;

#[derive(Clone, Debug, PartialEq, Node)]
pub enum Stmt {
    Select(Box<Select>),
    Drop {
        #[ast(role = table)]
        tables: Vec<Spanned<Name>>,
        reason: Option<Name>,
    },
    Begin(Block),
    Commit,
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug, PartialEq, Node)]
pub struct Select {
    pub columns: Vec<(Expr, Option<Name>)>,
    #[ast(role = table)]
    pub from: Name,
    pub filter: Filter,
}

/// It holds itself, and is not listed.
#[derive(Clone, Debug, PartialEq, Node)]
pub enum Filter {
    Always,
    Not(Box<Filter>),
    Test(Expr),
}

#[derive(Clone, Debug, PartialEq, Node)]
pub enum Expr {
    Binary { left: Box<Self>, op: Op, right: Box<Expr> },
    Column(Name),
    Record(#[ast(unhooked)] BTreeMap<String, Expr>),
    Hinted(#[ast(skip)] Box<Expr>),
    Num(f64),
    Money(Cents),
}

#[derive(Clone, Copy, Debug, PartialEq, Node)]
#[ast(value)]
pub enum Op {
    Add,
}

#[derive(Clone, Debug, PartialEq, Node)]
pub struct Name {
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Node)]
pub struct Spanned<T> {
    pub node: T,
    #[ast(meta)]
    pub line: u32,
}

/// As if from another crate.
#[derive(Clone, Debug, PartialEq)]
pub struct Cents(pub u64);

#[ast_core::grammar(
    in_place,
    api(default, observe, transform, try_transform),
    hooks(block: Vec<Stmt>, text: String, names: Vec<Spanned<Name>>),
    roles(table: Name),
    values(super::Cents)
)]
pub mod grammar {
    use super::Spanned;
    #[ast(node)]
    use super::{Expr, Name, Stmt};
}

pub fn name(text: &str) -> Name {
    Name { text: text.to_owned() }
}

pub fn column(text: &str) -> Expr {
    Expr::Column(name(text))
}

pub fn add(left: Expr, right: Expr) -> Expr {
    Expr::Binary { left: Box::new(left), op: Op::Add, right: Box::new(right) }
}

pub fn select(expr: Expr, filter: Filter) -> Stmt {
    Stmt::Select(Box::new(Select { columns: vec![(expr, None)], from: name("t"), filter }))
}

pub fn drop_table(table: &str, line: u32) -> Stmt {
    Stmt::Drop { tables: vec![Spanned { node: name(table), line }], reason: Some(name("old")) }
}

/// `BEGIN SELECT a + 1 FROM t WHERE NOT b; DROP u BECAUSE old; COMMIT`
pub fn sample() -> Stmt {
    let filter = Filter::Not(Box::new(Filter::Test(column("b"))));
    Stmt::Begin(vec![
        select(add(column("a"), Expr::Num(1.0)), filter),
        drop_table("u", 2),
        Stmt::Commit,
    ])
}
