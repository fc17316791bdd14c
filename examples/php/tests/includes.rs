use super::{flat, run_files};

fn expand(files: &[(&str, &str)]) -> Result<String, String> {
    run_files(&["--expand-includes"], files)
}

fn expand_owned(files: &[(String, String)]) -> Result<String, String> {
    expand(&files.iter().map(|(name, code)| (&**name, &**code)).collect::<Vec<_>>())
}

#[test]
fn an_include_becomes_any_number_of_statements() {
    let files = [
        ("a", "a(); include 'lib/b'; while (1) include 'empty'; include('lib/c'); include $x;"),
        ("lib/b", "b(); include 'c'; b();"),
        ("lib/c", "c();"),
        ("empty", ""),
    ];
    assert_eq!(flat(expand(&files)), "a(); b(); c(); b(); while (1) { } c(); include $x;");
}

#[test]
fn a_fault_is_reported_in_the_file_that_has_it() {
    let missing = expand(&[("a", "include 'b';"), ("b", "\n  include 'c';")]).unwrap_err();
    assert!(missing.starts_with("b:3:3: error: cannot expand \"c\": "), "{missing}");
    assert_eq!(
        expand(&[("a", "include 'b';"), ("b", "echo;")]).unwrap_err(),
        "b:2:5: error: expected an expression, found `;`"
    );
}

#[test]
fn a_cycle_is_found_by_any_path() {
    assert_eq!(
        expand(&[("a", "include 'b';"), ("b", "include 'c';"), ("c", "include './b';")]),
        Err("c:2:1: error: cannot expand \"./b\": it includes itself: b -> c -> ./b".into())
    );
}

#[test]
fn a_file_that_would_change_its_meaning_is_refused() {
    for (script, included, why) in [
        ("include 'b';", "if (1) return;", "its `return` would leave more than the file"),
        ("include 'b';", "namespace N;", "its names would move to another namespace"),
        ("namespace N; if (1) include 'b';", "", "its names would move to another namespace"),
        ("if (1) include 'b';", "class C {}", "it declares a class; include it at the top level"),
    ] {
        assert!(expand(&[("a", script), ("b", included)]).unwrap_err().ends_with(why));
    }
    let harmless = "function f() { return; } class C { public function m() { return; } }";
    let files = [("a", "if (1) {} include 'b';"), ("b", harmless)];
    assert_eq!(flat(expand(&files)), format!("if (1) {{ }} {harmless}"));
}

#[test]
fn functions_come_first_in_a_block() {
    let files = [("a", "if (1) include 'b';"), ("b", "f(); function f() {}")];
    assert_eq!(flat(expand(&files)), "if (1) { function f() { } f(); }");
}

#[test]
fn a_later_pass_points_into_the_included_file() {
    let included = "\n\n\nfunction f_DB() {} function f() { dbx_x(); }";
    let flags = ["--expand-includes", "--mark-database-functions"];
    let error = run_files(&flags, &[("a", "include 'b';"), ("b", included)]).unwrap_err();
    assert!(error.starts_with("b:5:20: error: another function"));
}

#[test]
fn expansion_is_limited_in_depth_and_size() {
    let chain = |length: usize, copies: usize, last: &str| {
        let includes = |index: usize| format!("include '{}';", index + 1).repeat(copies);
        let mut files: Vec<_> = (0..length).map(|at| (at.to_string(), includes(at))).collect();
        files.push((length.to_string(), last.to_owned()));
        expand_owned(&files)
    };
    let deepest = format!("{}1{};", "f(".repeat(100), ")".repeat(100));
    assert_eq!(chain(100, 1, &deepest).unwrap(), deepest);
    assert!(chain(101, 1, "").unwrap_err().ends_with("includes are nested more than 100 deep"));
    let doubling = chain(60, 2, &" ".repeat(100_000)).unwrap_err();
    assert!(doubling.ends_with("the included text passes the limit of 4 MiB"));
}
