#[ast_core::grammar(api(default, observe))]
mod lang {
    pub enum Expr { Neg(Expr), Num(i64) }
}
use lang::*;

struct Rule;
impl Observe<'_> for Rule {}

struct Visitor;
impl Visit<'_> for Visitor {}

fn main() {
    Num(1).observe(&mut Visitor);
    Num(1).observe(&mut (Rule, Visitor));
    std::collections::HashSet::new().insert(ast_core::ByContent(Num(1)));
}
