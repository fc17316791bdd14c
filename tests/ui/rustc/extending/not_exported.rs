#[ast_core::grammar(extends = ast_workspace::unexported)]
mod derived {}

fn main() {
    let _: derived::Expr = derived::Not::new(derived::True).into();
}
