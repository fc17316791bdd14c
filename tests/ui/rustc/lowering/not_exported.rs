#[ast_core::lowering(from = ast_workspace::unexported, to = ast_workspace::unexported)]
trait Lower {}

fn main() {}
