use ast_core::grammar;

#[grammar(hooks(add: String))]
mod clashing_name {
    pub enum Expr { Add(Expr, Expr), Var(String) }
}

#[grammar(hooks(name: String, text: String))]
mod one_type_twice {
    pub struct Var(String);
}

#[grammar(hooks(number: u64))]
mod type_in_no_field {
    pub struct Var(String, #[ast(meta)] u64);
}

#[grammar(hooks(operand: Expr))]
mod already_a_node {
    pub enum Expr { Neg(Expr) }
}

#[grammar(roles(table: String))]
mod unknown_role {
    pub struct Select(#[ast(role = tabel)] String);
}

#[grammar(roles(table: String))]
mod role_without_its_type {
    pub struct Select(#[ast(role = table)] Vec<u8>);
}

#[grammar(roles(table: String))]
mod role_of_no_field {
    pub struct Select(String);
}

#[grammar(roles(table: String))]
mod role_of_metadata {
    pub struct Select(#[ast(meta, role = table)] String);
}

#[grammar(hooks(name: String))]
mod key_with_hooks {
    pub enum Expr { Record(std::collections::BTreeMap<String, Expr>), Var(String) }
}

#[grammar(hooks(name: str))]
mod without_a_size {
    pub struct Var(Box<str>);
}

#[grammar(hooks(String))]
mod no_name {
    pub struct Var(String);
}

fn main() {}
