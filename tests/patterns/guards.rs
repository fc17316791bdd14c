//! Guards in `ast_match!`.

use ast_core::ast_match;

use crate::lang::*;

fn type_of<T>(_: &T) -> &'static str {
    std::any::type_name::<T>()
}

#[test]
fn a_guard_sees_the_types_that_match_gives() {
    let tree = num(1);
    assert!(fits!(tree, Num(n) if type_of(&n) == "i64"));
    assert!(fits!(Box::new(num(1)), Num(n) if type_of(&n) == "i64"));
    assert!(fits!(&tree, Num(n) if type_of(&n) == "&i64"));
    assert!(fits!(tree, Num(ref n) if type_of(&n) == "&i64"));
    assert!(fits!((num(1), &tree), (Num(a), Num(b)) if a == *b));
    assert!(fits!(vec![&tree], [Num(n)] if *n == 1));
    assert!(fits!(&mut num(1), Num(n) if *n == 1));
    assert!(fits!(&tree, whole if type_of(&whole) == type_of(&&tree)));
}

#[test]
fn a_failed_guard_leaves_the_value_whole() {
    let kept = ast_match!(match pair(var("a"), var("b")) {
        Pair(left, right) if left == right => left,
        Pair(Var { name }, _) if name.is_empty() => text(&name),
        other => other,
    });
    assert_eq!(kept, pair(var("a"), var("b")));
}

#[test]
fn a_guard_is_tried_for_each_alternative_in_the_order_of_match() {
    let (mut ours, mut native) = (Vec::new(), Vec::new());
    let note = |seen: &mut Vec<_>, a: i64, b: i64| {
        seen.push((a, b));
        seen.len() == 4
    };
    let chosen = ast_match!(match pair(pair(num(1), num(2)), pair(num(3), num(4))) {
        Pair(Pair(Num(a), _) | Pair(_, Num(a)), Pair(Num(b), _) | Pair(_, Num(b)))
            if note(&mut ours, a, b) =>
            (a, b),
        _ => (0, 0),
    });
    let expected = match ((1, 2), (3, 4)) {
        ((a, _) | (_, a), (b, _) | (_, b)) if note(&mut native, a, b) => (a, b),
        _ => (0, 0),
    };
    assert_eq!((chosen, ours), (expected, native));
}

#[test]
fn a_format_string_uses_a_binding() {
    let name = "outer";
    let shown = ast_match!(match (var("a"), 3) {
        (Var { name }, width) if format!("{name}{width}") == "a3" => format!("{name:>width$}"),
        _ => name.to_owned(),
    });
    assert_eq!(shown, "  a");
}

#[test]
fn the_end_of_a_range_uses_a_binding_and_a_field_does_not() {
    let (tree, other) = (var("a"), Var { name: "b".into() });
    let both = ast_match!(match tree {
        Var { name } if name == "a" => (tree, other.name),
        _ => unreachable!(),
    });
    assert_eq!(both, (var("a"), "b".into()));
    let range = ast_match!(match num(3) {
        Num(n) if n > 0 => 0..n,
        _ => 0..0,
    });
    assert_eq!(range, 0..3);
}

#[test]
fn a_guard_can_return() {
    let is_large = |tree: &Expr| -> Result<bool, std::num::ParseIntError> {
        Ok(fits!(tree, Str(digits) if digits.parse::<u8>()? > 9))
    };
    assert_eq!(is_large(&text("10")), Ok(true));
    assert_eq!(is_large(&text("9")), Ok(false));
    assert!(is_large(&text("x")).is_err());
}
