use ast_core::ast_match;

use crate::common::Source;
use crate::common::testing::output;
use crate::language::*;
use crate::pass::RemoveConcatNull;
use crate::remove_concat_null;

fn after(mut pass: impl Transform, expr: &str) -> String {
    let script = parse(&Source::new("test", &format!("<?php {expr};"))).unwrap();
    script.transform(&mut pass).statements[0].as_eval().unwrap().expr.to_string()
}

#[test]
fn empty_strings_go_from_either_side() {
    assert_eq!(after(RemoveConcatNull, r#"$a = "foo $b""#), r#"$a = "foo " . $b"#);
    assert_eq!(after(RemoveConcatNull, r#"f("$a$b", '' . '')"#), r#"f($a . $b, "")"#);
    assert_eq!(after(RemoveConcatNull, r#"(($a + 1) . "") * 2"#), "($a + 1) * 2");
}

#[test]
fn other_operators_and_strings_stay() {
    for expr in [r#"$a == """#, r#""" + $a"#, r#"$a . " ""#] {
        assert_eq!(after(RemoveConcatNull, expr), expr);
    }
}

#[test]
fn a_conversion_to_string_goes_too() {
    assert_eq!(after(RemoveConcatNull, r#"5 . """#), "5");
}

#[test]
fn a_pre_hook_sees_its_own_result_only_if_it_asks() {
    struct Early {
        looks_again: bool,
    }
    impl Transform for Early {
        fn pre_bin_op(&mut self, node: Box<BinOp>) -> Expr {
            ast_match!(match node {
                BinOp { left: Str(""), op: Op::Concat, right: kept }
                | BinOp { left: kept, op: Op::Concat, right: Str("") } => {
                    if self.looks_again { kept.pre_transform(self) } else { kept }
                }
                other => other.into(),
            })
        }
    }
    let expr = r#"("" . $a) . """#;
    assert_eq!(after(RemoveConcatNull, expr), "$a");
    assert_eq!(after(Early { looks_again: false }, expr), r#""" . $a"#);
    assert_eq!(after(Early { looks_again: true }, expr), "$a");
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let chain = format!("\"{}\"", "$a".repeat(50_000));
    assert_eq!(after(RemoveConcatNull, &chain), vec!["$a"; 50_000].join(" . "));
}

#[test]
fn the_sample_loses_its_empty_strings() {
    let before = output(remove_concat_null, &["--before"]).unwrap();
    assert!(before.contains("\n$a = \"foo \" . $b . \"\";\n"));
    assert!(output(remove_concat_null, &[]).unwrap().contains("\n$a = \"foo \" . $b;\n"));
}
