//! Transforms written as one closure.

use ast_core::{Rewrite, Splice};

use crate::language::*;

fn order(rewrite: impl Fn(Expr, &mut dyn FnMut(Expr) -> Expr) -> Expr) -> Vec<Kind> {
    let (tree, mut kinds) = (add(chain(num(1), 1), var("x")), Vec::new());
    let same = rewrite(tree.clone(), &mut |expr| {
        kinds.push(expr.kind());
        expr
    });
    assert_eq!(same, tree);
    kinds
}

#[test]
fn each_node_is_seen_once_in_order() {
    use Kind::*;
    assert_eq!(order(|tree, rule| tree.rewrite(rule)), [Num, Neg, Var, BinOp]);
    assert_eq!(order(|tree, rule| tree.rewrite_top_down(rule)), [BinOp, Neg, Num, Var]);
}

#[test]
fn only_top_down_enters_a_result() {
    let expand = |expr: Expr| match expr.as_var().map(|var| var.name.as_str()) {
        Some("a") => add(var("b"), var("b")),
        Some("b") => num(1),
        _ => expr,
    };
    assert_eq!(var("a").rewrite(expand), add(var("b"), var("b")));
    assert_eq!(var("a").rewrite_top_down(expand), add(num(1), num(1)));
}

#[test]
fn a_closure_returns_what_the_hook_would() {
    let flatten = |stmt: Stmt| -> Splice<Stmt> {
        match stmt {
            Stmt::Block(block) => block.into_inner().0.into(),
            Stmt::Let(_) => Splice::empty(),
            other => other.into(),
        }
    };
    let script = sample().rewrite(flatten).rewrite(|var: Var| Var::new(var.name + "1"));
    assert_eq!(
        script.dump().compact().to_string(),
        r#"Script([Break, Return(BinOp(Var("x1"), Add, Num(2)))])"#
    );
    assert_eq!(sample().body.rewrite(flatten).len(), 2);
}

fn count_down(expr: Expr) -> Rewrite<Expr> {
    match expr.as_num() {
        Some(&Num(value @ 1.., _)) => Rewrite::Changed(num(value - 1)),
        _ => Rewrite::Unchanged(expr),
    }
}

#[test]
fn the_limit_is_the_number_of_changes_allowed() {
    let tree = add(num(3), num(2));
    assert_eq!(tree.clone().rewrite_to_fixed_point(5, count_down).unwrap(), add(num(0), num(0)));
    assert_eq!(num(0).rewrite_to_fixed_point(0, count_down).unwrap(), num(0));
    assert!(tree.clone().rewrite_to_fixed_point(usize::MAX, count_down).is_ok());
    assert!(tree.clone().rewrite_to_fixed_point(4, count_down).is_err());

    let unsettled = tree.rewrite_to_fixed_point(2, count_down).unwrap_err();
    assert_eq!(unsettled.to_string(), "the rules did not settle within 2 changes");
    assert_eq!(format!("{unsettled:?}"), "Unsettled { limit: 2, .. }");
    assert_eq!(unsettled.tree, add(num(1), num(1)));
}

#[test]
fn a_rule_that_doubles_the_tree_is_stopped_in_time() {
    let double = |expr: Expr| match expr {
        Expr::Var(_) => Rewrite::Changed(add(expr.clone(), expr)),
        other => Rewrite::Unchanged(other),
    };
    let unsettled = var("x").rewrite_to_fixed_point(1000, double).unwrap_err();
    assert_eq!(unsettled.tree.find_all::<BinOp>().count(), 1001);
}

#[test]
fn a_fixed_point_can_splice() {
    let flatten = |stmt: Stmt| match stmt {
        Stmt::Block(block) => Rewrite::Changed(Splice::from(block.into_inner().0)),
        other => Rewrite::Unchanged(other),
    };
    let script = sample().rewrite_to_fixed_point(10, flatten).unwrap();
    let kinds: Vec<_> = script.body.iter().map(|stmt| stmt.kind()).collect();
    assert_eq!(kinds, [Kind::Let, Kind::Break, Kind::Return]);
}
