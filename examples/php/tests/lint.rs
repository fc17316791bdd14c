use std::fs;

use super::{run, run_in_folder};
use crate::common::testing::output;
use crate::php;

const UNREACHABLE: &str = "this never runs, since the code before it always returns";
const IDENTICAL: &str = "the branches are the same whether this holds or not";
const REPEATED: &str = "this never holds, since an earlier branch has the same condition";
const ASSIGNS: &str = "this condition assigns a constant; write `==` to compare";
const UNUSED: &str = "the result of this comparison is not used; write `=` to assign";
const NO_THIS: &str = "a function has no `$this`; pass the object as an argument";

/// The first line of each finding.
fn findings(flags: &[&str], files: &[(&str, &str)]) -> Vec<String> {
    let report = run_in_folder(&[flags, &["--lint"]].concat(), files).err().unwrap_or_default();
    report.lines().filter(|line| !line.starts_with(' ')).map(String::from).collect()
}

/// Each script has the finding wherever it has a `@`, and no other.
#[track_caller]
fn assert_marked(message: &str, scripts: &[&str]) {
    for script in scripts {
        let marks = script.match_indices('@').enumerate();
        let columns = marks.map(|(earlier, (offset, _))| offset - earlier + 1);
        let expected: Vec<_> = columns.map(|at| format!("a:2:{at}: error: {message}")).collect();
        assert_eq!(findings(&[], &[("a", &script.replace('@', ""))]), expected, "{script}");
    }
}

#[test]
fn code_after_a_return_is_found_in_every_kind_of_block() {
    let scripts = [
        "return; /* why */ @a(); b();",
        "namespace N { return; function f() {} @a(); }",
        "function f() { return; @function g() {} }",
        "class C { function m() { return; @a(); } }",
        "while ($a) { return; @a(); } b();",
        "if ($a) { return; @a(); } else { return; @b(); } @c();",
        "if ($a) return 1; elseif ($b) return 2; else return 3; @a();",
        "if ($a) return 1; elseif ($b) return 2; a();",
        "return; function f() {} class C {} // the end",
    ];
    assert_marked(UNREACHABLE, &scripts);
}

#[test]
fn branches_are_compared_without_their_positions() {
    let scripts = [
        "if (@$a) { f(1); g(); } else { f( (1) ); g(); }",
        "if ($a) f(); elseif (@$b) g(); else g();",
        "if ($a) f(1); else f(2);",
        "if ($a) f(); else { f(); g(); }",
        "if ($a) {}",
    ];
    assert_marked(IDENTICAL, &scripts);
}

#[test]
fn a_condition_is_repeated_only_if_nothing_can_have_changed_it() {
    let scripts = [
        "if ($a > 1) f(); elseif ($b) g(); elseif (@$a>1) h(); else if (@$b) i();",
        "if ($a) { if ($b) f(); elseif (@$b) g(); } elseif ($b) h();",
        "if ($a) f(); else { g(); if ($a) h(); elseif (@$a) i(); }",
        "if ($a > 1) f(); elseif ($a >= 1) g();",
        "if (next_row()) f(); elseif (next_row()) g();",
        "if ($a) f(); elseif (!($a = $b)) g(); elseif ($a) h();",
    ];
    assert_marked(REPEATED, &scripts);
}

#[test]
fn an_assignment_and_a_comparison_are_told_apart_by_their_place() {
    let assignments = [
        "if (@$a = 1) $b = 2; while (!@$a->b = null) f();",
        "while ($row = next_row()) f(); if (f($a = 1)) g(!$a = 1);",
    ];
    assert_marked(ASSIGNS, &assignments);
    assert_marked(UNUSED, &["@$a == 1; @$a === f($b == 2);", "$a = $b == 1; $a == 1 && f();"]);
}

#[test]
fn this_belongs_to_the_innermost_function_or_method() {
    let scripts = [
        "function f() { echo @$this->a, $that; } echo $this;",
        "class C { function m() { function f() { g(@$this); } g($this); } }",
        "function f() { class C { function m() { g($this); } } g(@$this); }",
    ];
    assert_marked(NO_THIS, &scripts);
}

#[test]
fn a_function_is_redeclared_only_in_its_namespace_and_without_a_condition() {
    let scripts = [
        "function F() {} @function f($a) {}",
        "namespace A; function f() {} namespace B; function f() {} namespace a; @function f() {}",
        "if ($a) { function f() {} } else { function f($b) {} }",
    ];
    assert_marked("the function `f` is already declared", &scripts);
}

#[test]
fn findings_of_all_rules_are_sorted_and_show_their_lines() {
    let expected = format!(
        "a.php:2:1: error: {UNUSED}
    $a == 1;
    ^^^^^^^
a.php:4:1: error: {UNREACHABLE}
    if ($a = 2) f();
    ^^^^^^^^^^^^^^^^
a.php:4:5: error: {ASSIGNS}
    if ($a = 2) f();
        ^^^^^^"
    );
    let files = [("a.php", "$a == 1;\nreturn;\nif ($a = 2) f();")];
    assert_eq!(run_in_folder(&["--lint"], &files), Err(expected));
}

#[test]
fn a_finding_names_the_included_file_and_comes_once() {
    let files = [
        ("a", "include 'lib/b'; include 'lib/./c';\nfunction f() {}"),
        ("lib/b", "include 'c';\n\nfunction f() { echo \"$this\"; }"),
        ("lib/c", "$a == 1;"),
    ];
    let expected = [
        "a:3:1: error: the function `f` is already declared".to_owned(),
        format!("lib/b:4:22: error: {NO_THIS}"),
        format!("lib/c:2:1: error: {UNUSED}"),
    ];
    assert_eq!(findings(&["--expand-includes"], &files), expected);
    assert_eq!(findings(&[], &files), [""; 0]);
}

#[test]
fn a_long_chain_is_checked_to_its_end() {
    let chain: String = (1..10_000).map(|n| format!(" elseif ($a == {n}) return {n};")).collect();
    let script =
        format!("if ($a == 0) return 0;{chain} elseif (\n$a == 0) return; else return 1;\nf();");
    let expected = [format!("a:3:1: error: {REPEATED}"), format!("a:4:1: error: {UNREACHABLE}")];
    assert_eq!(findings(&[], &[("a", &script)]), expected);
}

#[test]
fn the_samples_have_no_findings() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/php/samples");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> = paths.filter(|path| path.is_file()).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let arguments = ["--expand-includes", "--lint", script.to_str().unwrap()];
        assert_eq!(output(php, &arguments), Ok(String::new()));
    }
}

#[test]
fn a_pass_whose_result_would_be_lost_is_refused() {
    assert_eq!(
        run(&["--lint", "--comment-branches"], "").unwrap_err(),
        "error: the argument '--lint' cannot be used with '--comment-branches'"
    );
}
