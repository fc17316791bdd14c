use ast_core::print::Style;

use super::{flat, run};
use crate::common::{MAX_NESTING, Source};
use crate::language::lexer::OUTSIDE;
use crate::language::*;

fn read(text: &str) -> Result<Script, String> {
    parse(&Source::new("test", text)).map_err(|fault| fault.message)
}

fn tree(expr: &str) -> String {
    let script = read(&format!("<?php {expr};")).unwrap();
    script.statements[0].as_eval().unwrap().expr.dump().compact().to_string()
}

#[test]
fn operators_bind_as_in_php_8() {
    for (bare, explicit) in [
        ("1 . 2 + 3 * 4", "1 . (2 + (3 * 4))"),
        ("1 - 2 - 3", "(1 - 2) - 3"),
        ("1 || 2 && 3 == 4 < 5 . 6", "1 || (2 && (3 == (4 < (5 . 6))))"),
        ("!1 * -2", "(!1) * (-2)"),
        ("$a = $b = 1 || 2", "$a = ($b = (1 || 2))"),
        ("1 && !$a->b = 2 + 3", "1 && (!($a->b = (2 + 3)))"),
    ] {
        assert_eq!(tree(bare), tree(explicit));
    }
}

#[test]
fn only_needed_parentheses_are_printed() {
    assert_eq!(
        flat(run(&[], "((1 + 2)) * (3 * 4) - (5 * 6); - - 1; (1 < 2) < 3; (new C)->m(($a = 1));")),
        "(1 + 2) * (3 * 4) - 5 * 6; -(-1); (1 < 2) < 3; (new C())->m($a = 1);"
    );
}

#[test]
fn interpolation_becomes_concatenation() {
    for (string, explicit) in [
        (r#""foo $b""#, "'foo ' . $b . ''"),
        (r#""$a$b""#, "'' . $a . '' . $b . ''"),
        (r#""$a->b->c $a-> {$a->b->c}[""#, "'' . $a->b . '->c ' . $a . '-> ' . $a->b->c . '['"),
        (r#""\$a $ $1 { $a} \{$a}""#, r"'$a $ $1 { ' . $a . '} \{' . $a . '}'"),
    ] {
        assert_eq!(tree(string), tree(explicit));
    }
}

#[test]
fn escapes_are_decoded() {
    for (literal, text) in [
        (r#""\n\r\t\v\f\e\\\$\"""#, "\n\r\t\x0b\x0c\x1b\\$\""),
        (r#""\0\1011\x414\xc3\xa9\u{1F600}""#, "\0A1A4é😀"),
        (r#""\q\x\u\'\8\é""#, r"\q\x\u\'\8\é"),
        (r"'\\\'\n$a\\'", r"\'\n$a\"),
    ] {
        assert_eq!(tree(literal), format!("Str({text:?})"));
    }
}

#[test]
fn statements_are_read_in_any_case_and_style() {
    assert_eq!(
        flat(run(&[], "IF (1) If (2) a(1,); ELSE b(); else if (3) {} Echo 1 ?>\n")),
        "if (1) { if (2) { a(1); } else { b(); } } elseif (3) { } echo 1;"
    );
    assert_eq!(
        flat(run(
            &[],
            r"namespace A\B { class C extends \D { function list($a) {} } } namespace {}"
        )),
        r"namespace A\B { class C extends \D { public function list($a) { } } } namespace { }"
    );
}

#[test]
fn comments_between_statements_and_members_are_kept() {
    assert_eq!(
        flat(run(&[], "# a\nnamespace N; /* b */ class C { // c\n} f(/* d */); // e ?>")),
        "# a namespace N { /* b */ class C { // c } f(); // e }"
    );
}

#[test]
fn white_space_outside_the_tags_is_echoed() {
    assert_eq!(
        Php::default().print(&read(" <?php ?>\n\n").unwrap()),
        "<?php\necho \" \";\necho \"\\n\";\n"
    );
    assert_eq!(flat(run(&[], "namespace N; ?>\n\n")), r#"namespace N { echo "\n"; }"#);
}

#[test]
fn what_is_outside_the_subset_is_never_misread() {
    let expressions = r#"1.5 .5 1e3 010 0x1 1_0 9223372036854775808 --$b (int)-1 (STRING)($b) [1]
        print(1) isset($b) __LINE__ namespace\f() $$b `ls` "$b[0]" "${b}" "{$b[0]}" "{$b()}"
        "$b?->c" "\xff" <<<A"#;
    for expr in expressions.split_whitespace() {
        let error = run(&[], &format!("$a =\n{expr};")).unwrap_err();
        assert!(error.starts_with("a.php:3:") && error.contains(OUTSIDE), "{expr}: {error}");
    }
}

#[test]
fn a_mistake_is_explained_at_its_place() {
    for (code, error) in [
        ("foreach ($a as $b) {}", format!("2:1: error: `foreach` {OUTSIDE}")),
        ("$a .= 1;", format!("2:4: error: `.=` {OUTSIDE}")),
        ("$a = 1\n$b = 2;", "3:1: error: expected `;` or an operator, found `$b`".into()),
        ("$a = 1 + ;", "2:10: error: expected an expression, found `;`".into()),
        ("if (1) {", "2:9: error: expected `}` or a statement, found the end of the file".into()),
        ("f() = 1;", "2:1: error: assign to a variable or a property".into()),
        ("1 < 2 < 3;", "2:7: error: comparisons do not chain; add parentheses".into()),
        ("echo 'a;", "2:6: error: `'` starts a string that is never closed".into()),
        ("/* a", "2:1: error: `/*` starts a comment that has no `*/`".into()),
        ("\"é\n\\u{d800}\";", "3:1: error: this escape names no character".into()),
        ("?> <p>", "2:1: error: `?>` must end the file; write `echo` for the text after it".into()),
    ] {
        assert_eq!(run(&[], code), Err(format!("a.php:{error}")));
    }
    assert_eq!(read("").unwrap().statements, []);
    for text in ["echo 1;", "<p><?php ", "<?phpecho 1;"] {
        assert_eq!(read(text).unwrap_err(), "start the file with `<?php`");
    }
}

#[test]
fn every_kind_of_nesting_is_limited_and_fails_quickly() {
    for (open, inner, close, end) in [
        ("1 + 2 * (", "1", ")", ";"),
        ("f(", "1", ")", ";"),
        ("$a->m(", "1", ")", ";"),
        ("new C(", "1", ")", ";"),
        ("$a = 1 + ", "1", "", ";"),
        ("!", "1", "", ";"),
        ("- ", "1", "", ";"),
        ("while (1) ", "1;", "", ""),
        ("if (1) {} else {", "1;", "}", ""),
        ("class C { function m() {", "1;", "}}", ""),
    ] {
        let nested = |depth, inner| {
            read(&format!("<?php {}{inner}{}{end}", open.repeat(depth), close.repeat(depth)))
        };
        assert!(nested(MAX_NESTING, inner).is_ok(), "{open}");
        assert!(nested(MAX_NESTING + 1, inner).unwrap_err().contains("nested more than"), "{open}");
        assert!(nested(MAX_NESTING, "1 + ,").unwrap_err().ends_with("found `,`"), "{open}");
    }
}

#[test]
fn long_chains_and_tokens_need_no_deep_stack() {
    for code in [
        format!("$a{};", "->b()".repeat(20_000)),
        format!("if (1) {{\n}}{}", " elseif (1) {\n}".repeat(10_000)),
        format!("${0} = \"{0}\" . {0};", "é".repeat(100_000)),
    ] {
        assert!(run(&[], &code).unwrap() == code);
    }
}
