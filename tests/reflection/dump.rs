//! A tree as text.

use crate::language::*;

#[test]
fn the_indented_form_names_fields() {
    let expected = r#"Script
  body[0]: Let
    name: Var
      name: "x"
    value: Call
      callee: Var
        name: "f"
      args[0]: Num(1)
      args[1]: Var
        name: "y"
  body[1]: Block
    [0]: Break
  body[2]: Return
    BinOp
      left: Var
        name: "x"
      op: Add
      right: Num(2)"#;
    assert_eq!(sample().dump().to_string(), expected);
}

#[test]
fn every_container_shows_in_every_form() {
    let check = |tree: Expr, indented: &str, compact: &str, sexp: &str| {
        assert_eq!(tree.dump().to_string(), indented);
        assert_eq!(tree.dump().compact().to_string(), compact);
        assert_eq!(tree.dump().sexp().to_string(), sexp);
    };
    check(
        Array::new(vec![None, Some(num(-1))]).into(),
        "Array\n  items[0]: None\n  items[1]: Num(-1)",
        "Array([None, Num(-1)])",
        "(Array (None (Num -1)))",
    );
    check(Array::new(vec![]).into(), "Array\n  items: []", "Array([])", "(Array ())");
    check(record([]), "Record\n  fields: {}", "Record({})", "(Record ())");
    check(
        record([("a b", num(1))]),
        "Record\n  fields[a b]: Num(1)",
        "Record({a b: Num(1)})",
        "(Record ((\"a b\" (Num 1))))",
    );
    check(
        Switch::new(vec![(7, num(1))]).into(),
        "Switch\n  arms[0].0: 7\n  arms[0].1: Num(1)",
        "Switch([(7, Num(1))])",
        "(Switch ((7 (Num 1))))",
    );
    assert_eq!(Block::new(vec![]).dump().to_string(), "Block([])");
    assert_eq!(Return::new(None).dump().to_string(), "Return(None)");
    assert_eq!(Break::new().dump().sexp().to_string(), "(Break)");
}

#[test]
fn a_container_can_be_the_root() {
    assert_eq!([num(1), num(2)].dump().to_string(), "[0]: Num(1)\n[1]: Num(2)");
    assert_eq!(Vec::<Expr>::new().dump().to_string(), "[]");
    assert_eq!(None::<Expr>.dump().to_string(), "None");
    assert_eq!(Some(num(1)).dump().compact().to_string(), "Num(1)");
}

#[test]
fn a_depth_limit_hides_only_children() {
    let tree = add(chain(num(1), 2), num(2));
    assert_eq!(tree.dump().max_depth(0).to_string(), "BinOp ..");
    assert_eq!(
        tree.dump().max_depth(1).to_string(),
        "BinOp\n  left: Neg ..\n  op: Add\n  right: Num(2)"
    );
    assert_eq!(tree.dump().max_depth(1).compact().to_string(), "BinOp(Neg(..), Add, Num(2))");
    assert_eq!(tree.dump().sexp().max_depth(1).to_string(), "(BinOp (Neg ..) Add (Num 2))");
}

#[test]
fn metadata_shows_on_request() {
    let tree = add(num(1).with_line(3), num(2).with_line(1000)).with_line(3);
    let dump = tree.dump().prefix(|node| format!("[{:03}]", node.line()));
    assert_eq!(
        dump.to_string(),
        "[003]  BinOp\n[003]    left: Num(1)\n         op: Add\n[1000]   right: Num(2)"
    );
    assert_eq!(dump.compact().to_string(), "[003] BinOp([003] Num(1), Add, [1000] Num(2))");
    assert_eq!(num(1).with_line(3).dump().with_meta().to_string(), "Num\n  0: 1\n  line: 3");
}

#[test]
fn indentation_stops_growing() {
    let text = chain(num(1), 34).dump().to_string();
    let last: Vec<_> = text.lines().skip(32).map(|line| &line[64..]).collect();
    assert_eq!(last, ["Neg", "<33> Neg", "<34> Num(1)"]);
}

#[test]
fn hostile_text_stays_on_its_line() {
    for (tree, (text, shown)) in hostile().iter().zip(HOSTILE) {
        assert_eq!(
            tree.dump().to_string(),
            format!("Record\n  fields[{shown}]: Verbatim({shown})")
        );
        assert_eq!(
            tree.dump().sexp().to_string(),
            format!("(Record (({shown:?} (Verbatim {shown:?}))))")
        );
        assert_eq!(Str::new(*text).dump().to_string(), format!("Str({text:?})"));
        assert_eq!(Str::new(*text).dump().sexp().to_string(), format!("(Str {text:?})"));
        assert_eq!(num(1).dump().prefix(|_| text).to_string(), format!("{shown} Num(1)"));
    }
}
