//! Children, and moving around a tree.

use crate::language::*;

fn places(node: &Expr) -> Vec<(&'static str, Option<usize>)> {
    node.children().iter().map(|child| (child.field, child.index)).collect()
}

#[test]
fn children_know_their_field_and_index() {
    let call = Call::new(var("f"), vec![num(1), num(2)]).into();
    assert_eq!(places(&call), [("callee", None), ("args", Some(0)), ("args", Some(1))]);
    assert_eq!(places(&add(num(1), num(2))), [("left", None), ("right", None)]);
    let holes = Array::new(vec![None, Some(num(1)), None, Some(num(2))]).into();
    assert_eq!(places(&holes), [("items", Some(1)), ("items", Some(3))]);
    let arms = Switch::new(vec![(7, num(1)), (8, num(2))]).into();
    assert_eq!(places(&arms), [("arms", Some(0)), ("arms", Some(1))]);
    let map = record([("b", num(1)), ("a", num(2))]);
    assert_eq!(places(&map), [("fields", Some(0)), ("fields", Some(1))]);
    assert_eq!(places(&chain(num(1), 1)), [("0", None)]);
}

#[test]
fn children_by_position_or_name_are_checked() {
    let call = Call::new(var("f"), vec![num(1)]);
    assert_eq!(call.child(1).unwrap().node.kind(), Kind::Num);
    assert!(call.child(2).is_none() && call.child(usize::MAX).is_none());
    assert_eq!(
        format!("{:?}", call.children_in("args").unwrap()),
        r#"[Child { node: Num(1), field: "args", index: Some(0) }]"#
    );
    assert_eq!(
        call.children_in("arguments").unwrap_err().to_string(),
        r#"`Call` has no field `arguments`; its fields are ["callee", "args", "line"]"#
    );
}

#[test]
fn a_cursor_knows_its_surroundings() {
    let script = sample();
    let mut cursor = script.cursor();
    assert!(cursor.parent().is_none() && cursor.field().is_none());
    assert!(!cursor.goto_parent() && !cursor.goto_next_sibling() && !cursor.goto_child(3));

    assert!(cursor.goto_child(0) && cursor.goto_child(1) && cursor.goto_child(1));
    assert_eq!(
        format!("{cursor:?}"),
        r#"Cursor { kind: Num, field: Some("args"), index: Some(0), depth: 3 }"#
    );
    let ancestors: Vec<_> = cursor.ancestors().map(|node| node.kind()).collect();
    assert_eq!(ancestors, [Kind::Call, Kind::Let, Kind::Script]);
    assert_eq!(cursor.previous_sibling().unwrap().field, "callee");
    assert_eq!(cursor.next_sibling().unwrap().index, Some(1));

    assert!(cursor.goto_next_sibling() && !cursor.goto_next_sibling());
    assert!(cursor.goto_parent() && cursor.goto_previous_sibling());
    assert!(!cursor.goto_previous_sibling());
    assert_eq!(cursor.field(), Some("name"));
}

#[test]
fn goto_next_follows_descendants_and_stays_at_the_last() {
    for tree in random_expressions() {
        let mut cursor = tree.cursor();
        for node in tree.descendants().skip(1) {
            assert!(cursor.goto_next());
            assert_eq!(identity(cursor.node()), identity(node));
        }
        assert!(!cursor.goto_next());
        assert_eq!(identity(cursor.node()), identity(tree.descendants().last().unwrap()));
    }
}

#[test]
fn random_moves_agree_with_a_path_of_positions() {
    let mut rng = fastrand::Rng::with_seed(1);
    for tree in random_expressions() {
        let at = |path: &[usize]| {
            path.iter().try_fold(tree.node_ref(), |node, n| Some(node.child(*n)?.node))
        };
        let (mut cursor, mut path) = (tree.cursor(), Vec::new());
        for _ in 0..50 {
            let mut wanted = path.clone();
            let mut shift = |by| wanted.last_mut().map(|n: &mut usize| *n = n.wrapping_add(by));
            let (moved, tried) = match rng.usize(0..6) {
                3 => (cursor.goto_next_sibling(), shift(1)),
                4 => (cursor.goto_previous_sibling(), shift(usize::MAX)),
                5 => (cursor.goto_parent(), wanted.pop().map(drop)),
                position => {
                    wanted.push(position);
                    (cursor.goto_child(position), Some(()))
                }
            };
            assert_eq!(moved, tried.and(at(&wanted)).is_some());
            if moved {
                path = wanted;
            }
            let expected = (0..=path.len()).rev().map(|end| identity(at(&path[..end]).unwrap()));
            assert!(
                expected.eq([cursor.node()].into_iter().chain(cursor.ancestors()).map(identity))
            );
        }
    }
}
