use ast_core::{grammar, lowering};

#[grammar(api())]
mod base {
    pub enum Expr { Int(i64), Bool(bool), Block(Block) }
    pub struct Block { body: Vec<Expr> }
}

#[grammar(extends = super::base)]
mod in_a_field {
    pub enum Type { Int, Bool }
    pub enum Expr { Cast(Expr, Type) }
}

#[grammar(extends = super::base, meta(ty: Option<Type>))]
mod in_metadata {
    pub enum Type { Int, Bool }
}

#[grammar(extends = super::base)]
mod restated_member {
    pub enum Expr { Block { body: Vec<Expr>, depth: usize } }
}

#[grammar(extends = base)]
mod without_super {}

#[lowering(from = without_super, to = in_metadata)]
trait Lower {}

impl Lower for () {}

fn main() {
    let _ = in_a_field::Cast::new(in_a_field::Int(1), in_a_field::Type::Bool);
}
