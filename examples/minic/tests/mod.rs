mod plumbing;

use crate::common::Source;
use crate::common::testing::{Folder, output};
use crate::grammar::*;
use crate::{evaluate, minic, parser, sample, variables};

fn parse(text: &str) -> Program {
    parser::parse(&Source::new("test", text)).unwrap()
}

fn run(content: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = Folder::new();
    output(minic, &[&folder.file("a", content)]).map_err(|error| folder.hidden_in(&error))
}

#[test]
fn the_constructors_build_what_the_parser_reads() {
    assert!(sample::sample().content_eq(&parse("x = 3+4; y = x-(1+2);")));
    assert!(!sample::sample().content_eq(&parse("x = 3+4; y = x-1+2;")));
}

#[test]
fn the_sample_gives_seven_and_four() {
    assert_eq!(output(minic, &[]).unwrap(), "x = 7\ny = 4\n");
    for way in ["fold", "search"] {
        assert_eq!(output(minic, &["--variables", way]).unwrap(), "x reads {}\ny reads {x}\n");
    }
}

#[test]
fn operators_group_to_the_left_and_assignments_run_in_order() {
    assert_eq!(run("a = 10-3-2; a = a+a; b = 0-a;").unwrap(), "a = 10\nb = -10\n");
    assert_eq!(run("").unwrap(), "");
}

#[test]
fn both_ways_find_each_variable_once() {
    let program = parse("z = b + (a - (b + 1)) - c;");
    let exp = &program.statements[0].value;
    assert_eq!(variables::by_fold(exp), ["a", "b", "c"].into());
    assert_eq!(variables::by_search(exp), ["a", "b", "c"].into());
}

#[test]
fn a_fault_in_evaluation_is_located() {
    assert_eq!(
        run("a = 1;\nb = a + cost;").unwrap_err(),
        "a:2:9: error: `cost` has no value; assign to it first\n    b = a + cost;\n            ^^^^"
    );
    let overflow = run("a = 9223372036854775807 + 1;").unwrap_err();
    assert!(overflow.starts_with("a:1:5: error: the result does not fit in 64 bits"));
    let too_long = run("a = 9223372036854775808;").unwrap_err();
    assert!(too_long.starts_with("a:1:5: error: this does not fit in 64 bits"));
}

#[test]
fn a_long_sum_needs_no_deep_stack() {
    let program = parse(&format!("a = 1; b = a{};", "+a".repeat(99_999)));
    assert_eq!(evaluate::evaluate(&program).unwrap()["b"], 100_000);
    assert_eq!(variables::by_fold(&program.statements[1].value), ["a"].into());
}
