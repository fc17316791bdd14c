//! The JSON of a tree is a stored format: no expected text here may ever change.

use std::fmt::Debug;

use ast_core::grammar;
use serde::{Deserialize, Serialize};

use crate::{DEPTH, on_small_stack};

#[track_caller]
pub fn stored_as<'de, T>(tree: T, json: &'de str)
where
    T: Serialize + Deserialize<'de> + PartialEq + Debug,
{
    assert_eq!(serde_json::to_string(&tree).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), tree);
}

/// One grammar, with different metadata.
macro_rules! language {
    ($name:ident $($options:tt)*) => {
        #[grammar(api(), derive(serde::Serialize, serde::Deserialize), $($options)*)]
        mod $name {
            pub enum Expr {
                Nil,
                Empty {},
                Num(i64),
                Pair(Expr, Option<Expr>),
                Call { op: Op, args: Vec<Expr> },
                String(String),
                Name(Name),
                Place(Place),
            }

            pub struct Name(String);

            pub enum Place {
                Deref(Expr),
            }

            pub enum Op {
                Add,
            }
        }

        impl $name::Expr {
            fn examples() -> Vec<Self> {
                use $name::*;
                vec![
                    Nil::new().into(),
                    Empty::new().into(),
                    Num::new(1).into(),
                    Pair::new(Nil::new(), None).into(),
                    Call::new(Op::Add, vec![Nil::new().into()]).into(),
                    ExprString::new("a").into(),
                    Name::new("b").into(),
                    Deref::new(Nil::new()).into(),
                ]
            }
        }
    };
}

#[derive(Clone, Debug, PartialEq)]
pub struct NoDefault(u8);

language!(bare);
language!(skipped meta(#[serde(skip)] line: u32, #[serde(skip)] at: super::NoDefault = super::NoDefault(9)));
language!(lines meta(#[serde(default)] line: u32 = 7));

const WITHOUT_METADATA: &str = concat!(
    r#"["Nil",{"Empty":{}},{"Num":1},{"Pair":["Nil",null]},{"Call":{"op":"Add","args":["Nil"]}},"#,
    r#"{"String":"a"},{"Name":"b"},{"Place":{"Deref":"Nil"}}]"#
);

#[test]
fn the_shape_without_metadata() {
    stored_as(bare::Expr::examples(), WITHOUT_METADATA);
}

#[test]
fn skipped_metadata_leaves_no_trace_and_starts_as_written() {
    stored_as(skipped::Expr::examples(), WITHOUT_METADATA);
}

#[test]
fn metadata_is_a_last_field() {
    let json = concat!(
        r#"[{"Nil":{"line":7}},{"Empty":{"line":7}},{"Num":[1,7]},"#,
        r#"{"Pair":[{"Nil":{"line":7}},null,7]},"#,
        r#"{"Call":{"op":"Add","args":[{"Nil":{"line":7}}],"line":7}},"#,
        r#"{"String":["a",7]},{"Name":["b",7]},{"Place":{"Deref":[{"Nil":{"line":7}},7]}}]"#
    );
    stored_as(lines::Expr::examples(), json);
    let read: Vec<lines::Expr> = serde_json::from_str(r#"[{"Nil":{}},{"Num":[1]}]"#).unwrap();
    assert_eq!(read.iter().map(|expr| *expr.line()).collect::<Vec<_>>(), [7, 7]);
}

#[test]
fn the_shape_is_that_of_the_same_enum_without_the_macro() {
    #[derive(Serialize, Deserialize)]
    enum Expr {
        Nil,
        Empty {},
        Num(i64),
        Pair(Box<Expr>, Option<Box<Expr>>),
        Call { op: bare::Op, args: Vec<Expr> },
        String(String),
        Name(bare::Name),
        Place(bare::Place),
    }
    let plain: Vec<Expr> = serde_json::from_str(WITHOUT_METADATA).unwrap();
    assert_eq!(serde_json::to_string(&plain).unwrap(), WITHOUT_METADATA);
}

fn read_deep(json: &str) -> serde_json::Result<bare::Expr> {
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.disable_recursion_limit();
    let tree = bare::Expr::deserialize(&mut reader)?;
    reader.end().map(|()| tree)
}

#[test]
fn a_million_levels_round_trip_on_a_small_stack() {
    use bare::*;
    on_small_stack(|| {
        let tree: Expr = (0..DEPTH).fold(Nil.into(), |inner, _| Pair::new(inner, None).into());
        let json = serde_json::to_string(&tree).unwrap();
        assert!(read_deep(&json).unwrap() == tree);
        let refusal = serde_json::from_str::<Expr>(&json).unwrap_err();
        assert!(refusal.to_string().starts_with("recursion limit exceeded"));
    });
}

#[test]
fn a_mistake_in_deep_json_is_an_error() {
    on_small_stack(|| {
        let json = r#"{"Pair":["#.repeat(10_000) + r#""Nul""#;
        assert!(read_deep(&json).unwrap_err().to_string().starts_with("unknown variant `Nul`"));
    });
}
