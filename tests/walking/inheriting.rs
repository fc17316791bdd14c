//! `inherit(..)` and `keep(..)` on a grammar: what the results of transform hooks get.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use ast_core::{Rewrite, Splice, grammar};

#[grammar(api(default, try_transform, path), meta(line: u32), hooks(body: Vec<Stmt>), inherit(line), keep(ty))]
mod lang {
    use std::collections::BTreeMap;
    use std::rc::Rc;

    pub enum Stmt {
        Print(Expr),
        Twice(Expr),
        Loop(Vec<Stmt>),
    }

    #[ast(meta(ty: Option<char>))]
    pub enum Expr {
        Sub(Expr, Expr),
        Neg(Expr),
        Record(BTreeMap<u8, Labelled<Expr>>, Rc<[Expr]>, Option<Rc<Expr>>),
        Num(i64),
    }

    pub struct Labelled<T>(pub char, pub T);
}
use lang::*;

fn lines(tree: &Expr) -> Vec<u32> {
    tree.descendants().map(|node| *node.line()).collect()
}

fn negated() -> Expr {
    Neg::new(Num::new(1).with_line(8)).with_line(7).with_ty(Some('i')).into()
}

fn subtracted() -> Expr {
    let sub = Sub::new(Num::new(0).with_line(7), Num::new(1).with_line(8));
    sub.with_line(7).with_ty(Some('i')).into()
}

fn without_neg(expr: Expr) -> Expr {
    ast_core::ast_match!(match expr {
        Neg(operand, ..) => Sub::new(Num::new(0), operand).into(),
        other => other,
    })
}

struct Desugar;

impl Transform for Desugar {
    fn post_neg(&mut self, node: Box<Neg>) -> Expr {
        without_neg(node.into())
    }

    fn pre_twice(&mut self, node: Box<Twice>) -> Splice<Stmt> {
        vec![Print::new(node.0).into(); 2].into()
    }
}

impl TryTransform for Desugar {
    type Error = ();

    fn pre_neg(&mut self, node: Box<Neg>) -> Result<Expr, ()> {
        Ok(without_neg(node.into()))
    }
}

#[test]
fn every_kind_of_transform_inherits_and_keeps() {
    assert_eq!(negated().transform(&mut Desugar), subtracted());
    assert_eq!(negated().try_transform(&mut Desugar), Ok(subtracted()));
    assert_eq!(negated().rewrite(without_neg), subtracted());
    assert_eq!(negated().rewrite_top_down(without_neg), subtracted());
    let rule = |expr: Expr| match expr.is_neg() {
        true => Rewrite::Changed(without_neg(expr)),
        false => Rewrite::Unchanged(expr),
    };
    assert_eq!(negated().rewrite_to_fixed_point(1, rule).unwrap(), subtracted());
}

#[test]
fn each_result_of_a_splice_is_filled() {
    let body: Vec<Stmt> = vec![Twice::new(negated()).with_line(3).into()];
    assert_eq!(body.transform(&mut Desugar), vec![Print::new(subtracted()).with_line(3).into(); 2]);
}

#[test]
fn a_result_keeps_what_it_has() {
    let typed = || Num::new(1).with_line(9).with_ty(Some('u'));
    assert_eq!(negated().rewrite_top_down(|_: Expr| typed().into()), typed().into());
}

#[test]
fn a_later_hook_sees_a_filled_node() {
    struct Seen(Vec<(u32, Option<char>)>);
    impl Transform for Seen {
        fn pre_neg(&mut self, node: Box<Neg>) -> Expr {
            without_neg(node.into())
        }

        fn post_expr(&mut self, node: Expr) -> Expr {
            self.0.push((*node.line(), *node.ty()));
            node
        }
    }
    let mut seen = Seen(vec![]);
    let _ = negated().transform(&mut seen);
    assert_eq!(seen.0, [(7, None), (8, None), (7, Some('i'))]);
}

#[test]
fn a_node_added_below_an_old_one_gets_its_line() {
    struct Extend;
    impl Transform for Extend {
        fn post_neg(&mut self, mut node: Box<Neg>) -> Expr {
            node.0.as_sub_mut().unwrap().0 = Num::new(5).into();
            node.into()
        }

        fn post_body(&mut self, mut body: Vec<Stmt>) -> Vec<Stmt> {
            body.push(Print::new(Num::new(0)).into());
            body
        }
    }
    let tree = Expr::from(Neg::new(subtracted()).with_line(2));
    assert_eq!(lines(&tree.transform(&mut Extend)), [2, 7, 7, 8]);
    let added = Print::new(Num::new(0).with_line(4)).with_line(4);
    let results = Loop::new(vec![]).with_line(4).transform(&mut Extend);
    assert_eq!(*results, [Loop::new(vec![added.into()]).with_line(4).into()]);
}

#[test]
fn nodes_that_no_written_hook_returns_stay_as_they_are() {
    let tree = |right: Expr| Expr::from(Sub::new(Num::new(1), right).with_line(2));
    assert_eq!(tree(negated()).transform(&mut Desugar), tree(subtracted()));
}

#[test]
fn containers_are_entered_but_nothing_shared_is_copied() {
    let zero = || Expr::from(Num::new(0));
    let shared: Rc<[Expr]> = Rc::new([zero()]);
    let fill = |list: Rc<[Expr]>| {
        let mut record = Some(Record::new(
            BTreeMap::from([(0, Labelled('x', zero()))]),
            list,
            Some(zero().into()),
        ));
        Expr::from(Num::new(1).with_line(7)).rewrite(|_: Expr| record.take().unwrap().into())
    };
    assert_eq!(lines(&fill(Rc::new([zero()]))), [7, 7, 7, 7]);
    assert!(Rc::ptr_eq(&fill(shared.clone()).as_record().unwrap().1, &shared));
}

#[test]
fn a_panic_does_not_affect_the_next_pass() {
    let wide = Record::new(BTreeMap::new(), vec![negated(); 5000].into(), None).with_line(1);
    let deep = (0..9).fold(wide.into(), |inner: Expr, _| Neg::new(inner).with_line(1).into());
    let tree = Expr::from(Sub::new(deep, Num::new(-1)).with_line(1));
    let rule = |expr: Expr| match expr.as_num() {
        Some(Num(-1, ..)) => resume_unwind(Box::new(())),
        _ => expr,
    };
    assert!(catch_unwind(AssertUnwindSafe(|| tree.rewrite(rule))).is_err());
    a_node_added_below_an_old_one_gets_its_line();
}

#[grammar(api(transform), inherit(place))]
mod generic {
    pub enum Term<'src, P: Clone + Default + PartialEq> {
        Apply {
            items: Vec<Term<'src, P>>,
            #[ast(meta)]
            place: P,
        },
        Name {
            text: &'src str,
            #[ast(meta)]
            place: P,
        },
    }
}

#[test]
fn metadata_may_be_a_parameter() {
    use generic::{Apply, Name, Term};
    struct Call;
    impl<'src> generic::Transform<'src, u8> for Call {
        fn post_name(&mut self, node: Box<Name<'src, u8>>) -> Splice<Term<'src, u8>> {
            Apply::new(vec![Name::new(node.text).into()]).into()
        }
    }
    let name = || Term::from(Name { text: "f", place: 3 });
    assert_eq!(*name().transform(&mut Call), [Apply { items: vec![name()], place: 3 }.into()]);
}

// `__spread` gives each emitter an expansion of its own.
#[grammar(file = "tests/grammars/query.asdl", types(constant = u8, int = u32), inherit(line), __spread)]
mod from_file {}

#[test]
fn the_attributes_of_a_grammar_file_are_inherited() {
    use from_file::{Expr, ExprLiteral, ExprStar};
    let star = Expr::from(ExprStar::new().with_line(7));
    assert_eq!(*star.rewrite(|_: Expr| ExprLiteral::new(0).into()).line(), 7);
}

#[grammar(extends = super::lang, remove(ty))]
mod extended {}

#[test]
fn an_extended_grammar_inherits_the_options_for_the_metadata_that_it_has() {
    let number = extended::Expr::from(extended::Num::new(1).with_line(7));
    let rewritten = number.rewrite(|_: extended::Expr| extended::Num::new(2).into());
    assert_eq!(rewritten, extended::Num::new(2).with_line(7).into());
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span(u8);

const NOWHERE: Span = Span(u8::MAX);

#[grammar(api(transform, reflect), meta(span: Span = NOWHERE), inherit(span))]
mod holders {
    use std::borrow::Cow;
    use std::collections::VecDeque;

    use super::{NOWHERE, Span};

    pub enum Term<'a> {
        All(Vec<Either<'a>>, Box<Tagged<(u8, [Term<'a>; 1])>>, Box<[Term<'a>]>),
        More(smallvec::SmallVec<[Term<'a>; 1]>, Option<VecDeque<Box<Term<'a>>>>),
        Maybe(Cow<'a, [Leaf]>, Cow<'a, Leaf>),
    }
    pub type Either<'a> = Result<Term<'a>, Leaf>;
    pub struct Leaf;

    pub struct Tagged<T> {
        pub tag: Leaf,
        pub item: T,
    }

    impl<T> ast_core::Container for Tagged<T> {
        type Item = T;

        fn items(&self) -> impl Iterator<Item = &T> + Clone {
            [&self.item].into_iter()
        }

        fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
            [&mut self.item].into_iter()
        }

        fn try_map_items<E>(self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
            Ok(Tagged { tag: self.tag, item: map(self.item)? })
        }
    }
}

#[ast_core::lowering(from = holders, to = holders, inherit(span), unreachable(All, More))]
trait Expand {}

#[test]
fn both_kinds_of_pass_fill_every_kind_of_holder() {
    use std::borrow::Cow;

    use holders::{All, Leaf, Maybe, More, Tagged, Term};

    fn maybe() -> Maybe<'static> {
        Maybe::new(Cow::Owned(vec![Leaf::new()]), Cow::Owned(Leaf::new()))
    }
    fn all<'a>() -> Term<'a> {
        let leaves = || Maybe::new(Cow::Owned(vec![Leaf::new()]), Cow::Owned(Leaf::new())).into();
        let more = More::new(smallvec::smallvec![leaves()], Some([Box::new(leaves())].into()));
        let tagged = Tagged { tag: Leaf::new(), item: (0, [more.into()]) };
        All::new(vec![Ok(leaves()), Err(Leaf::new())], Box::new(tagged), Box::new([leaves()]))
            .into()
    }
    struct Pass;
    impl<'a> Expand<'a> for Pass {
        fn lower_maybe(&mut self, _: Maybe<'a>) -> Term<'a> {
            all()
        }
    }
    let source = || Term::from(maybe().with_span(Span(7)));
    for tree in [source().rewrite(|_: Term<'_>| all()), Pass.lowered(source())] {
        assert_eq!(Vec::from_iter(tree.descendants().map(|node| *node.span())), [Span(7); 16]);
    }
}

#[grammar(api(transform, try_transform, reflect), meta(line: u32), inherit(line))]
mod packed {
    #[ast(pack = block)]
    pub enum Stmt {
        If(Stmt, Option<Stmt>, Item),
        Block(Vec<Stmt>),
        Step,
    }
    pub enum Item {
        Stmt(Stmt),
        Empty,
    }

    fn block(body: Vec<Stmt>) -> Stmt {
        Block::new(body).into()
    }
}

#[ast_core::lowering(from = packed, to = packed, inherit(line))]
trait Unroll {}

#[test]
fn what_pack_builds_gets_the_line_of_the_node_that_it_replaces() {
    use packed::{If, Step, Stmt};

    fn doubled() -> Splice<Stmt> {
        vec![Step::new().into(); 2].into()
    }
    struct Pass;
    impl packed::Transform for Pass {
        fn post_step(&mut self, _: Box<Step>) -> Splice<Stmt> {
            doubled()
        }
    }
    impl Unroll for Pass {
        fn lower_step(&mut self, _: Step) -> Splice<Stmt> {
            doubled()
        }
    }
    let step = |line| Stmt::from(Step::new().with_line(line));
    let body = || vec![Stmt::from(If::new(step(2), Some(step(3)), step(4)).with_line(1))];
    for body in [body().transform(&mut Pass), Pass.lowered(body())] {
        let lines = Vec::from_iter(body.descendants().map(|node| *node.line()));
        assert_eq!(lines, [1, 2, 2, 2, 3, 3, 3, 4, 4, 4]);
    }
}
