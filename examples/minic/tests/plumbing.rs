//! Tests of `common`, which are here so that they run once.

use super::run;
use crate::common::testing::output;
use crate::common::{MAX_FILE_BYTES, MAX_NESTING, Source, Tokens};
use crate::minic;
use crate::parser::Lexeme;

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    assert_eq!(run("\u{feff}a = 1;\r\nb = a;\r\n").unwrap(), "a = 1\nb = 1\n");
    assert_eq!(run("\u{feff}a = 1;\r\nb = ;\r\n"), run("a = 1;\nb = ;\n"));
    assert_eq!(run("\u{feff}a = ;"), run("a = ;"));
}

#[test]
fn a_syntax_error_says_what_could_stand_there() {
    assert_eq!(
        run("a = 1;\n\tb = (2;").unwrap_err(),
        "a:2:8: error: expected `)`, `+` or `-`, found `;`\n     b = (2;\n           ^"
    );
    assert_eq!(
        run("a = 1 +\n\n").unwrap_err().lines().next().unwrap(),
        "a:1:8: error: expected `(`, a name or a number, found the end of the file"
    );
}

#[test]
fn an_error_shows_part_of_a_long_line_and_no_control_character() {
    let error = run(format!("a = {0}\x1b{0};", "1+".repeat(5000))).unwrap_err();
    let lines: Vec<_> = error.lines().collect();
    assert_eq!(lines[0], "a:1:10005: error: unexpected `\\u{1b}`");
    assert_eq!(lines[1].len(), 124);
    assert_eq!(lines[2], format!("{}^", " ".repeat(64)));
    assert!(!error.contains('\x1b'));
}

#[test]
fn a_file_that_cannot_be_read_is_explained() {
    assert!(run(b"a = 1;\nb\xe9").unwrap_err().starts_with("a:2:2: error: this is not UTF-8"));
    let missing = output(minic, &["no such file"]).unwrap_err();
    assert!(missing.starts_with("no such file: error: cannot read the file: "));
    assert_eq!(run(" ".repeat(MAX_FILE_BYTES)).unwrap(), "");
    assert_eq!(
        run(" ".repeat(MAX_FILE_BYTES + 1)).unwrap_err(),
        "a: error: cannot read the file: it is larger than the limit of 4 MiB"
    );
}

#[test]
fn nesting_is_read_up_to_the_limit() {
    let nested = |depth| run(format!("a = {}1{};", "(".repeat(depth), ")".repeat(depth)));
    assert_eq!(nested(MAX_NESTING).unwrap(), "a = 1\n");
    for depth in [MAX_NESTING + 1, 100_000] {
        let error = nested(depth).unwrap_err();
        assert!(error.starts_with("a:1:106: error: this is nested more than 100 deep"));
    }
}

#[test]
fn an_error_under_many_levels_of_precedence_does_not_hang() {
    peg::parser! {
        grammar two_levels<'s>() for Tokens<'s, Lexeme> {
            pub rule exp() = precedence! {
                (@) "+" @ {}
                --
                (@) "-" @ {}
                --
                "1" {}
                "(" exp() ")" {}
            }
        }
    }
    let source = Source::new("test", &format!("{};", "1+1-(".repeat(60)));
    let fault = Tokens::lex(&source).unwrap().parse(two_levels::exp).unwrap_err();
    assert_eq!(fault.message, "expected `(` or `1`, found `;`");
}

#[test]
fn the_tree_is_shown_in_one_form_at_a_time() {
    assert!(output(minic, &["--dump"]).unwrap().starts_with("Program\n  statements[0]: Assign\n"));
    assert!(output(minic, &["--dot"]).unwrap().starts_with("digraph"));
    assert!(output(minic, &["--html"]).unwrap().to_lowercase().starts_with("<!doctype html>"));
    assert!(output(minic, &["--dot", "--html"]).unwrap_err().contains("cannot be used with"));
}
