//! Existing types, with every API that they can have.

use alloc::vec::Vec;

use crate::runtime::Node;

/// A term.
#[derive(Debug, Node)]
#[ast(grammar = grammar)]
pub enum Term<'src, T> {
    /// A name.
    Name(#[ast(role = name)] Symbol, &'src str, T),
    /// Several.
    Many(Vec<Spanned<(Self, Symbol)>>),
    /// None.
    Unit,
}

/// A wrapper.
#[derive(Debug, Node)]
#[ast(grammar = grammar, wrapper)]
pub struct Spanned<T>(T, #[ast(meta)] u8);

/// A value.
#[derive(Debug, Node)]
#[ast(grammar = grammar, value)]
pub struct Symbol;

/// The grammar.
#[crate::runtime::grammar(
    in_place,
    crate = crate::runtime,
    api(default, transform, try_transform, observe, path, reflect_mut),
    hooks(symbol: super::Symbol),
    roles(name: super::Symbol)
)]
pub mod grammar {
    #[ast(node)]
    type Term<'src, T> = super::Term<'src, T>;
}

#[test]
fn existing_types_are_walked() {
    use self::grammar::*;

    let tree = Term::Many(alloc::vec![Spanned((Term::Name(Symbol, "x", 1), Symbol), 7)]);
    assert_eq!(tree.find_all::<Symbol>().count(), 2);
}
