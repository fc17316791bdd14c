#[ast_core::grammar(api(), meta(span: u32, id: u8))]
mod source {
    pub enum Expr { Not(Expr), Var(String) }
}

#[ast_core::grammar(api(), meta(id: u64))]
mod target {
    pub enum Expr { Not(Expr), Var(usize) }
}

#[ast_core::lowering(from = source, to = target)]
trait Lower {
    fn intern(&mut self, name: String) -> usize;
    fn measure(&mut self, name: String) -> usize;
    fn narrow(&mut self, name: String) -> u32;
}

fn main() {}
