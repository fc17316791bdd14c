use ast_core::Splice;

use crate::language::*;

/// Logs its hooks, and replaces the node once, in the hook called `at`.
struct Log {
    hooks: Vec<&'static str>,
    at: &'static str,
    by: Option<Expr>,
}

macro_rules! log {
    ($($pre:ident $children:ident $post:ident $node:ty,)*) => {
        impl Transform for Log {$(
            fn $pre(&mut self, node: $node) -> Expr {
                self.hooks.push(stringify!($pre));
                self.by.take_if(|_| self.at == stringify!($pre)).unwrap_or_else(|| node.into())
            }

            fn $children(&mut self, node: $node) -> $node {
                self.hooks.push(stringify!($children));
                node.transform_children(self)
            }

            fn $post(&mut self, node: $node) -> Expr {
                self.hooks.push(stringify!($post));
                self.by.take_if(|_| self.at == stringify!($post)).unwrap_or_else(|| node.into())
            }
        )*}
    };
}
log!(
    pre_expr children_expr post_expr Expr,
    pre_literal children_literal post_literal Literal,
    pre_num children_num post_num Box<Num>,
    pre_nil children_nil post_nil Box<Nil>,
    pre_closure children_closure post_closure Box<Closure>,
);

fn hooks(at: &'static str, by: impl Into<Expr>) -> String {
    let by = by.into();
    let mut log = Log { hooks: Vec::new(), at, by: Some(by.clone()) };
    assert_eq!(Expr::from(Num(1)).transform(&mut log), by);
    log.hooks.join(" ")
}

#[test]
fn pre_runs_outermost_first_and_post_innermost_first() {
    assert_eq!(
        hooks("nowhere", Num(1)),
        "pre_expr pre_literal pre_num children_expr children_literal children_num \
         post_num post_literal post_expr"
    );
}

#[test]
fn the_walk_goes_on_with_what_a_pre_hook_returns() {
    let rest = "children_expr children_closure post_closure post_expr";
    assert_eq!(hooks("pre_expr", Closure(vec![])), format!("pre_expr pre_closure {rest}"));
    assert_eq!(
        hooks("pre_literal", Closure(vec![])),
        format!("pre_expr pre_literal pre_closure {rest}")
    );
    assert_eq!(hooks("pre_num", Closure(vec![])), format!("pre_expr pre_literal pre_num {rest}"));
    assert_eq!(
        hooks("pre_num", Nil),
        "pre_expr pre_literal pre_num children_expr children_literal children_nil \
         post_nil post_literal post_expr"
    );
}

#[test]
fn what_a_post_hook_returns_is_not_walked_again() {
    let start = "pre_expr pre_literal pre_num children_expr children_literal children_num post_num";
    assert_eq!(hooks("post_num", Nil), format!("{start} post_literal post_expr"));
    assert_eq!(hooks("post_num", Closure(vec![print(1)])), format!("{start} post_expr"));
}

#[test]
fn starting_on_a_node_runs_no_hook_of_a_choice_above_it() {
    let mut log = Log { hooks: Vec::new(), at: "pre_num", by: Some(Nil.into()) };
    assert_eq!(Num(1).transform(&mut log), Expr::from(Nil));
    assert_eq!(log.hooks.split_off(0), ["pre_num", "children_nil", "post_nil"]);
    assert_eq!(Literal::from(Nil).transform(&mut log), Expr::from(Nil));
    assert_eq!(
        log.hooks.join(" "),
        "pre_literal pre_nil children_literal children_nil post_nil post_literal"
    );
}

#[test]
fn pre_transform_runs_only_the_pre_hooks() {
    let mut log = Log { hooks: Vec::new(), at: "", by: None };
    assert_eq!(Expr::from(Nil).pre_transform(&mut log), Nil.into());
    assert_eq!(log.hooks, ["pre_expr", "pre_literal", "pre_nil"]);
}

/// Turns `print n` into `n` prints, and adds 100 to each afterwards.
struct Repeat;

impl Transform for Repeat {
    fn pre_print(&mut self, node: Box<Print>) -> Splice<Stmt> {
        (0..node.0.as_num().unwrap().0).map(print).collect()
    }

    fn post_num(&mut self, node: Box<Num>) -> Expr {
        Num(node.0 + 100).into()
    }
}

#[test]
fn each_node_of_a_list_goes_through_the_remaining_steps() {
    let body = vec![print(2), print(0), print(1)].transform(&mut Repeat);
    assert_eq!(body, [print(100), print(101), print(100)]);
    assert_eq!(*print(2).transform(&mut Repeat), [print(100), print(101)]);
}

#[test]
fn a_slot_for_one_packs_any_other_number() {
    let branches = |count| {
        let mut results =
            Vec::from(If::new(Nil, print(count), Some(print(count).into())).transform(&mut Repeat));
        let node = If::try_from(results.remove(0)).unwrap();
        (node.then, node.otherwise.map(|otherwise| *otherwise))
    };
    let block = Stmt::from(Block(vec![print(100), print(101)]));
    assert_eq!(branches(0), (Block(vec![]).into(), None));
    assert_eq!(branches(1), (print(100), Some(print(100))));
    assert_eq!(branches(2), (block.clone(), Some(block.clone())));
    assert_eq!(Some(print(0)).transform(&mut Repeat), None);
    assert_eq!(*Box::new(print(2)).transform(&mut Repeat), block);
}

#[test]
fn an_optional_child_can_vanish_and_a_list_of_options_can_grow_holes() {
    struct Edit;
    impl Transform for Edit {
        fn pre_hint(&mut self, node: Hint) -> Option<Hint> {
            (node.0 > 0).then_some(node)
        }

        fn post_element(&mut self, node: Element) -> Splice<Option<Element>> {
            if node.0.is_nil() { Splice::empty() } else { [None, Some(node)].into() }
        }
    }
    let declare = |hint, elements| vec![Stmt::from(Let::new(Var::new("x"), hint, List(elements)))];
    let (nil, one) = (Some(Element::new(Nil)), Some(Element::new(Num(1))));
    assert_eq!(
        declare(Some(Hint(0)), vec![nil, one.clone(), None]).transform(&mut Edit),
        declare(None, vec![None, one.clone(), None])
    );
    assert_eq!(vec![Hint(0), Hint(1)].transform(&mut Edit), [Hint(1)]);
    assert_eq!(vec![one.clone()].transform(&mut Edit), [None, one]);
}

#[test]
fn a_choices_hook_replaces_a_production_that_is_pinned() {
    struct Inline;
    impl Transform for Inline {
        fn pre_var(&mut self, node: Var) -> Var {
            Var(node.0.to_uppercase())
        }

        fn post_expr(&mut self, node: Expr) -> Expr {
            if node.is_var() { Nil.into() } else { node }
        }
    }
    let declare = |name, value: Expr| vec![Stmt::from(Let::new(Var::new(name), None, value))];
    assert_eq!(declare("x", Var::new("y").into()).transform(&mut Inline), declare("X", Nil.into()));
}

#[test]
fn a_result_that_fits_goes_back_by_its_route() {
    struct Unwrap;
    impl Transform for Unwrap {
        fn post_deref(&mut self, node: Box<Deref>) -> Expr {
            node.0
        }
    }
    let unwrap = |inner: Expr| Expr::from(Deref(inner)).transform(&mut Unwrap);
    assert_eq!(unwrap(Var::new("x").into()), Expr::Place(Var::new("x").into()));
    assert_eq!(unwrap(Nil.into()), Nil.into());
}

#[test]
fn the_first_error_ends_a_fallible_transform() {
    struct NoOdd(Vec<i64>);
    impl TryTransform for NoOdd {
        type Error = i64;

        fn pre_print(&mut self, node: Box<Print>) -> Result<Splice<Stmt>, i64> {
            let node = node.try_transform_children(self)?;
            Ok([node.into(), print(0)].into())
        }

        fn post_num(&mut self, node: Box<Num>) -> Result<Expr, i64> {
            self.0.push(node.0);
            if node.0 % 2 == 1 { Err(node.0) } else { Ok(node.into()) }
        }
    }
    let mut pass = NoOdd(Vec::new());
    assert_eq!(vec![print(2), print(3), print(5)].try_transform(&mut pass), Err(3));
    assert_eq!(pass.0, [2, 2, 0, 3]);
}
