use ast_core::ast_match;
use ast_core::print::Style;

use crate::common::Source;
use crate::common::testing::{Folder, output};
use crate::language::*;
use crate::pass::RemoveConcatNull;
use crate::remove_concat_null;

fn after(mut pass: impl Transform, expr: &str) -> String {
    let script = parse(&Source::new("test", &format!("<?php {expr};"))).unwrap();
    Php::default().print(&script.transform(&mut pass).statements[0].as_eval().unwrap().expr)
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

#[test]
fn the_layout_is_kept_however_the_file_was_saved() {
    let before = "<?php\n/* é */\nif ($a)\n\tf( '' . $a /* a */, \"x$b\" ); # 'last'\necho 'two\nlines' . \"\";";
    let after =
        "<?php\n/* é */\nif ($a)\n\tf( $a /* a */, \"x\" . $b ); # 'last'\necho 'two\nlines';";
    let folder = Folder::new();
    for (mark, ending) in [("", "\n"), ("\u{feff}", "\r\n")] {
        let [before, after] =
            [before, after].map(|text| mark.to_owned() + &text.replace('\n', ending));
        let path = folder.file("a.php", &before);
        assert_eq!(output(remove_concat_null, &["--keep-layout", &path]), Ok(after));
        assert_eq!(output(remove_concat_null, &["--keep-layout", "--before", &path]), Ok(before));
    }
}

#[test]
fn a_diff_has_only_the_changed_lines() {
    let folder = Folder::new();
    let path = folder.file("a.php", "<?php\nf( $a.'' ); // one\nECHO 'two';\n");
    assert_eq!(
        folder.hidden_in(&output(remove_concat_null, &["--diff", &path]).unwrap()),
        "--- a.php\n+++ a.php\n@@ -1,3 +1,3 @@\n <?php\n-f( $a.'' ); // one\n+f( $a ); // one\n ECHO 'two';\n"
    );
    assert_eq!(output(remove_concat_null, &["--diff", "--before", &path]).unwrap(), "");
}
