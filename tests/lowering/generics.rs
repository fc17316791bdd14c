//! Grammars with parameters, and one grammar at two of its instances.

use ast_core::{grammar, lowering};

pub trait Dialect {
    type Word: Clone + std::fmt::Debug + PartialEq;
}

#[derive(Clone, Debug, PartialEq)]
struct Plain;

impl Dialect for Plain {
    type Word = char;
}

#[grammar(api())]
mod noted {
    use std::rc::Rc;

    pub enum Expr<'src, Note, const N: usize> {
        Shared(Rc<Expr<'src, Note, N>>, Vec<Note>),
        Var(&'src str, [u8; N], Sign),
    }

    pub enum Sign {
        Minus,
    }
}

#[grammar(api())]
mod bare {
    pub enum Expr<'src> {
        Not(Expr<'src>),
        Var(&'src str),
    }
}

#[grammar(api())]
mod spoken {
    use super::Dialect;

    pub enum Expr<D: Dialect> {
        Not(Expr<D>),
        Word(D::Word),
    }
}

fn sample<Note>(notes: Vec<Note>) -> noted::Expr<'static, Note, 1> {
    let var = noted::Var::new("x", [1], noted::Sign::Minus);
    noted::Shared::new(std::rc::Rc::new(var.into()), notes).into()
}

#[lowering(from = noted<'src, A, 1>, to = noted<'src, B, 1>)]
trait Renote<'src, A, B> {
    fn note(&mut self, note: A) -> B;
}

impl<A: Clone, B, F: FnMut(A) -> B> Renote<'_, A, B> for F {
    fn note(&mut self, note: A) -> B {
        self(note)
    }
}

#[test]
fn one_grammar_is_lowered_to_another_instance_of_itself() {
    let lowered = Renote::lower_expr(&mut |note: u8| note > 1, sample(vec![1, 2]));
    assert_eq!(lowered, sample(vec![false, true]));
}

/// It gets the parameters that it does not declare.
#[lowering(from = &noted, to = noted)]
trait Copy<Note> {}

impl<Note: Clone, const N: usize> Copy<'_, Note, N> for u8 {}

#[test]
fn parameters_are_shared_by_name() {
    assert_eq!(Copy::lower_expr(&mut 0, &sample(vec!['a'])), sample(vec!['a']));
}

#[lowering(from = &noted<'src, String, 1>, to = bare)]
trait Strip<'src> {}

impl<'src> Strip<'src> for () {
    fn lower_shared(&mut self, node: &noted::Shared<'src, String, 1>) -> bare::Expr<'src> {
        Strip::lower_expr(self, &node.0)
    }

    fn lower_var(&mut self, node: &noted::Var<'src, 1>) -> bare::Expr<'src> {
        bare::Var(node.0).into()
    }
}

#[test]
fn the_result_outlives_a_borrowed_source() {
    let lowered = Strip::lower_expr(&mut (), &sample(Vec::new()));
    assert_eq!(lowered, bare::Var("x").into());
}

#[lowering(from = &spoken, to = spoken)]
trait Repeat<D: Dialect> {}

impl<D: Dialect> Repeat<D> for char {}

#[lowering(from = spoken<Plain>, to = spoken<Plain>)]
trait RepeatPlain {}

impl RepeatPlain for char {}

#[test]
fn a_field_may_be_an_associated_type() {
    let source = spoken::Not::<Plain>::new(spoken::Word('a'));
    assert_eq!(Repeat::rebuild_not(&mut ' ', &source), source);
    assert_eq!(RepeatPlain::rebuild_not(&mut ' ', source.clone()), source);
}
