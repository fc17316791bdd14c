//! `meta(..)` on a choice that has members.

use super::resolve;

/// The messages that a call of a missing accessor would get, in a grammar that has no mistake.
fn explanations(items: &str) -> Vec<String> {
    let (grammar, errors) = resolve(items);
    assert_eq!(errors, [""; 0]);
    let output = grammar.unwrap().module.items.to_string();
    let messages = output.split("message = \"").skip(1);
    messages.map(|rest| rest.split('"').next().unwrap().to_owned()).collect()
}

const EXPR: &str = "#[ast(meta(ty: Option<u8>))] enum Expr { Neg(Expr), Lit(Lit) }";

#[test]
fn a_member_without_the_metadata_is_named() {
    let expected = "`Expr` has no methods for the metadata `ty`, because `meta(..)` on a choice \
        does not reach its member `Lit`; write `#[ast(meta(ty: Option<u8>))]` on `Lit` too";
    for member in ["struct Lit;", "#[ast(node)] enum Lit { Int(i64), Nil }"] {
        assert_eq!(explanations(&format!("{EXPR} {member}")), [expected]);
    }
}

#[test]
fn the_member_of_a_member_is_named() {
    let lit = "#[ast(meta(ty: Option<u8>))] enum Lit { Nil, Int(Int) } struct Int(i64);";
    let found = explanations(&format!("{EXPR} {lit}"));
    assert_eq!(found.len(), 2);
    assert!(found.iter().all(|message| message.ends_with("on `Int` too")), "{found:?}");
}

#[test]
fn following_the_advice_gives_the_choice_its_methods() {
    let items = format!("{EXPR} #[ast(meta(ty: Option<u8>))] struct Lit;");
    assert_eq!(explanations(&items), [""; 0]);
    assert_eq!(resolve(&items).0.unwrap().accessors[0][0].name, "ty");
}
