//! `Arbitrary` and `reduce_while` on generic, extended and filed grammars, and on every kind of field.

use std::collections::BTreeSet;

use ast_core::grammar;

use crate::{bytes, made, random};

#[grammar(api(default, reduce, arbitrary), meta(note: Note), values(Foreign))]
mod fields {
    use std::borrow::Cow;
    use std::collections::{BTreeMap, BTreeSet, VecDeque};
    use std::rc::Rc;

    use smallvec::SmallVec;
    use thin_vec::ThinVec;

    use super::Foreign;

    pub enum Expr {
        Leaf(Cow<'static, str>, Box<str>, BTreeSet<u8>),
        Lists(VecDeque<Expr>, Box<[Expr]>, Rc<[Expr]>, SmallVec<[Expr; 2]>, ThinVec<Expr>),
        Keyed(BTreeMap<u8, Expr>, Vec<(u8, Option<Expr>)>),
        Fixed([Expr; 2], Rc<Expr>, Result<Box<Expr>, u8>),
        Wrapped(Listed<Expr>, Signature),
        Disabled(Never),
        Many(#[ast(arbitrary = three)] Vec<Expr>),
    }

    pub struct Listed<T> {
        pub items: Vec<T>,
        #[ast(meta = vec![1, 2])]
        pub commas: Vec<u8>,
    }

    #[ast(value)]
    pub struct Signature(pub Vec<Option<String>>);

    pub enum Never {}

    /// Only metadata holds this, so its field needs no `Arbitrary`.
    #[derive(Default)]
    pub struct Note(pub Option<Foreign>);

    fn three(input: &mut arbitrary::Unstructured) -> arbitrary::Result<Vec<Expr>> {
        (0..3).map(|_| input.arbitrary()).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Foreign;

#[test]
fn every_kind_of_field_is_made() {
    use fields::*;
    let trees = Vec::from_iter((0..20).map(|seed| random::<Expr>(seed, 2_000)));
    let kinds = BTreeSet::from_iter(trees.descendants().map(|node| node.kind()));
    assert!(Kind::ALL.iter().all(|kind| kinds.contains(kind) != (*kind == Kind::Disabled)));
    assert!(trees.find_all::<Many>().all(|many| many.0.len() == 3));
    assert!(trees.find_all::<Wrapped>().all(|node| node.0.commas == [1, 2]));
    assert!(trees.find_all::<Lists>().any(|node| !node.2.is_empty() && !node.4.is_empty()));
    for byte in [0, 3, 5, 255] {
        assert!(made::<Expr>(&[byte; 4_000]).descendants().count() < 4_000);
    }
    assert!(arbitrary::Unstructured::new(&[1]).arbitrary::<Disabled>().is_err());
    assert_eq!(made::<Listed<u8>>(&[]).commas, [1, 2]);
}

#[test]
fn every_kind_of_list_is_cut() {
    use fields::*;
    let leaf = || Expr::from(Leaf::new("", "", BTreeSet::new()));
    let two = || [leaf(), leaf()].into_iter();
    let mut lists = Lists::new(
        two().collect(),
        two().collect(),
        two().collect(),
        two().collect(),
        two().collect(),
    );
    lists.reduce_while(|_| true);
    assert_eq!(lists.descendants().count(), 1);

    let mut keyed = Keyed::new((0..2).zip(two()).collect(), (0..2).zip(two().map(Some)).collect());
    keyed.reduce_while(|node| node.0.contains_key(&1) && node.1.iter().any(|pair| pair.0 == 0));
    assert_eq!(keyed, Keyed::new([(1, leaf())].into(), vec![(0, None)]));

    let names = Signature(vec![Some("a".into()), Some("b".into())]);
    let mut wrapped = Wrapped::new(Listed { items: two().collect(), commas: vec![1] }, names);
    wrapped.reduce_while(|node| !node.1.0.is_empty());
    assert_eq!(
        wrapped,
        Wrapped::new(Listed { items: vec![], commas: vec![1] }, Signature(vec![None]))
    );
}

pub trait Phase {
    type Name: Clone + std::fmt::Debug + PartialEq;
}

#[derive(Clone, Debug, PartialEq)]
pub struct Numbered;

impl Phase for Numbered {
    type Name = u8;
}

#[grammar(api(default, reduce, arbitrary))]
mod generic {
    use super::Phase;

    pub enum Term<'src, P: Phase, T> {
        Text(&'src str),
        Bound(P::Name, Self),
        Noted(Vec<Self>, Option<T>),
    }
}

#[test]
fn a_generic_grammar_borrows_the_input_and_needs_no_arbitrary_phase() {
    use generic::*;
    let input = bytes(0, 2_000);
    let mut term: Term<Numbered, bool> = made(&input);
    assert!(term.descendants().count() >= 50);
    let texts =
        Vec::from_iter(term.find_all::<Text>().map(|text| text.0).filter(|text| !text.is_empty()));
    assert!(
        !texts.is_empty() && texts.iter().all(|text| input.as_ptr_range().contains(&text.as_ptr()))
    );

    term.reduce_while(|term| term.find_all::<Bound<_, _>>().count() > 0);
    assert_eq!(Vec::from_iter(term.descendants().map(|node| node.kind()))[0], Kind::Bound);
    assert_eq!(term.descendants().count(), 2);
}

#[grammar(extends = crate::lang, remove(Lambda))]
mod extended {
    pub enum Expr {
        Pair(Name, Expr),
    }
}

#[grammar(api(default, arbitrary))]
mod words {
    pub enum Expr {
        Word(#[ast(arbitrary = word)] &'static str),
        Quoted(Expr),
        Own(u8),
    }

    impl<'a> arbitrary::Arbitrary<'a> for Own {
        fn arbitrary(_: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
            Ok(Own(9))
        }
    }

    fn word(_: &mut arbitrary::Unstructured) -> arbitrary::Result<&'static str> {
        Ok("word")
    }
}

#[grammar(extends = super::words)]
mod more_words {
    pub enum Expr {
        Sentence(Vec<Expr>),
    }
}

#[test]
fn an_extended_grammar_makes_its_own_productions_with_the_functions_of_its_base() {
    let trees = Vec::from_iter((0..20).map(|seed| random::<extended::Program>(seed, 2_000)));
    use extended::*;
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(trees.descendants().map(|node| node.kind()))),
        Kind::ALL
    );
    assert!(trees.find_all::<Pair>().all(|pair| ('a'..='c').contains(&pair.0.0)));

    let sentence: more_words::Expr = random(0, 2_000);
    assert_eq!(
        BTreeSet::from_iter(sentence.find_all::<more_words::Word>().map(|word| word.0)),
        ["word"].into()
    );
}

#[test]
fn an_impl_in_the_module_replaces_the_generated_one() {
    use words::*;
    let trees = Vec::from_iter((0..40).map(|seed| random::<Expr>(seed, 100)));
    assert_eq!(BTreeSet::from_iter(trees.find_all::<Own>().map(|own| own.0)), [9].into());
}
