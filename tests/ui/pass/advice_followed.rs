//! Each way out that `grammar/one_name_in_two_choices` is offered.

#![deny(warnings)]

use ast_core::grammar;

#[grammar]
mod named {
    pub enum Expr { If(Stmt), Nil }
    pub enum Stmt { #[ast(name = StmtIf)] If(Expr) }
}

#[grammar]
mod one_prefix {
    pub enum Expr { If(Stmt), Nil }
    #[ast(prefix)]
    pub enum Stmt { If(Expr) }
}

#[grammar(prefix)]
mod all_prefixes {
    pub enum Expr { If(Stmt), Nil }
    pub enum Stmt { If(Expr) }
}

fn main() {
    assert!(named::If::new(named::StmtIf::new(named::Nil)).0.is_stmt_if());
    assert!(one_prefix::If::new(one_prefix::StmtIf::new(one_prefix::Nil)).0.is_stmt_if());
    assert!(all_prefixes::ExprIf::new(all_prefixes::StmtIf::new(all_prefixes::ExprNil)).0.is_stmt_if());
}
