//! What a failed comparison of two trees says.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ast_core::{assert_content_eq, assert_tree_eq, grammar};

use crate::language::*;

pub fn failure(assertion: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(assertion)).unwrap_err().downcast().unwrap()
}

fn report(left: Expr, right: Expr) -> String {
    failure(|| assert_tree_eq!(left, right))
}

#[test]
fn equal_trees_pass_however_they_are_held() {
    let script = sample();
    assert_tree_eq!(script, sample());
    assert_tree_eq!(&script, sample(),);
    assert_tree_eq!(script.body, &sample().body, "with {}", "a message");
    assert_content_eq!(vec![num(1).with_line(1)], vec![num(1).with_line(2)]);
}

#[test]
fn the_first_difference_is_named_by_its_path() {
    let mut changed = sample();
    changed.for_each_mut(|num: &mut Num| num.0 += 10);
    assert_eq!(
        failure(|| assert_tree_eq!(sample(), changed, "pass {}", 2)),
        "pass 2: the trees differ at `body[0].value.args[0].0`, in `Num`\n  left: 1\n right: 11"
    );
    assert_eq!(
        report(num(1), chain(num(1), 5)),
        "the trees differ at the root\n  left: Num(1, 0)\n right: Neg(Neg(Neg(..), 0), 0)"
    );
}

#[test]
fn a_missing_item_is_named() {
    assert_eq!(
        failure(|| assert_content_eq!(vec![num(1)], vec![num(1), num(2)])),
        "the trees differ at `[1]`\n  left: (no such item)\n right: Num(2)"
    );
    assert_eq!(
        failure(|| assert_content_eq!(Return::new(Some(num(1))), Return::new(None))),
        "the trees differ at `0`, in `Return`\n  left: Num(1)\n right: None"
    );
    let map = |keys: &[u8]| keys.iter().map(|key| (*key, num(1))).collect::<HashMap<_, _>>();
    assert_eq!(
        failure(|| assert_content_eq!(map(&[1, 2, 3, 4]), map(&[1, 4]))),
        "the trees differ at `[2]`\n  left: Num(1)\n right: (no such item)"
    );
}

#[test]
fn metadata_counts_only_where_it_is_compared() {
    let (left, right) = (add(num(1).with_line(7), num(2)), add(num(1), num(3)));
    assert!(failure(|| assert_tree_eq!(left, right)).contains("`left.line`"));
    assert!(failure(|| assert_content_eq!(left, right)).contains("`right.0`"));
}

#[test]
fn long_values_are_cut_around_the_difference() {
    let text = |middle: &str| Str::new(["é".repeat(5000), "z".repeat(5000)].join(middle)).into();
    let message = report(text("left"), text("right"));
    assert!(message.contains("éleftz") && message.contains("érightz"), "{message}");
    assert!(message.chars().count() < 500);

    let key = "k".repeat(5000);
    assert!(report(record([(&key, num(1))]), record([(&key, num(2))])).len() < 500);
}

#[test]
fn any_one_change_is_found() {
    for tree in random_expressions().filter(|tree| tree.find_all::<Num>().next().is_some()) {
        let mut changed = tree.clone();
        let mut countdown = tree.find_all::<Num>().count() as isize / 2;
        changed.for_each_mut(|num: &mut Num| {
            num.0 = if countdown == 0 { 99 } else { num.0 };
            countdown -= 1;
        });
        assert!(report(tree, changed).ends_with("right: 99"));
    }
}

#[grammar]
mod floats {
    pub struct Float(f64);
}

#[test]
fn trees_that_print_alike_say_so() {
    let message = failure(|| assert_tree_eq!(floats::Float(f64::NAN), floats::Float(f64::NAN)));
    assert!(message.starts_with("the trees differ, but print alike\nlook for a NaN"));
}
