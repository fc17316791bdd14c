//! Values and metadata: what is carried over, and what needs a method.

use ast_core::{grammar, lowering};

/// It has no `Clone`, so a lowering that compiles has moved it.
#[derive(Debug, Default, PartialEq)]
pub struct Unique(u8);

const FIRST_ID: u32 = 7;

#[grammar(api(), without(Clone), meta(token: Unique, dropped: u8), values(Unique))]
mod parsed {
    use super::Unique;

    pub enum Expr {
        Call(Spanned<Expr>, Op),
        Name(Identifier),
        Own(Unique),
    }
    pub enum Op {
        Plus,
        Minus,
    }
    pub struct Spanned<T> {
        pub node: T,
        pub line: u32,
    }
    pub type Identifier = String;
}

#[grammar(api(), without(Clone), meta(id: u32 = super::FIRST_ID, token: super::Unique, ty: Option<u8>), values(crate::conversions::Unique))]
mod checked {
    pub enum Expr {
        Call(Spanned<Expr>, Op),
        Name(Symbol),
        Own(crate::conversions::Unique),
    }
    pub enum Op {
        Plus,
        Minus,
    }
    pub struct Spanned<T> {
        pub node: T,
        pub line: u32,
    }
    #[ast(value)]
    pub struct Symbol(pub usize);
}

#[lowering(from = parsed, to = checked)]
trait ParsedToChecked {
    fn intern(&mut self, name: &str) -> checked::Symbol;

    fn lower_op(&mut self, op: parsed::Op) -> checked::Op {
        if op == parsed::Op::Plus { checked::Op::Plus } else { checked::Op::Minus }
    }

    fn spanned(&mut self, it: parsed::Spanned<parsed::Expr>) -> checked::Spanned<checked::Expr> {
        checked::Spanned { node: self.lower_expr(it.node), line: it.line + self.offset() }
    }

    /// With no argument, it is no conversion.
    fn offset(&mut self) -> u32 {
        100
    }
}

impl ParsedToChecked for () {
    fn intern(&mut self, name: &str) -> checked::Symbol {
        checked::Symbol(name.len())
    }
}

#[test]
fn conversions_give_their_productions_defaults() {
    let callee = parsed::Spanned { node: parsed::Name::new("abc").into(), line: 1 };
    let lowered = ().lower_expr(parsed::Call::new(callee, parsed::Op::Minus).into());
    let callee =
        checked::Spanned { node: checked::Name::new(checked::Symbol(3)).into(), line: 101 };
    assert_eq!(lowered, checked::Call::new(callee, checked::Op::Minus).into());
}

#[test]
fn metadata_is_moved_by_name_or_starts_anew() {
    let own = parsed::Own::new(Unique(1)).with_token(Unique(2)).with_dropped(3);
    assert_eq!(().rebuild_own(own), checked::Own(Unique(1), FIRST_ID, Unique(2), None));
}

mod old {
    pub type Number = u8;
}

mod new {
    pub type Number = u64;
}

#[grammar(api())]
mod small {
    use super::old::Number;
    pub enum Expr {
        Not(Expr),
        Num(Number),
    }
}

#[grammar(api())]
mod large {
    use super::new::Number;
    pub enum Expr {
        Not(Expr),
        Num(Number),
    }
}

#[lowering(from = small, to = large)]
trait ByHook {}

impl ByHook for u8 {
    fn lower_num(&mut self, node: small::Num) -> large::Expr {
        large::Num(node.0.into()).into()
    }
}

#[lowering(from = &small, to = large)]
trait ByConversion {
    fn widen(&mut self, number: old::Number) -> new::Number {
        number.into()
    }
}

impl ByConversion for bool {}

#[test]
fn two_outside_types_of_one_name_take_a_hook_or_a_conversion() {
    let source = small::Not::new(small::Num(1));
    let expected = large::Not::new(large::Num(1));
    assert_eq!(ByConversion::rebuild_not(&mut true, &source), expected);
    assert_eq!(ByHook::rebuild_not(&mut 0, source), expected);
}

#[grammar(api(), meta(line: u32))]
mod counted {
    pub enum Expr {
        Repeat(Expr, u32, Vec<Sign>),
        Num(u32, Option<Base>),
    }
    #[non_exhaustive]
    pub enum Sign {
        Plus,
        Minus,
    }
    pub enum Base {
        Two,
        Ten,
    }
}

#[grammar(extends = super::counted, remove(Base::Two))]
mod decimal {
    pub enum Sign {}
}

#[lowering(from = &counted, to = decimal)]
trait ToDecimal {
    fn base(&mut self, _: &counted::Base) -> decimal::Base {
        decimal::Base::Ten
    }
}

impl ToDecimal for i8 {}

#[lowering(from = decimal, to = counted)]
trait FromDecimal {}

impl FromDecimal for i16 {}

#[test]
fn an_enum_without_fields_converts_itself_if_no_variant_is_lost() {
    let counted = |base| {
        use counted::*;
        Repeat::new(Num::new(1, Some(base)), 2, vec![Sign::Minus, Sign::Plus])
    };
    let lowered = ToDecimal::rebuild_repeat(&mut 0, &counted(counted::Base::Two));
    assert_eq!(lowered.2, [decimal::Sign::Minus, decimal::Sign::Plus]);
    assert_eq!(FromDecimal::rebuild_repeat(&mut 0, lowered), counted(counted::Base::Ten));
}

#[grammar(api())]
mod held {
    #[ast(node)]
    pub enum Expr {
        Quote(Quoted<u8>),
        Num(u8),
    }
    pub struct Quoted<T>(pub Box<Expr>, pub T);
}

#[lowering(from = held, to = held)]
trait Increment {
    fn quoted(&mut self, quoted: held::Quoted<u8>) -> held::Quoted<u8> {
        held::Quoted(Box::new(self.lower_expr(*quoted.0)), quoted.1)
    }
}

impl Increment for char {
    fn lower_num(&mut self, node: held::Num) -> held::Expr {
        held::Num(node.0 + 1).into()
    }
}

#[test]
fn a_wrapper_that_holds_nodes_is_converted_even_to_itself() {
    let quote = |number| held::Quote(held::Quoted(Box::new(held::Num(number).into()), 0));
    assert_eq!(' '.rebuild_quote(quote(1)), quote(2));
}
