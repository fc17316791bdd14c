//! What each pass writes.

use super::{apply, parse, squeezed};
use crate::Pass::{self, Inline, None as Lower, Tidy};
use crate::interpreter::run;
use crate::neighbours;
use crate::printer::print;

/// Asserts what lowering and `pass` make of a function's body, which can use `items`.
#[track_caller]
fn rewrites(pass: Pass, items: &str, body: &str, expected: &str) {
    let head = "void test(int x, int y, bool c) {";
    let text = print(&apply(&[pass], parse(&format!("{items} {head} {body} }}"))));
    assert_eq!(squeezed(text.split_once(head).unwrap().1), squeezed(&format!("{expected} }}")));
}

#[test]
fn temporaries_go_before_their_use_with_braces_where_needed() {
    rewrites(Lower, "", "x = x * 2 + y;", "int t1 = x * 2; x = t1 + y;");
    rewrites(Lower, "", "if (c) print(-x < y);", "if (c) { int t1 = -x; print(t1 < y); }");
    rewrites(Lower, "", "print(x + (x = y));", "int t1 = x; x = y; int t2 = x; print(t1 + t2);");
    rewrites(
        Lower,
        "int t1; int f(int n) { return n; }",
        "x = f(t1); x = t1 + f(y);",
        "x = f(t1); int t2 = t1; int t3 = f(y); x = t2 + t3;",
    );
}

#[test]
fn the_right_of_a_short_circuit_is_lowered_inside_a_branch() {
    rewrites(
        Lower,
        "",
        "c = y == 0 || x / y > 1;",
        "bool t1 = y == 0; if (!t1) { int t2 = x / y; t1 = t2 > 1; } c = t1;",
    );
}

#[test]
fn a_loops_test_is_lowered_inside_the_loop() {
    rewrites(
        Lower,
        "",
        "while (x < y) x = x + 1;",
        "while (true) { bool t1 = x < y; if (!t1) break; x = x + 1; }",
    );
    rewrites(
        Lower,
        "",
        "for (int i; c; i = i + 1) continue;",
        "{ int i; bool again1; while (true) {
            if (again1) i = i + 1; again1 = true; if (!c) break; continue;
        } }",
    );
}

#[test]
fn each_inlined_copy_has_its_own_names() {
    rewrites(
        Inline,
        "int twice(int x) { return x + x; }",
        "x = twice(x); print(twice(y));",
        "int twice2; { int x1 = x; twice2 = x1 + x1; } x = twice2;
         int twice4; { int x3 = y; twice4 = x3 + x3; } print(twice4);",
    );
    rewrites(
        Inline,
        "int g; void f(bool c) { if (c) return; g = 1; }",
        "int g; if (c) f(g > 0);",
        "int g1; if (c) {
            bool t1 = g1 > 0; { bool c2 = t1; while (true) { if (c2) break; g = 1; break; } }
        }",
    );
}

#[test]
fn some_functions_are_not_inlined() {
    rewrites(Inline, &format!("void f() {{ {} }}", "print(1);".repeat(25)), "f();", "f();");
    rewrites(Inline, "void f() { while (true) return; }", "f();", "f();");
    rewrites(Inline, "void f() { f(); }", "f();", "{ f(); }");
}

#[test]
fn statements_are_deleted_replaced_and_inserted() {
    rewrites(Tidy, "", "x; if (false) x = 1; y = 1; return; y = 2;", "y = 1; return;");
    rewrites(Tidy, "", "if (true) { x = 1; y = 2; } { int x; }", "x = 1; y = 2; { int x; }");
    rewrites(Tidy, "", "if (c) x; else y;", "if (c) { }");
    rewrites(
        Tidy,
        "",
        "if (c) { if (c) x = 1; } else { y = 1; }",
        "if (c) { if (c) x = 1; } else y = 1;",
    );
    rewrites(Pass::Trace, "", "int z; if (c) x = 1;", "int z; trace z; if (c) { x = 1; trace x; }");
    let traced = apply(&[Pass::Trace], parse("void main() { bool b; b = !b; }"));
    assert_eq!(run(&traced).output, "b = false\nb = true\n");
}

#[test]
fn neighbours_stay_within_one_chain() {
    let program = parse(
        "void f(int n) {
            for (;;)
                if (true) break;
                else continue;
            n = 1;
            return;
        }",
    );
    let lines: Vec<_> = neighbours::list(&program).lines().map(squeezed).collect();
    let expected = [
        "[002] For previous: none next: [005] Eval",
        "[003] If previous: none next: none",
        "[003] Break previous: none next: none",
        "[004] Continue previous: none next: none",
        "[005] Eval previous: [002] For next: [006] Return",
        "[006] Return previous: [005] Eval next: none",
    ];
    assert_eq!(lines, expected);
}
