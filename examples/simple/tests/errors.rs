use super::{checked, errors};

#[test]
fn every_fault_is_reported_once_at_its_place() {
    let text = "int g = true; bool g;
void f(int a, int a) { return 1; }
int f() { if (true) return; }
int main() {
{ int x; } x = 1 + true;
for (int i; i; ) continue; print(i);
switch (false) { case 1: int y; continue; case 1: y = 2; }
bool b = !1 || -h() == main(2);
print(v() == 1); break; return 0;
} void v() {}";
    let expected = [
        "1:9 expected `int`, found `bool`",
        "1:20 `g` is already declared in this scope",
        "2:19 `a` is already declared in this scope",
        "2:31 a `void` function returns no value",
        "3:1 there is already a function `f`",
        "3:1 this function needs a `return` at its end",
        "3:21 this has to return a value of `int`",
        "4:1 this has to be `void main()`",
        "5:12 `x` is not declared",
        "5:20 expected `int`, found `bool`",
        "6:13 expected `bool`, found `int`",
        "6:34 `i` is not declared",
        "7:9 expected `int`, found `bool`",
        "7:33 this is in no loop",
        "7:43 this label is already in use",
        "7:51 `y` is not declared",
        "8:11 expected `bool`, found `int`",
        "8:17 there is no function `h`",
        "8:24 `main` takes 0 arguments, not 1",
        "9:7 this call gives no value",
        "9:18 this is in no loop or `switch`",
    ];
    assert_eq!(errors(text), expected);
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let text = format!("void main() {{ {} }}", "x;".repeat(1000));
    assert_eq!(errors(&text).len(), 50);
    assert!(checked(&text).unwrap_err().ends_with("and 950 more"));
}

#[test]
fn a_syntax_error_says_what_was_expected() {
    for (body, expected) in [
        ("if (true) int x;", "2:11 expected a statement, found `int`"),
        ("print(1 +);", "2:10 expected an expression, found `)`"),
        ("print(--x);", "2:7 expected an expression, found `--`"),
        ("print(010);", "2:8 expected `)` or an operator, found `10`"),
        ("x = 1 }", "2:7 expected `;` or an operator, found `}`"),
    ] {
        assert_eq!(errors(&format!("void main() {{\n{body} }}")), [expected]);
    }
}

#[test]
fn a_program_that_cannot_go_on_gets_an_error() {
    for (text, expected) in [
        ("void main() { print(1 % 0); }", "1:21 division by zero"),
        (
            "void main() { int n = 2; for (;;) n = n * n; }",
            "1:39 4294967296 * 4294967296 does not fit in 64 bits",
        ),
        ("void main() { for (;;); }", "1:23 still running after 10000000 steps"),
        ("void main() { main(); }", "1:15 the calls are nested too deeply"),
        ("int x;", "1:1 there is no function `main` to run"),
    ] {
        assert_eq!(errors(text), [expected]);
    }
}
