//! A large grammar is emitted in parts, none of which may name what another hides.

#[ast_core::grammar(
    __spread,
    api(default, try_transform, fold, observe, content_hash),
    meta(line: u32),
    hooks(text: String, body: Vec<Stmt<'src>>),
    derive(serde::Serialize)
)]
mod lang {
    use std::collections::BTreeMap;

    pub enum Stmt<'src> {
        Expr(Expr<'src>),
        Block(Vec<Stmt<'src>>),
        #[cfg(test)]
        Table(BTreeMap<u8, (f64, Spanned<Expr<'src>>)>),
    }

    pub enum Expr<'src> {
        Call(Option<Box<Self>>, String),
        Word(&'src str),
    }

    pub struct Spanned<T>(pub T, pub u8);
}

#[ast_core::grammar(__spread, extends = super::lang, remove(Block))]
mod derived {}

#[test]
fn the_parts_make_one_grammar() {
    use lang::*;
    let call: Expr<'_> = Call::new(Some(Box::new(Word::new("x").into())), "f").into();
    let table = Table::new([(1, (0.5, Spanned(call, 0)))].into());
    let mut block: Stmt<'_> = Block::new(vec![table.into()]).into();
    block.for_each_mut(|word: &mut Word<'_>| word.0 = "y");
    assert_eq!(block.find_all::<Word<'_>>().map(|word| word.0).collect::<Vec<_>>(), ["y"]);

    let word = derived::Stmt::from(derived::Word::new("x"));
    assert!(word.matches(derived::pat::word("x")));
}
