//! Valid grammars whose fields no default can lower, or only just.

use ast_core::{grammar, lowering};

#[grammar(api(visit), meta(id: u8))]
mod odd {
    use std::collections::BTreeSet;

    pub enum Expr<'a, T> {
        Borrowed(&'a Expr<'a, T>),
        Wrapped(Tagged<Expr<'a, T>>),
        Skipped(#[ast(skip)] Option<Box<Self>>),
        Called(Pure),
        Sorted(BTreeSet<T>),
        Loop { r#type: (), r#in: Option<Option<Box<Self>>> },
    }

    pub struct Tagged<N>(pub N, pub u8);
    type Pure = (u8,);
}

#[lowering(from = odd<'a, A>, to = odd<'a, B>, inherit(id))]
trait Convert<'a, A, B> {
    fn convert(&mut self, value: A) -> B;
}

impl<'a> Convert<'a, u8, i16> for () {
    fn convert(&mut self, value: u8) -> i16 {
        -i16::from(value)
    }

    fn lower_borrowed(&mut self, node: odd::Borrowed<'a, u8>) -> odd::Expr<'a, i16> {
        self.lower_expr(node.0.clone())
    }

    fn lower_wrapped(&mut self, node: odd::Wrapped<'a, u8>) -> odd::Expr<'a, i16> {
        self.lower_expr(node.0.0)
    }
}

#[test]
fn references_and_wrappers_are_left_to_hooks() {
    let sorted = odd::Expr::from(odd::Sorted::new([1, 2].into()));
    let wrapped = odd::Wrapped::new(odd::Tagged(odd::Borrowed::new(&sorted).into(), 0));
    let lowered = ().rebuild_skipped(odd::Skipped::new(Some(Box::new(wrapped.into()))));
    assert_eq!(lowered.0, Some(Box::new(odd::Sorted::new([-2, -1].into()).into())));
}

#[grammar(api())]
mod spelt {
    pub struct Root(pub Op, pub std::rc::Rc<[Name]>);
    pub struct Name(pub String);
    pub enum Op {
        r#Mul,
    }
}

#[grammar(api())]
mod respelt {
    pub struct Root(pub Op, pub std::rc::Rc<[Name]>);
    pub struct Name(pub String);
    pub enum Op {
        Mul,
    }
}

#[lowering(from = spelt, to = respelt)]
trait Respell {}
impl Respell for u8 {}

#[test]
fn a_raw_variant_is_its_plain_name_and_an_unshared_slice_is_moved() {
    let text = String::from("x");
    let address = text.as_ptr();
    let root = 0_u8.lower_root(spelt::Root(spelt::Op::Mul, [spelt::Name(text)].into()));
    assert_eq!((root.0, root.1[0].0.as_ptr()), (respelt::Op::Mul, address));
}
