//! Options, values, outside types and generics pass from a base to the grammar that extends it.

use ast_core::grammar;

use crate::kinds;

mod source {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Span(pub u32);

    pub mod symbols {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct Name(pub u8);
    }

    pub const WIDTH: usize = 2;

    #[ast_core::grammar(meta(span: Span = start()), derive(serde::Serialize, Deserialize), values(symbols::Name, Span))]
    pub mod base {
        use indexmap::IndexMap as Ordered;
        use serde::Deserialize;
        use smallvec::SmallVec;

        use super::*;

        #[serde(rename_all = "snake_case")]
        #[ast(pack = first)]
        pub enum Expr {
            Name(symbols::Name),
            Real(Real),
            Record(BTreeMap<String, Expr>),
            Pair([Spanned<Expr>; WIDTH]),
            Hidden(#[serde(skip)] SmallVec<[Expr; 2]>, #[serde(skip)] Ordered<u8, Expr>),
            Typed {
                typed: Typed,
                #[serde(default = "nothing")]
                at: Option<super::Span>,
            },
        }

        #[ast(value)]
        pub struct Real(pub f64);

        pub struct Spanned<T>(pub T, pub Span);

        #[ast(value)]
        pub struct Typed(pub Option<Expr>);

        fn start() -> Span {
            Span(9)
        }

        pub fn nothing() -> Option<Span> {
            None
        }

        fn first(mut all: Vec<Expr>) -> Expr {
            all.remove(0)
        }
    }
}

#[grammar(extends = super::source::base, meta(line: u32 = 1))]
mod middle {
    pub enum Expr {
        At(Span),
    }
}

#[grammar(extends = crate::inheriting::middle, remove(line), api(default, try_transform, fold, observe))]
mod last {}

#[test]
fn values_and_outside_types_are_the_same_types() {
    use last::*;
    let real: source::base::Real = Real(f64::NAN);
    let spanned = |node: Expr| source::base::Spanned(node, source::Span(0));
    let name = Name::new(source::symbols::Name(4));
    let pair: Expr = Pair::new([spanned(ExprReal::new(real).into()), spanned(name.into())]).into();
    assert_eq!(pair.find_all::<Expr>().count(), 3);
    assert!(pair.content_eq(&pair.clone()) && pair != pair.clone());
}

#[test]
fn a_value_that_holds_a_node_is_copied() {
    let at: last::Expr = last::At::new(source::Span(1)).into();
    assert!(last::ExprTyped::new(last::Typed(Some(at)), None).typed.0.is_some());
}

#[test]
fn metadata_adds_and_starts_as_in_the_base() {
    let at = middle::At::new(source::Span(1));
    assert_eq!((at.span().0, *at.line()), (9, 1));
    let last::At(_, source::Span(start)) = last::At::new(source::Span(1));
    assert_eq!(start, 9);
}

#[test]
fn serde_reads_what_the_base_wrote() {
    use source::base::{Expr, Name, Record};
    let name = Name::new(source::symbols::Name(4)).into();
    let record: Expr = Record::new([("x".to_owned(), name)].into()).into();
    let text = serde_json::to_string(&record).unwrap();
    let read: last::Expr = serde_json::from_str(&text).unwrap();
    assert!(text.starts_with(r#"{"record""#) && read.is_record());
    assert_eq!(serde_json::to_string(&read).unwrap(), text);
}

mod text {
    pub trait Text: Clone + std::fmt::Debug + PartialEq {
        type Word: Clone + std::fmt::Debug + PartialEq;
    }

    impl Text for () {
        type Word = u8;
    }
}

#[grammar]
mod generic {
    use std::borrow::Cow;

    use super::text::Text;

    pub enum Term<'src, T: Text, const N: usize> {
        Word(T::Word),
        Quoted(Cow<'src, str>),
        Bytes([u8; N]),
        Pair(Self, Self),
    }
}

#[grammar(extends = super::generic, remove(Bytes))]
mod still_generic {
    pub enum Leaf<'src, T: Text> {
        Word,
        Quoted,
    }

    pub enum Term<'src, T: Text, const N: usize> {
        Leaf(Leaf<'src, T>),
        Row([Option<Self>; N]),
    }
}

#[test]
fn parameters_and_their_bounds_are_inherited() {
    use still_generic::*;
    let pair: Term<'_, (), 1> = Pair::new(Word::new(3), Quoted::new("x")).into();
    assert_eq!(pair.find_all::<Leaf<'_, ()>>().count(), 2);
}

#[grammar(file = "tests/grammars/query.asdl", types(constant = super::source::Span))]
mod query {}

#[grammar(extends = super::query)]
mod same_query {}

#[grammar(file = "tests/grammars/shell.tea", types("Os::Handle*" = u32))]
mod shell {}

#[grammar(extends = super::shell)]
mod same_shell {}

#[test]
fn a_base_may_come_from_a_file() {
    assert_eq!(kinds!(same_query), kinds!(query));
    assert_eq!(kinds!(same_shell), kinds!(shell));
}

#[derive(Clone, Debug, PartialEq)]
pub struct Interned<T>(T);

#[grammar(
    strict,
    values(Interned, super::source::symbols::Name),
    hooks(body: Vec<Stmt>, symbol: super::source::symbols::Name, text: Interned<String>),
    roles(table: super::source::symbols::Name)
)]
mod hooked {
    use super::Interned;

    pub enum Stmt {
        Drop(#[ast(role = table)] super::source::symbols::Name),
        Say(Interned<String>),
        Begin(Vec<Stmt>),
    }
}

// The hook on text now fits no field.
#[grammar(extends = super::hooked, remove(Say), values(Span))]
mod still_hooked {
    use super::source::{Span, symbols};

    pub enum Stmt {
        Call(symbols::Name, Span),
    }
}

#[grammar(extends = super::hooked, hooks(), roles())]
mod unhooked {}

#[test]
fn hooks_and_roles_reach_old_and_new_fields() {
    use source::symbols::Name;
    use still_hooked::*;

    struct Log(String);
    impl Visit<'_> for Log {
        fn pre_body(&mut self, body: &Vec<Stmt>) {
            self.0 += &format!("body {}, ", body.len());
        }
        fn pre_table(&mut self, _: &Name) {
            self.0 += "table ";
        }
        fn pre_symbol(&mut self, name: &Name) {
            self.0 += &format!("{}, ", name.0);
        }
    }
    let body = vec![StmtDrop::new(Name(1)).into(), Call::new(Name(2), source::Span(0)).into()];
    let mut log = Log(String::new());
    Begin::new(body).visit(&mut log);
    assert_eq!(log.0, "body 2, table 1, 2, ");
    assert_eq!(kinds!(unhooked), kinds!(hooked));
}

#[grammar]
mod configured {
    pub enum Expr {
        Neg(Expr),
        #[cfg(test)]
        On,
        #[cfg(not(test))]
        Off,
    }
}

#[grammar(extends = super::configured)]
mod configured_too {
    pub enum Expr {
        #[cfg(not(test))]
        Neg,
        #[cfg(test)]
        Also,
    }
}

#[test]
fn cfg_holds_on_both_sides() {
    assert_eq!(kinds!(configured_too), "Neg On Also");
}

#[grammar(file = "tests/grammars/lines.asdl")]
mod lines {}

#[grammar(extends = super::lines, remove(line, StmtPass))]
mod no_lines {
    pub enum Stmt {
        Goto { label: u8 },
    }
}

#[test]
fn a_base_from_a_file_is_changed_by_its_rust_names() {
    assert_eq!(kinds!(no_lines), "StmtBlock Goto");
    assert_eq!(crate::shown(no_lines::Goto::new(1)), "Goto { label: 1 }");
}
