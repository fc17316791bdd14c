//! Other crates' derives mean in a grammar what they mean on a plain enum.

use std::hash::{BuildHasher, RandomState};

use ast_core::grammar;
use serde_json::json;

#[grammar(api(), prefix, meta(line: u32))]
mod printed {
    #[derive(derive_more::Display, derive_more::Debug)]
    pub enum Expr {
        #[display("({left} + {right})")]
        #[debug("{left:?} plus {right:?}")]
        Add {
            left: Expr,
            right: Expr,
        },
        #[display("{_0}..{}", _1 + 1)]
        Range(u8, u8),
        #[debug("#{_0}")]
        Num(i64),
        Nil,
    }

    #[derive(derive_more::Display)]
    #[display("<{_variant}>")]
    pub enum Wrapped {
        #[display("*{_0}")]
        Pointer(Wrapped),
        Void,
    }

    #[derive(derive_more::Display)]
    #[display("some {name}")]
    pub enum Defaulted {
        Pair {
            name: char,
            rest: Option<Defaulted>,
        },
        #[display("none")]
        Empty,
    }
}

#[test]
fn formats_move_to_the_production() {
    use printed::*;
    let sum = Expr::from(ExprAdd::new(ExprNum::new(1), ExprNum::new(2)));
    assert_eq!(format!("{sum} {sum:?}"), "(1 + 2) #1 plus #2");
    let sum = ExprAdd::new(ExprRange::new(1, 2), ExprNil::new());
    assert_eq!(sum.to_string(), "(1..3 + Nil)");
    assert_eq!(Wrapped::from(WrappedPointer::new(WrappedVoid::new())).to_string(), "<*<Void>>");
    assert_eq!(Defaulted::from(DefaultedPair::new('a', None)).to_string(), "some a");
    assert_eq!(Defaulted::from(DefaultedEmpty::new()).to_string(), "none");
}

#[grammar(api(), without(PartialEq, Debug))]
mod educed {
    #[derive(educe::Educe)]
    #[educe(PartialEq(bound(T: PartialEq)), Hash(bound(T: std::hash::Hash)))]
    #[educe(Debug(bound(T: std::fmt::Debug)), Default(bound(false)))]
    pub enum Expr<T> {
        Neg {
            operand: Expr<T>,
            #[educe(PartialEq(ignore), Hash(ignore), Debug(ignore))]
            span: u32,
        },
        Leaf(T),
        #[educe(Default, Debug(name = Nothing))]
        Nil,
    }
}

#[test]
fn educe_lists_its_traits_on_each_production() {
    use educed::*;
    let negated = |leaf: u8, span| Expr::from(Neg::new(Leaf(leaf), span));
    assert_eq!(negated(1, 1), negated(1, 2));
    assert_eq!(negated(1, 2).as_neg().unwrap().span, 2);
    assert_ne!(negated(1, 1), negated(2, 1));
    let state = RandomState::new();
    assert_eq!(state.hash_one(negated(1, 1)), state.hash_one(negated(1, 2)));
    assert_eq!(format!("{:?}", Expr::<u8>::default()), "Nil(Nothing)");
}

#[grammar(api())]
mod named {
    use strum::Display;

    #[derive(Display, strum::IntoStaticStr, strum::EnumCount, strum::EnumDiscriminants)]
    #[strum(serialize_all = "snake_case")]
    pub enum Expr {
        UnaryMinus(Expr),
        #[strum(serialize = "nothing")]
        Nil,
    }
}

#[test]
fn derives_for_enums_stay_on_the_choice() {
    use named::*;
    let negated = Expr::from(UnaryMinus::new(Nil));
    assert_eq!(negated.to_string(), "unary_minus");
    assert_eq!(<&str>::from(Expr::from(Nil)), "nothing");
    assert_eq!(ExprDiscriminants::from(&negated), ExprDiscriminants::UnaryMinus);
    assert_eq!(<Expr as strum::EnumCount>::COUNT, 2);
}

#[grammar(api(), derive(schemars::JsonSchema))]
mod described {
    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename_all_fields = "camelCase")]
    #[schemars(deny_unknown_fields)]
    pub enum Expr {
        #[schemars(title = "Negation")]
        Neg {
            the_operand: Expr,
        },
        Nil,
    }

    /// A type.
    #[serde(rename_all_fields = "camelCase")]
    pub enum Type<N> {
        Pointer {
            to_type: Type<N>,
        },
        #[schemars(rename_all = "UPPERCASE")]
        Array {
            of_type: Type<N>,
        },
        Named(N),
    }
}

#[test]
fn a_schema_has_the_fields_as_serde_names_them() {
    let schema = schemars::schema_for!(described::Expr).to_value();
    assert_eq!(schema["$defs"]["Neg"]["required"], json!(["theOperand"]));
    assert_eq!(schema["$defs"]["Neg"]["additionalProperties"], json!(false));
    assert!(schema["oneOf"].as_array().unwrap().iter().any(|one| one["title"] == "Negation"));
    assert!(
        schema["oneOf"].as_array().unwrap().iter().any(|one| one["type"] == "string"),
        "{schema}"
    );
    let schema = schemars::schema_for!(described::Type<u8>).to_value();
    assert_eq!((&schema["title"], &schema["description"]), (&json!("Type"), &json!("A type.")));
    assert_eq!(schema["oneOf"].as_array().unwrap().len(), 3);
    assert_eq!(schema["$defs"]["Pointer"]["required"], json!(["toType"]));
    assert_eq!(schema["$defs"]["Array"]["required"], json!(["OF_TYPE"]));
}

#[grammar(api())]
mod forwarded {
    #[ast(production(derive(serde::Serialize), serde(rename_all = "UPPERCASE")))]
    #[ast(node)]
    pub enum Expr {
        #[ast(production(derive(Default, Clone), repr(align(64))))]
        Num {
            value: i64,
        },
        Var {
            name: String,
        },
    }
}

#[test]
fn any_attribute_can_be_forwarded() {
    use forwarded::*;
    assert_eq!(json!([Num::default(), Var::new("x")]), json!([{"VALUE": 0}, {"NAME": "x"}]));
    assert_eq!(align_of::<Num>(), 64);
}
