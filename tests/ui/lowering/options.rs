#[ast_core::grammar(api(), meta(span: u32, id: u8))]
mod source {
    pub enum Expr { Not(Expr), Var(String) }
}

#[ast_core::grammar(api(), meta(id: u64))]
mod target {
    pub enum Expr { Not(Expr), Var(usize) }
}

#[ast_core::lowering(from = source)]
trait NoTarget {}

#[ast_core::lowering(from = source, to = &target)]
trait BorrowedTarget {}

#[ast_core::lowering(from = source, to = target, inherits(span))]
trait Misspelt {}

#[ast_core::lowering(from = source, to = target, to = source)]
trait Twice {}

#[ast_core::lowering(from = source<u8>, to = target)]
trait Arguments {}

#[ast_core::lowering(from = source, to = target)]
struct NoTrait;

fn main() {}
