//! Holes, groups, lines and spaces.

use std::borrow::Cow;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use ast_core::print::*;

use crate::panic_message;

struct Text {
    is_minified: bool,
}

impl Style for Text {
    const TOKENS: &[&str] = &["--", "<<="];
    const COMMENTS: &[(&str, &str)] = &[("//", "\n")];

    fn minify(&self) -> bool {
        self.is_minified
    }
}

struct With<F>(F);

impl<F: Fn(&mut Printer<Text>)> Print<Text> for With<F> {
    fn print(&self, out: &mut Printer<Text>) {
        self.0(out)
    }
}

macro_rules! node {
    ($($arguments:tt)*) => {
        With(|out: &mut Printer<Text>| template!(out, $($arguments)*))
    };
}

macro_rules! printed {
    ($($arguments:tt)*) => {
        Text { is_minified: false }.print(&node!($($arguments)*))
    };
}

#[test]
fn a_hole_takes_a_variable_or_a_named_argument() {
    const LIMIT: u8 = 3;
    let (r#type, größe) = ("int", 1.5);
    assert_eq!(printed!("$type ${größe}; $LIMIT $$$x $*", x = 'x'), "int 1.5; 3 $x *");
    assert_eq!(printed!("$r $type", r = format_args!("r{LIMIT}"), type = true), "r3 true");
    let pointers = (Rc::<str>::from("a"), Cow::Borrowed("b"), Box::new(&7));
    assert_eq!(printed!("$a $b $c", a = pointers.0, b = pointers.1, c = pointers.2), "a b 7");
}

#[test]
fn the_macros_names_and_the_users_do_not_meet() {
    let (__template, __value0, __started, out) = (1, [2], 3, 4);
    assert_eq!(printed!("$__template $($__value0),* $__started $out $x", x = 5), "1 2 3 4 5");
}

#[test]
fn raw_and_multi_line_strings_are_read_as_rust_reads_them() {
    let x = 1;
    assert_eq!(printed!(r#"say "\n" $x"#), r#"say "\n" 1"#);
    assert_eq!(
        printed!(
            "a \u{e9}\x21 \
             b
  $x"
        ),
        "a é! b\n  1"
    );
}

#[test]
fn a_list_is_any_collection_or_iterator() {
    let (deque, set, shared) = (VecDeque::from([1, 2]), BTreeSet::from([3]), Rc::<[u8]>::from([4]));
    let (slice, boxed, doubled) = (&&[5][..], Box::<[u8]>::from([6]), (1..3).map(|n| n * 7));
    assert_eq!(
        printed!("$($deque), *$($set), *$($shared), *$($slice), *$($boxed), *$($doubled), *"),
        "1, 2, 3, 4, 5, 6, 7, 14"
    );
}

#[test]
fn lists_in_one_group_advance_together() {
    let (keys, values, rows) = (["a", "b"], [Some(1), None], [vec![1, 2], vec![]]);
    assert_eq!(printed!("$($keys$(=$values)?[$($rows),*]); *"), "a=1[1,2]; b[]");
    for others in [&[1][..], &[1, 2, 3]] {
        assert!(panic_message(|| printed!("$($keys $others)*")).contains("different lengths"));
    }
}

#[test]
fn groups_that_touch_share_their_separator() {
    let call = |args: &[u8], rest: Option<&str>| printed!("f($($args), *$(...$rest), ?)");
    assert_eq!(call(&[1, 2], Some("r")), "f(1, 2, ...r)");
    assert_eq!(call(&[], Some("r")), "f(...r)");
    assert_eq!(call(&[1], None), "f(1)");
}

#[test]
fn a_separator_may_have_holes_and_signs() {
    let (items, op) = ([1, 2, 3], "or");
    assert_eq!(
        printed!("$($items) $op *; $($items) $* *; $($items)$?*"),
        "1 or 2 or 3; 1 * 2 * 3; 1?2?3"
    );
}

#[test]
fn an_optional_group_needs_one_hole_that_is_there() {
    let head = |is_public: bool, bounds: &[&str], default: Option<u8>| {
        printed!("$(${is_public}pub )?T$(($($bounds)+*$( = $default)?))?")
    };
    assert_eq!(head(false, &[], None), "T");
    assert_eq!(head(true, &["A", "B"], None), "pub T(A+B)");
    assert_eq!(head(false, &[], Some(1)), "T( = 1)");
}

#[test]
fn a_child_is_indented_like_its_line_and_a_token_never_inside() {
    let inner = node!("{\n\t$text\n\n\tend\n}", text = "'a\nb'");
    assert_eq!(
        printed!("top\n  x = $inner;\nlast"),
        "top\n  x = {\n  \t'a\nb'\n\n  \tend\n  };\nlast"
    );
}

#[test]
fn pieces_that_would_fuse_are_spaced() {
    assert_eq!(printed!("$a$b", a = "é", b = 1), "é 1");
    assert_eq!(printed!("-$a $b$b$c /$d", a = -1, b = '<', c = "=", d = "/"), "- -1 << = / /");
    assert_eq!(printed!("-$a+$empty$a", a = 1, empty = ""), "-1+1");
}

#[test]
fn minifying_leaves_only_the_space_that_is_needed() {
    let body = node!("return $a - $b; $comment\n    next --;", a = "' '", b = -1, comment = "// c");
    let function = node!("fn f() {\n    $body\n}");
    assert_eq!(Text { is_minified: true }.print(&function), "fn f(){return' '- -1;// c\nnext--;}");
}

#[test]
fn an_argument_may_read_the_style() {
    let node = With(|out: &mut Printer<Text>| template!(out, "$it", it = out.style().is_minified));
    assert_eq!(Text { is_minified: true }.print(&node), "true");
}
