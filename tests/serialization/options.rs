//! `#[serde(..)]` means in a grammar what it means on a plain enum.

use std::borrow::Cow;

use ast_core::grammar;
use serde::{Deserialize, Serialize};

use crate::stored_form::stored_as;

#[derive(Clone, Debug, PartialEq, Default)]
pub struct Unserializable;

#[grammar(api(), values(Unserializable))]
mod renamed {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case", rename_all_fields = "camelCase", deny_unknown_fields)]
    pub enum Expr {
        FieldOf {
            the_object: Expr,
            #[serde(rename = "key", default, skip_serializing_if = "Option::is_none")]
            the_name: Option<String>,
        },
        #[cfg_attr(test, serde(rename = "loud", rename_all = "UPPERCASE"))]
        Shout { the_text: String },
        #[serde(alias = "nil")]
        NoValue,
        #[serde(skip)]
        Native(#[serde(default)] Unserializable),
        #[serde(untagged)]
        Num(i64),
    }
}

#[test]
fn options_of_enums_variants_and_fields_apply() {
    use renamed::*;
    let read = |json| serde_json::from_str::<Expr>(json);
    let field: Expr = FieldOf::new(NoValue, Some("a".into())).into();
    stored_as(field, r#"{"field_of":{"theObject":"no_value","key":"a"}}"#);
    stored_as(Expr::from(FieldOf::new(Num(1), None)), r#"{"field_of":{"theObject":1}}"#);
    stored_as(Expr::from(Shout::new("a")), r#"{"loud":{"THE_TEXT":"a"}}"#);
    assert_eq!(read(r#""nil""#).unwrap(), NoValue.into());
    assert!(read(r#"{"loud":{"THE_TEXT":"a","other":1}}"#).is_err());
    assert!(serde_json::to_string(&Expr::from(Native(Unserializable))).is_err());
}

#[grammar(api(), derive(serde::Serialize, serde::Deserialize), meta(#[serde(skip)] line: u32))]
mod tagged {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum Expr {
        Unary {
            argument: Expr,
        },
        This,
        #[serde(untagged)]
        Literal(Literal),
    }

    #[ast(node)]
    #[serde(tag = "type")]
    pub enum Literal {
        Num { value: i64 },
    }

    #[serde(tag = "t", content = "c")]
    pub enum Type {
        Pointer(Type),
        Void,
    }
}

#[test]
fn tags_stand_among_the_fields_or_beside_them() {
    use tagged::*;
    stored_as(Expr::from(This::new()), r#"{"type":"This"}"#);
    stored_as(
        Expr::from(Unary::new(Num::new(1))),
        r#"{"type":"Unary","argument":{"type":"Num","value":1}}"#,
    );
    stored_as(Type::from(Pointer::new(Void::new())), r#"{"t":"Pointer","c":{"t":"Void","c":{}}}"#);
}

#[grammar(api(), derive(serde::Serialize, serde::Deserialize))]
mod borrowed {
    use super::Cow;

    pub struct Script<'src> {
        body: Vec<Expr<'src>>,
    }

    pub enum Expr<'src> {
        Neg(Expr<'src>),
        Var(&'src str),
        #[serde(borrow)]
        Str(Cow<'src, str>),
        Nil,
    }
}

#[grammar(api(), derive(serde::Serialize, serde::Deserialize))]
mod owned {
    pub enum Expr<'src> {
        Neg(Expr<'src>),
        Str(std::borrow::Cow<'src, str>),
    }
}

#[test]
fn text_is_borrowed_from_the_json() {
    use borrowed::*;
    let json = String::from(r#"{"body":[{"Neg":{"Var":"x"}},{"Str":"y"},"Nil"]}"#);
    let script: Script<'_> = serde_json::from_str(&json).unwrap();
    assert!(matches!(script.body[1].as_str().unwrap().0, Cow::Borrowed("y")));
    stored_as(script, &json);
}

#[test]
fn a_grammar_that_does_not_borrow_outlives_the_json() {
    let tree: owned::Expr<'static> = serde_json::from_reader(&br#"{"Str":"y"}"#[..]).unwrap();
    assert_eq!(tree.as_str().unwrap().0, "y");
}

#[grammar(api(), derive(serde::Serialize, serde::Deserialize))]
mod annotated {
    #[ast(meta(#[serde(skip)] note: A))]
    #[serde(bound(serialize = "V: serde::Serialize"))]
    #[serde(bound(deserialize = "V: serde::Deserialize<'de>, A: Default"))]
    pub enum Expr<A, V> {
        Neg(Expr<A, V>),
        Leaf(V),
        Nil,
    }
}

#[test]
fn bounds_reach_the_productions_that_have_their_parameters() {
    use annotated::*;
    let trees: [Expr<Unserializable, u8>; 2] = [Neg::new(Leaf::new(1)).into(), Nil::new().into()];
    stored_as(trees, r#"[{"Neg":{"Leaf":1}},"Nil"]"#);
}

#[grammar(api(), derive(serde::Serialize, serde::Deserialize), meta(#[serde(skip)] line: u32), values(super::Unserializable))]
#[deny(deprecated)]
mod newtypes {
    pub enum Expr {
        Boxed(Box<Expr>),
        Defaulted(#[serde(default)] u8),
        Marker(std::marker::PhantomData<u8>),
        Native(#[serde(skip)] super::Unserializable),
        #[deprecated]
        Old,
    }
}

#[test]
fn options_on_a_lone_field_mean_what_they_do_in_a_newtype_variant() {
    use newtypes::*;
    let trees: [Expr; 2] =
        [Boxed::new(Native::new(Unserializable)).into(), Defaulted::new(1).into()];
    stored_as(trees, r#"[{"Boxed":"Native"},{"Defaulted":1}]"#);
    stored_as(Marker::new(std::marker::PhantomData), "[null]");
}

#[grammar(api(), derive(serde::Serialize, serde::Deserialize))]
mod units {
    #[serde(tag = "t", content = "c")]
    pub enum Expr {
        Neg(Expr),
        Nil,
    }

    pub struct Bare;

    #[ast(meta(#[serde(skip)] line: u32))]
    pub struct Located;
}

#[test]
fn the_units_that_differ_from_plain_serde() {
    use units::*;
    stored_as(Expr::from(Nil), r#"{"t":"Nil","c":null}"#);
    stored_as((Bare, Located::new()), "[null,{}]");
}

#[grammar(api(), derive(serde::Deserialize))]
mod generic {
    #[serde(tag = "t", content = "c")]
    pub enum Expr<'src, T: Copy, const N: usize> {
        Call {
            name: &'src str,
            args: Vec<Expr<'src, T, N>>,
        },
        Leaf(Option<T>),
        Sized(#[serde(skip)] std::marker::PhantomData<[u8; N]>),
        #[serde(other)]
        Unknown,
    }

    /// Only the metadata of a unit variant has the parameter.
    #[ast(node, meta(#[serde(skip)] note: Option<T>))]
    #[serde(tag = "t", content = "c")]
    pub enum Jump<T: Copy> {
        Break,
    }
}

#[test]
fn content_may_be_missing_in_a_generic_choice_that_borrows() {
    use generic::*;
    let json = r#"{"t":"Call","c":{"name":"f","args":[{"t":"Leaf"},{"t":"New"}]}}"#.to_owned();
    let call: Expr<'_, u8, 2> = serde_json::from_str(&json).unwrap();
    assert_eq!(call, Call::new("f", vec![Leaf(None).into(), Unknown.into()]).into());
    assert!(serde_json::from_str::<Jump<u8>>(r#"{"t":"Break"}"#).unwrap().is_break());
}

#[grammar(api(), derive(serde::Serialize, serde::Deserialize))]
mod awkward {
    #[serde(tag = "type", rename_all_fields = "PascalCase")]
    pub enum Expr {
        Cast {
            #[serde(rename = "type")]
            to: String,
            inner: Option<Expr>,
        },
        Items {
            items: Item,
        },
    }

    #[serde(untagged)]
    pub enum Item {
        Range { from: Item, to: Item },
        Num(i64),
    }
}

#[test]
fn a_field_named_like_the_tag_is_read_back() {
    use awkward::*;
    let cast = Expr::from(Cast::new("Items", None));
    stored_as(cast, r#"{"type":"Cast","type":"Items","Inner":null}"#);
}

#[test]
fn a_compact_format_still_reads_untagged_structs_from_sequences() {
    use awkward::*;
    let tree = Expr::from(Items::new(Range::new(Range::new(Num(1), Num(2)), Num(3))));
    let stored = b"\x92\xa5Items\x92\x92\x01\x02\x03";
    assert_eq!(rmp_serde::to_vec(&tree).unwrap(), stored);
    assert_eq!(rmp_serde::from_slice::<Expr>(stored).unwrap(), tree);
    assert!(serde_json::from_str::<Item>("[1,2]").is_err());
}
