#[ast_core::grammar(api())]
mod source {
    pub enum Item { Function(Vec<Import>), Import(Import) }
    pub struct Import(String);
}

#[ast_core::grammar(api())]
mod target {
    #[ast(node)]
    pub enum Item { Function }
}

#[ast_core::lowering(from = source, to = target)]
trait Lower {}

impl Lower for () {
    fn lower_function(&mut self, _: source::Function) -> target::Item {
        target::Function.into()
    }
}

fn main() {}
