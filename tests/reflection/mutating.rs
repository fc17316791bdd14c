//! `api(reflect_mut)`: `enter_node` and `leave_node` in `VisitMut`, and `for_each_meta`.

use std::collections::BTreeMap;
use std::rc::Rc;

use ast_core::{Node, grammar, prune};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span(u32);

/// An alias that hides its container from the macros.
type Spans = Vec<Span>;

macro_rules! tests {
    () => {
        fn name<T: Clone + Default>(span: u32) -> Name<'static, T> {
            let (text, note, source) = ("x", T::default(), "borrowed");
            Name { text, note, source, span: Span(span) }
        }

        fn call() -> Call<'static, u8> {
            let located = |node, span| Located { node, span: Span(span) };
            Call {
                callee: Rc::new(name(1)),
                arguments: vec![(0, Ok(located(name(2), 3)))],
                label: Some(Located { node: "no node".to_owned(), span: Span(4) }),
                shared: Rc::new(Located { node: 0, span: Span(5) }),
                semicolon: Some(Span(6)),
                brackets: (Span(7), Box::new([Some(Span(8))]), "borrowed"),
                commas: vec![Span(9)],
                by_name: BTreeMap::from([(0, Span(10))]),
                file: "file".into(),
                content: Span(0),
                skipped: vec![name(0)],
            }
        }

        fn spans(call: &mut Call<'_, u8>) -> Vec<u32> {
            let mut spans = Vec::new();
            call.for_each_meta(|span: &mut Span| spans.push(span.0));
            spans
        }

        #[test]
        fn all_metadata_of_the_type_is_reached_once_and_in_order() {
            let mut call = call();
            assert_eq!(spans(&mut call), Vec::from_iter(1..=10));
            call.for_each_meta(|span: &mut Span| span.0 += 10);
            assert_eq!(spans(&mut call), Vec::from_iter(11..=20));
            assert_eq!((call.content, call.skipped[0].span), (Span(0), Span(0)));
        }

        #[test]
        fn a_container_or_a_type_parameter_can_be_sought() {
            let mut call = call();
            call.for_each_meta(|span: &mut Option<Span>| *span = None);
            call.for_each_meta(|note: &mut u8| *note += 1);
            assert_eq!((call.semicolon, call.brackets.1[0], call.callee.note), (None, None, 1));
        }

        #[test]
        fn it_starts_on_a_list_or_a_wrapper() {
            let mut roots = vec![Located { node: name::<u8>(1), span: Span(2) }];
            let mut sum = 0;
            roots.for_each_meta(|span: &mut Span| sum += span.0);
            assert_eq!((sum, roots.descendants().count()), (3, 1));
        }

        #[test]
        fn a_shared_pointer_is_copied_only_if_it_can_hold_the_type() {
            let (mut call, before) = {
                let call = call();
                (call.clone(), call)
            };
            call.for_each_meta(|_: &mut u8| {});
            assert!(
                Rc::ptr_eq(&call.shared, &before.shared) && Rc::ptr_eq(&call.file, &before.file)
            );
            call.for_each_meta(|span: &mut Span| span.0 = 0);
            assert_eq!((call.shared.span, before.shared.span), (Span(0), Span(5)));
        }

        #[test]
        fn a_tree_may_lack_what_its_type_could_hold() {
            Vec::<Call<'_, u8>>::new().for_each_meta(|_: &mut Span| unreachable!());
        }

        #[test]
        #[should_panic = "can never find a `u32`"]
        fn a_type_that_is_no_metadata_is_refused() {
            call().for_each_meta(|_: &mut u32| {});
        }

        #[test]
        fn every_production_is_entered_and_left() {
            struct Log(Vec<String>);

            #[prune]
            impl<'s> VisitMut<'s, u8> for Log {
                fn enter_node(&mut self, node: NodeMut<'_, 's, u8>) {
                    self.0.push(format!("enter {:?}", node.kind()));
                    if let NodeMut::Name(name) = node {
                        name.text = "y";
                    }
                }

                fn pre_name(&mut self, node: &mut Name<'s, u8>) {
                    self.0.push(node.text.to_owned());
                }

                fn leave_node(&mut self, node: NodeMut<'_, 's, u8>) {
                    self.0.push(format!("leave {}", node.node_ref().children().len()));
                }
            }

            let mut log = Log(Vec::new());
            call().visit_mut(&mut log);
            let name = "enter Name, y, leave 0";
            assert_eq!(log.0.join(", "), format!("enter Call, {name}, {name}, leave 2"));
        }
    };
}

mod module {
    use super::*;

    #[grammar(api(reflect_mut), values(Span))]
    mod lang {
        use std::collections::BTreeMap;
        use std::rc::Rc;

        use super::{Span, Spans};

        pub struct Name<'s, T> {
            text: &'s str,
            #[ast(meta)]
            note: T,
            #[ast(meta)]
            source: &'s str,
            #[ast(meta)]
            span: Span,
        }

        pub struct Located<N> {
            pub node: N,
            #[ast(meta)]
            pub span: Span,
        }

        #[allow(clippy::type_complexity, reason = "the nesting is what is tested")]
        pub struct Call<'s, T> {
            callee: Rc<Name<'s, T>>,
            arguments: Vec<(u8, Result<Located<Name<'s, T>>, ()>)>,
            label: Option<Located<String>>,
            shared: Rc<Located<u8>>,
            #[ast(meta)]
            semicolon: Option<Span>,
            #[ast(meta)]
            brackets: (Span, Box<[Option<Span>]>, &'s str),
            #[ast(meta)]
            commas: Spans,
            #[ast(meta)]
            by_name: BTreeMap<u8, Span>,
            #[ast(meta = "".into())]
            file: Rc<str>,
            content: Span,
            #[ast(skip)]
            skipped: Vec<Name<'s, T>>,
        }
    }
    use lang::*;

    tests!();
}

mod in_place {
    use super::*;

    #[derive(Clone, Node)]
    #[ast(grammar = lang)]
    pub struct Name<'s, T: Clone> {
        text: &'s str,
        #[ast(meta)]
        note: T,
        #[ast(meta)]
        source: &'s str,
        #[ast(meta)]
        span: Span,
    }

    #[derive(Clone, Node)]
    #[ast(grammar = lang, wrapper)]
    pub struct Located<N> {
        node: N,
        #[ast(meta)]
        span: Span,
    }

    type Argument<'s, T> = Result<Located<Name<'s, T>>, ()>;

    #[derive(Clone, Node)]
    #[ast(grammar = lang)]
    pub struct Call<'s, T: Clone> {
        callee: Rc<Name<'s, T>>,
        arguments: Vec<(u8, Argument<'s, T>)>,
        label: Option<Located<String>>,
        shared: Rc<Located<u8>>,
        #[ast(meta)]
        semicolon: Option<Span>,
        #[ast(meta)]
        brackets: (Span, Box<[Option<Span>]>, &'s str),
        #[ast(meta)]
        commas: Spans,
        #[ast(meta)]
        by_name: BTreeMap<u8, Span>,
        #[ast(meta)]
        file: Rc<str>,
        content: Span,
        #[ast(skip)]
        skipped: Vec<Name<'s, T>>,
    }

    #[grammar(in_place, api(reflect_mut), values(super::Span))]
    mod lang {
        #[ast(node)]
        type Name<'s, T: Clone> = super::Name<'s, T>;
        #[ast(node)]
        type Call<'s, T: Clone> = super::Call<'s, T>;
    }
    use lang::*;

    tests!();
}

mod choices {
    use super::*;

    #[grammar(api(reflect_mut), meta(line: u32))]
    mod lang {
        use super::Span;

        pub enum Expr {
            Neg(Beside<Expr>),
            Literal(Literal),
        }

        #[ast(node)]
        pub enum Literal {
            Num(i64),
        }

        #[derive(Default)]
        pub struct Beside<T>(pub T, pub Span);

        impl<T> ast_core::Container for Beside<T> {
            type Item = T;

            fn items(&self) -> impl Iterator<Item = &T> + Clone {
                std::iter::once(&self.0)
            }

            fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
                std::iter::once(&mut self.0)
            }
        }
    }
    use lang::*;

    #[test]
    fn metadata_is_reached_at_any_depth_and_beside_the_items_of_a_container() {
        let negate = |inner, _| Neg::new(Beside(inner, Span(1))).into();
        let mut tree = (0..1_000_000).fold(Expr::from(Num::new(0)), negate);
        let (mut lines, mut spans) = (0, 0);
        tree.for_each_meta(|_: &mut u32| lines += 1);
        tree.for_each_meta(|span: &mut Span| spans += span.0);
        assert_eq!((lines, spans), (1_000_001, 1_000_000));
    }

    #[test]
    fn a_node_mut_has_the_metadata_of_every_production() {
        struct Number(u32);

        impl VisitMut for Number {
            fn leave_node(&mut self, mut node: NodeMut<'_>) {
                self.0 += 1;
                *node.line_mut() = self.0;
            }
        }

        let mut tree = Neg::new(Beside(Num::new(0).into(), Span(0)));
        tree.visit_mut(&mut Number(0));
        assert_eq!((tree.1, *tree.0.0.line()), (2, 1));
    }
}
