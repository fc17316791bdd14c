//! The defaults and `inherit(..)` go through the wrappers that a module declares.

use ast_core::{grammar, lowering};

#[grammar(api(), meta(line: u32))]
mod written {
    pub struct Located<T> {
        pub node: T,
        #[ast(meta)]
        pub at: u32,
        #[ast(meta)]
        pub comment: String,
    }
    pub enum Argument<T> {
        Plain(Located<T>),
        Named { label: Label, values: Vec<T> },
        Rest,
    }
    pub struct Chain<T>(pub T, pub Option<ast_core::Subtree<Chain<T>>>);

    #[ast(node)]
    pub struct Label(Located<String>);

    pub enum Expr {
        Call(Vec<Argument<Expr>>),
        Sequence(Chain<Expr>),
        Index(Located<Expr>),
        Twice(Located<Expr>),
        Num(i64),
    }
}

#[grammar(api(), meta(line: u32))]
mod checked {
    pub struct Located<T> {
        pub node: T,
        #[ast(meta)]
        pub at: u32,
        #[ast(meta = 3)]
        pub column: u8,
    }
    pub enum Argument<T> {
        Plain(Located<T>),
        Named { label: Label, values: Vec<T> },
        Rest,
    }
    pub struct Chain<T>(pub T, pub Option<ast_core::Subtree<Chain<T>>>);

    #[ast(node)]
    pub struct Label(Located<usize>);

    pub enum Expr {
        Call(Vec<Argument<Expr>>),
        Sequence(Chain<Expr>),
        Index(Located<Atom>),
        Num(i64),
    }

    #[ast(node)]
    pub struct Atom;
}

#[lowering(from = &written, to = checked, inherit(line))]
trait Check {
    type Error;

    fn length(&mut self, text: &str) -> usize {
        text.len()
    }
}

fn old<T>(node: T) -> written::Located<T> {
    written::Located { node, at: 5, comment: "dropped".into() }
}

fn new<T>(node: T) -> checked::Located<T> {
    checked::Located { node, at: 5, column: 3 }
}

fn pair(first: checked::Expr, second: checked::Expr) -> checked::Sequence {
    checked::Sequence::new(checked::Chain(first, Some(checked::Chain(second, None).into())))
}

impl Check for () {
    type Error = ();

    fn lower_twice(&mut self, node: &written::Twice) -> Result<checked::Expr, ()> {
        let call = checked::Call::new(vec![checked::Argument::Plain(self.lowered(&node.0)?)]);
        Ok(pair(checked::Num::new(2).into(), call.into()).into())
    }

    fn lower_expr_to_atom(&mut self, node: &written::Expr) -> Result<checked::Atom, ()> {
        node.is_num().then(checked::Atom::new).ok_or(())
    }
}

#[test]
fn each_field_of_a_wrapper_is_lowered() {
    let (one, lowered_one) = (written::Expr::from(written::Num::new(1)), checked::Num::new(1));
    let source = written::Call::new(vec![
        written::Argument::Plain(old(written::Index::new(old(one.clone())).into())),
        written::Argument::Named {
            label: written::Label::new(old("key".into())),
            values: vec![one],
        },
        written::Argument::Rest,
    ]);
    let expected = checked::Call::new(vec![
        checked::Argument::Plain(new(checked::Index::new(new(checked::Atom::new())).into())),
        checked::Argument::Named {
            label: checked::Label::new(new(3)),
            values: vec![lowered_one.into()],
        },
        checked::Argument::Rest,
    ]);
    assert_eq!(().lower_call(&source), Ok(expected.into()));
    assert_eq!(().lower_index(&written::Index::new(old(source.into()))), Err(()));
}

#[test]
fn new_nodes_in_wrappers_inherit() {
    let source = written::Twice::new(old(written::Num::new(1).with_line(8).into())).with_line(7);
    let argument = checked::Argument::Plain(new(checked::Num::new(1).with_line(8).into()));
    let call = checked::Call::new(vec![argument]).with_line(7);
    let expected = pair(checked::Num::new(2).with_line(7).into(), call.into()).with_line(7);
    assert_eq!(().lowered(&source), Ok(expected.into()));
}

#[test]
fn a_wrapper_that_holds_itself_may_be_deep() {
    let link = |rest| written::Chain(written::Num::new(0).into(), rest);
    let chain = (1..1_000_000).fold(link(None), |rest, _| link(Some(rest.into())));
    let source = written::Twice::new(old(written::Sequence::new(chain).into())).with_line(7);
    let lowered = ().lowered(&source).unwrap();
    let call = lowered.as_sequence().and_then(|it| it.0.1.as_ref()?.0.as_call()).unwrap();
    let checked::Argument::Plain(argument) = &call.0[0] else { panic!("the argument is plain") };
    let first = &argument.node.as_sequence().unwrap().0;
    let links = std::iter::successors(Some(first), |link| link.1.as_deref());
    assert_eq!(links.filter(|link| *link.0.line() == 7).count(), 1_000_000);
}

#[grammar(api())]
mod listed {
    pub struct Block<T>(pub Vec<T>);

    pub struct Sealed<T>(T);
    impl<T> Sealed<T> {
        pub fn new(item: T) -> Self {
            Sealed(item)
        }
    }

    pub enum Stmt {
        Loop(Block<Stmt>),
        Hide(Sealed<Name>),
        Nop,
    }

    #[ast(node)]
    pub struct Name;
}

#[lowering(from = listed, to = listed)]
trait Replace {
    fn block(&mut self, _: listed::Block<listed::Stmt>) -> listed::Block<listed::Stmt> {
        listed::Block(vec![])
    }
}

impl Replace for u8 {
    /// It is required, since the field of `Sealed` is private.
    fn lower_hide(&mut self, _: listed::Hide) -> listed::Stmt {
        listed::Nop.into()
    }
}

#[test]
fn a_conversion_outranks_the_default_for_a_wrapper() {
    let body = listed::Block(vec![listed::Nop.into()]);
    let hidden = listed::Hide(listed::Sealed::new(listed::Name));
    let lowered = 0.lowered(vec![listed::Stmt::from(listed::Loop(body)), hidden.into()]);
    assert_eq!(lowered, [listed::Loop(listed::Block(vec![])).into(), listed::Nop.into()]);
}
