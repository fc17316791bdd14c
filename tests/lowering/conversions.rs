//! Values and metadata: what is carried over, and what needs a method.

use ast_core::{grammar, lowering};

/// It has no `Clone`, so a lowering that compiles has moved it.
#[derive(Debug, Default, PartialEq)]
pub struct Unique(u8);

const FIRST_ID: u32 = 7;

#[grammar(api(), without(Clone), meta(token: Unique, dropped: u8))]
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

#[grammar(api(), without(Clone), meta(id: u32 = super::FIRST_ID, token: super::Unique, ty: Option<u8>))]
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
