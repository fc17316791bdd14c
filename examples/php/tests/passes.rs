use super::{flat, run};
use crate::common::testing::output;
use crate::php;

#[test]
fn tokens_have_their_line_and_kind() {
    assert_eq!(
        run(&["--tokens"], "$a = 'x'; # y").unwrap(),
        r##"[001] Open "<?php"
[002] Variable "$a"
[002] Symbol "="
[002] SingleQuoted "'x'"
[002] Symbol ";"
[002] Comment "# y""##
    );
}

#[test]
fn the_dump_has_line_numbers() {
    assert_eq!(
        run(&["--dump"], "namespace N;\n$a =\n1;").unwrap(),
        r#"[001] Script
[002]   statements[0]: Namespace
          name: Some("N")
[003]     body[0]: Eval
[003]       expr: Assign
[003]         target: Var
                name: "a"
[004]         value: Int(1)"#
    );
}

#[test]
fn statements_are_counted_at_every_depth_and_comments_are_not() {
    let code = "// no\n class C { function m() { if (1) f(); else { return; } } } echo 1, 2;";
    assert_eq!(run(&["--count"], code).unwrap(), "5");
    assert_eq!(run(&["--count"], "").unwrap(), "0");
}

#[test]
fn calls_are_renamed_and_nothing_else() {
    let code = r"function old() {} OLD(\old(), old, 'old', $a->old(), new old, older());";
    assert_eq!(
        flat(run(&["--rename-calls", "Old=fresh"], code)),
        r#"function old() { } fresh(\fresh(), old, "old", $a->old(), new old(), older());"#
    );
}

#[test]
fn a_call_is_renamed_by_the_function_that_it_reaches() {
    let code = r"namespace A; function f() {} f(); \f(); namespace B; f(); \A\f(); A\f();";
    assert_eq!(
        flat(run(&["--rename-calls", "f=global_f", "--rename-calls", r"A\f=local_f"], code)),
        r"namespace A { function f() { } local_f(); \global_f(); } ".to_owned()
            + r"namespace B { global_f(); \A\local_f(); A\f(); }"
    );
}

#[test]
fn a_new_name_has_to_be_a_name() {
    for renaming in ["f", "f=", "=g", "f=g();h", "f=echo", "f=print", r"f=A\g", "f= g"] {
        assert!(run(&["--rename-calls", renaming], "").unwrap_err().contains("write two function"));
    }
}

#[test]
fn a_function_that_calls_dbx_is_marked_with_its_calls() {
    let code = "a(); function a() { return 1 + DBX_query(); } function b() { a(); } dbx_close();";
    assert_eq!(
        flat(run(&["--mark-database-functions"], code)),
        "a_DB(); function a_DB() { return 1 + DBX_query(); } function b() { a_DB(); } dbx_close();"
    );
}

#[test]
fn a_call_marks_only_the_innermost_function() {
    let marked = |code| flat(run(&["--mark-database-functions"], code));
    assert_eq!(
        marked(
            "function a() { dbx_x(); function b() {} } function c() { function d() { dbx_x(); } }"
        ),
        "function a_DB() { dbx_x(); function b() { } } function c() { function d_DB() { dbx_x(); } }"
    );
    let in_method = "function a() { class C { public function m() { dbx_x(); } } }";
    assert_eq!(marked(in_method), in_method);
}

#[test]
fn marking_refuses_to_confuse_two_functions() {
    for other in ["function A_db() {}", "if (1) { function a() {} }"] {
        assert_eq!(
            run(&["--mark-database-functions"], &format!("function a() {{ dbx_x(); }} {other}")),
            Err("a.php:2:1: error: another function is called `a` or `a_DB`; rename it".into())
        );
    }
}

#[test]
fn branches_are_numbered_as_they_are_read() {
    assert_eq!(
        run(&["--comment-branches"], "if (1) { if (2) {} } elseif (3) f(); else g();").unwrap(),
        "if (1) {
    // Branch 1: the condition holds
    if (2) {
        // Branch 2: the condition holds
    }
} elseif (3) {
    // Branch 3: the condition holds
    f();
} else {
    // Branch 4: the condition fails
    g();
}"
    );
}

#[test]
fn the_passes_combine_on_the_sample() {
    let text = output(php, &["--expand-includes", "--mark-database-functions"]).unwrap();
    assert!(text.contains("function trace(") && text.contains("+ price_DB($item) *"));
}
