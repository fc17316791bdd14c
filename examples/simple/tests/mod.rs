mod errors;
mod meaning;
mod passes;
mod printing;
mod random;

use crate::Pass::{Inline, Tidy};
use crate::check::check;
use crate::common::testing::output;
use crate::common::{MAX_NESTING, Source};
use crate::grammar::*;
use crate::interpreter::run;
use crate::printer::print;
use crate::{apply, compile, parser, tail_calls};

fn checked(text: &str) -> Result<Program, String> {
    let source = Source::new("test", text);
    let mut program = parser::parse(&source).map_err(|fault| source.report([fault]).to_string())?;
    check(&mut program).map_err(|faults| source.report(faults).to_string())?;
    Ok(program)
}

fn parse(text: &str) -> Program {
    checked(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each error of checking, or else of running, as `line:column message`.
fn errors(text: &str) -> Vec<String> {
    let report = match checked(text) {
        Ok(program) => Source::new("test", text).report(run(&program).result.err()).to_string(),
        Err(report) => report,
    };
    let heads = report.lines().filter_map(|line| line.strip_prefix("test:"));
    heads.map(|head| head.replace(": error:", "")).collect()
}

#[test]
fn the_interpreter_follows_c() {
    let program = parse(
        "int x = 1;
        int factorial(int n) { if (n < 2) return 1; else return n * factorial(n - 1); }
        void main() {
            { bool x = x == 1; print(x); }
            print(x + (x = 5) + x);
            print(false && 1 / 0 == 0 || -7 / 2 == -3);
            for (int i = 0; i < 4; i = i + 1)
                switch (i) { case 0: continue; default: print(9); case 2: print(i); break; case 3: }
            do { x = x - 1; if (x == 4) continue; print(x); } while (x > 3);
            if (true) if (false) print(0); else print(factorial(5));
        }",
    );
    assert_eq!(squeezed(&run(&program).output), "true 11 true 9 1 2 3 120");
}

#[test]
fn nesting_has_a_limit_and_depth_has_none() {
    for open in ["(", "{", "!", "- ", "f(", "x = ", "if (c) ", "do ", "switch (x) case 1: "] {
        let text = format!("void main() {{ {}", open.repeat(MAX_NESTING * 100));
        assert!(errors(&text)[0].contains("nested more than"), "{open}");
    }
    let (sum, all) = (" + 1".repeat(10_000), " && true".repeat(10_000));
    let deep = parse(&format!("void main() {{ print(0{sum}); print(true{all}); }}"));
    assert!(print(&deep).contains(&sum));
    for program in [deep.clone(), apply(&[Inline, Tidy], deep)] {
        assert_eq!(run(&program).output, "10000\ntrue\n");
    }
}

#[test]
fn the_sample_runs_with_and_without_the_passes() {
    let printed = output(compile, &["--run"]).unwrap();
    assert_eq!(printed, "21\n14\n");
    assert_eq!(output(compile, &["--run", "--source"]), Ok(printed));
    assert!(output(compile, &["--dump"]).unwrap().contains("again"));
    assert!(output(compile, &["--neighbours"]).unwrap().starts_with("[004] Eval"));
}

#[test]
fn a_tail_call_is_the_last_thing_that_its_function_does() {
    let program = parse(
        "bool no() { return !no(); }
        bool yes(bool b) { while (no()) return no() || yes(no()); return true; }
        void branches() { no(); if (no()) { no(); yes(true); } else branches(); }
        void main() { if (true) no(); while (true) no(); }",
    );
    assert_eq!(tail_calls::list(&program), "[002] yes\n[003] yes\n[003] branches\n");
}
