//! Kinds, iterators, and what they leave alone.

use std::cell::Cell;

use ast_core::{Capture, Container, WILDCARD, grammar};

use crate::language::*;

#[test]
fn kinds_name_productions_and_fields() {
    assert_eq!(Kind::ALL.len(), 15);
    assert_eq!(Kind::ALL[..2], [Kind::Script, Kind::Let]);
    assert_eq!(Kind::BinOp.name(), "BinOp");
    assert_eq!(Kind::BinOp.fields(), ["left", "op", "right", "line"]);
    assert_eq!(Kind::Neg.fields(), ["0", "line"]);
    assert_eq!(num(1).kind(), Kind::Num);
    assert_eq!(Literal::KINDS, [Kind::Num, Kind::Str, Kind::Verbatim]);
    assert!(Expr::KINDS.contains(&Kind::Num) && !Expr::KINDS.contains(&Kind::Let));
}

#[test]
fn descendants_are_in_pre_order() {
    let names: Vec<_> = sample().descendants().map(|node| node.kind().name()).collect();
    assert_eq!(names.join(" "), "Script Let Var Call Var Num Var Block Break Return BinOp Var Num");
}

#[test]
fn a_choice_is_found_only_where_one_stands() {
    let script = sample();
    let names: Vec<_> = script.find_all::<Var>().map(|var| var.name.as_str()).collect();
    assert_eq!(names, ["x", "f", "y", "x"]);
    assert_eq!(script.find_all::<Expr>().filter(|expr| expr.is_var()).count(), 3);
    assert_eq!(script.find_all::<Literal>().count(), 2);
    assert_eq!(num(1).find_all::<Expr>().count(), 1);
    assert_eq!(num(1).find_all::<Stmt>().count(), 0);
}

#[test]
fn a_search_starts_anywhere() {
    let script = sample();
    assert_eq!(script.body.find_all::<Var>().count(), 4);
    assert_eq!(script.body[1..].find_all::<Var>().count(), 1);
    assert_eq!(Some(Box::new(var("x"))).find_all::<Var>().count(), 1);
    assert_eq!(script.child(0).unwrap().node.find_all::<Var>().count(), 3);
    assert_eq!(script.body[0].downcast::<Let>().unwrap().name.name, "x");
    assert!(script.node_ref().downcast::<Let>().is_none());
}

#[test]
fn a_search_by_pattern_captures_for_each_match() {
    let tree = add(add(var("a"), num(0)), add(add(num(0), num(1)), add(var("b"), num(0))));
    let name = Capture::<Var>::new();
    let matches = tree.find_matches::<BinOp>(pat::bin_op(&name, WILDCARD, pat::num(0)));
    let names: Vec<_> = matches.map(|_| name.get().unwrap().name.as_str()).collect();
    assert_eq!(names, ["a", "b"]);
}

#[derive(Default)]
struct Trace<'ast> {
    entered: Vec<NodeRef<'ast>>,
    open: Vec<*const u32>,
    exprs: Vec<*const Expr>,
}

impl<'ast> Visit<'ast> for Trace<'ast> {
    fn enter_node(&mut self, node: NodeRef<'ast>) {
        self.entered.push(node);
        self.open.push(identity(node));
    }

    fn leave_node(&mut self, node: NodeRef<'ast>) {
        assert_eq!(self.open.pop(), Some(identity(node)));
    }

    fn pre_expr(&mut self, node: &'ast Expr) {
        self.exprs.push(node);
    }

    fn pre_var(&mut self, node: &'ast Var) {
        assert_eq!(self.open.last(), Some(&identity(node.node_ref())));
    }

    fn post_var(&mut self, node: &'ast Var) {
        self.pre_var(node);
    }
}

#[test]
fn searches_agree_with_a_visitor() {
    for mut tree in random_expressions() {
        let mut trace = Trace::default();
        tree.visit(&mut trace);
        assert!(trace.open.is_empty());
        assert!(tree.descendants().map(identity).eq(trace.entered.iter().copied().map(identity)));
        assert!(tree.find_all::<Expr>().map(std::ptr::from_ref).eq(trace.exprs.clone()));

        let vars = trace.entered.iter().filter_map(|node| node.downcast::<Var>());
        let vars: Vec<_> = vars.map(std::ptr::from_ref).collect();
        assert!(tree.find_all::<Var>().map(std::ptr::from_ref).eq(vars.clone()));
        let mut changed = Vec::new();
        tree.for_each_mut(|var: &mut Var| changed.push(std::ptr::from_ref(var)));
        assert_eq!(changed, vars);
    }
}

#[test]
fn for_each_mut_walks_what_the_closure_left() {
    let mut tree = chain(var("x"), 1);
    tree.for_each_mut(|expr: &mut Expr| match expr {
        Expr::Neg(_) => *expr = add(var("a"), var("b")),
        Expr::Var(var) => var.name.push('!'),
        _ => {}
    });
    assert_eq!(tree, add(var("a!"), var("b!")));
}

thread_local!(static ENTRIES: Cell<usize> = const { Cell::new(0) });

/// Counts how often it is entered.
#[derive(Clone, Debug, PartialEq)]
pub struct Spy<T>(T);

impl<T> Container for Spy<T> {
    type Item = T;

    fn items(&self) -> impl Iterator<Item = &T> + Clone {
        ENTRIES.set(ENTRIES.get() + 1);
        std::iter::once(&self.0)
    }

    fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        ENTRIES.set(ENTRIES.get() + 1);
        std::iter::once(&mut self.0)
    }

    fn try_map_items<E>(self, mut map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        ENTRIES.set(ENTRIES.get() + 1);
        map(self.0).map(Spy)
    }
}

#[grammar]
mod typed {
    use super::Spy;

    pub enum Term {
        Cast { term: Term, to: Spy<Type> },
        Hole,
    }

    pub enum Type {
        Pointer(Type),
        Int,
    }
}

#[test]
fn no_search_enters_a_field_that_cannot_hold_what_it_seeks() {
    use typed::*;
    let entries = |search: fn(Term)| {
        search(Cast::new(Hole, Spy(Pointer::new(Int).into())).into());
        ENTRIES.take()
    };
    assert_eq!(entries(|tree| assert_eq!(tree.find_all::<Hole>().count(), 1)), 0);
    assert_eq!(entries(|tree| assert_eq!(tree.find_all::<Term>().count(), 2)), 0);
    assert_eq!(entries(|tree| assert_eq!(tree.find_matches::<Term>(pat::hole()).count(), 1)), 0);
    assert_eq!(entries(|mut tree| tree.for_each_mut(|_: &mut Hole| ())), 0);
    assert_eq!(entries(|tree| drop(tree.rewrite(|term: Term| term))), 0);
    assert_eq!(entries(|tree| drop(tree.rewrite_top_down(|term: Term| term))), 0);

    assert_eq!(entries(|tree| assert_eq!(tree.find_all::<Int>().count(), 1)), 1);
    assert_eq!(entries(|mut tree| tree.for_each_mut(|_: &mut Int| ())), 1);
    assert_eq!(entries(|tree| drop(tree.rewrite(|ty: Type| ty))), 1);
}

#[grammar]
mod generic {
    pub enum Tree<'src, T> {
        Pair(Tree<'src, T>, Tree<'src, T>),
        Word(&'src str),
        Leaf(T),
    }
}

#[test]
fn only_a_view_needs_debug_of_a_type_parameter() {
    use generic::*;
    struct Opaque;
    let text = String::from("word");
    let tree = Pair::new(Word(&text), Leaf(Opaque));
    assert_eq!(tree.find_all::<Word>().map(|word| word.0).collect::<Vec<_>>(), ["word"]);
    assert_eq!(tree.descendants().count(), 3);

    let tree: Pair<'_, u8> = Pair::new(Word(&text), Leaf(7));
    assert_eq!(tree.dump().to_string(), "Pair\n  0: Word(\"word\")\n  1: Leaf(7)");
}
