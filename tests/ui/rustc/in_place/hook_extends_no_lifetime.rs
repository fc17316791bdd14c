// If this compiled, `pre_keyword` could keep a borrowed word for ever.
pub struct Word<'a>(pub &'a str);

#[derive(ast_core::Node)]
pub struct Use<'src>(Word<'src>);

#[ast_core::grammar(in_place, api(visit), values(crate::Word<'_>), hooks(keyword: crate::Word<'static>))]
mod grammar {
    #[ast(node)]
    type Use<'src> = crate::Use<'src>;
}

fn main() {}
