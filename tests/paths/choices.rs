//! Paths through choices, and under hooks that splice and delete.

use std::collections::HashMap;

use ast_core::{NodePath, Splice, ast_match, grammar, prune};
use fastrand::Rng;

#[grammar(api(default, path), meta(id: u32))]
mod lang {
    pub struct Program(Vec<Stmt>);
    pub enum Stmt {
        Print(Expr),
        Block(Vec<Stmt>),
    }
    pub enum Expr {
        Neg(Expr),
        Call { callee: Expr, args: Vec<Expr> },
        Literal(Literal),
    }
    pub enum Literal {
        Num(i64),
        List(Vec<Literal>),
    }
}
use lang::*;

type Steps = Vec<(Kind, Option<&'static str>, Option<usize>)>;

fn steps(path: &NodePath<Kind>) -> Steps {
    path.ancestors().rev().map(|step| (step.kind(), step.field(), step.index())).collect()
}

struct Builder(Rng, u32);

impl Builder {
    fn id(&mut self) -> u32 {
        self.1 += 1;
        self.1
    }

    fn several<T>(&mut self, depth: u32, item: fn(&mut Self, u32) -> T) -> Vec<T> {
        (0..self.0.u32(..=depth.min(3))).map(|_| item(self, depth - 1)).collect()
    }

    fn statement(&mut self, depth: u32) -> Stmt {
        let statement: Stmt = match self.0.bool() {
            true => Print::new(self.expression(depth)).into(),
            false => Block::new(self.several(depth, Self::statement)).into(),
        };
        statement.with_id(self.id())
    }

    fn expression(&mut self, depth: u32) -> Expr {
        let expression: Expr = match self.0.u32(..=depth.min(2)) {
            0 => return self.literal(depth).into(),
            1 => Neg::new(self.expression(depth - 1)).into(),
            _ => {
                Call::new(self.expression(depth - 1), self.several(depth, Self::expression)).into()
            }
        };
        expression.with_id(self.id())
    }

    fn literal(&mut self, depth: u32) -> Literal {
        let literal: Literal = match self.0.bool() {
            true => Num::new(0).into(),
            false => List::new(self.several(depth, Self::literal)).into(),
        };
        literal.with_id(self.id())
    }
}

struct Check {
    path: NodePath<Kind>,
    expected: HashMap<u32, Steps>,
    random: Rng,
    checked: usize,
}

impl Check {
    fn new(program: &Program, random: Rng) -> Self {
        let (mut cursor, mut expected, mut steps) =
            (program.cursor(), HashMap::new(), Steps::new());
        while cursor.goto_next() {
            steps.truncate(cursor.depth() - 1);
            steps.push((cursor.parent().unwrap().kind(), cursor.field(), cursor.index()));
            expected.insert(*cursor.node().id(), steps.clone());
        }
        Check { path: NodePath::default(), expected, random, checked: 0 }
    }

    fn at(&mut self, id: u32) {
        assert_eq!(steps(&self.path), self.expected.get(&id).cloned().unwrap_or_default());
        self.checked += 1;
    }

    /// Deletes the statement, keeps it, or repeats it.
    fn spliced(&mut self, node: Stmt) -> Splice<Stmt> {
        self.at(*node.id());
        vec![node; self.random.usize(..3)].into()
    }
}

impl Visit<'_> for Check {
    fn tracked_path(&mut self) -> Option<&mut NodePath<Kind>> {
        Some(&mut self.path)
    }

    fn enter_node(&mut self, node: NodeRef<'_>) {
        self.at(*node.id());
    }

    fn children_expr(&mut self, node: &Expr) {
        self.at(*node.id());
        node.visit_children(self);
    }

    fn post_literal(&mut self, node: &Literal) {
        self.at(*node.id());
    }
}

impl Transform for Check {
    fn tracked_path(&mut self) -> Option<&mut NodePath<Kind>> {
        Some(&mut self.path)
    }

    fn pre_stmt(&mut self, node: Stmt) -> Splice<Stmt> {
        self.spliced(node)
    }

    fn post_stmt(&mut self, node: Stmt) -> Splice<Stmt> {
        self.spliced(node)
    }

    fn children_expr(&mut self, node: Expr) -> Expr {
        self.at(*node.id());
        node.transform_children(self)
    }

    fn children_call(&mut self, node: Box<Call>) -> Box<Call> {
        self.at(node.id);
        node.transform_children(self)
    }

    fn post_literal(&mut self, node: Literal) -> Literal {
        self.at(*node.id());
        node
    }
}

#[test]
fn each_hook_sees_the_place_that_its_node_had_before_any_splice() {
    let mut checked = 0;
    for seed in 0..300 {
        let mut builder = Builder(Rng::with_seed(seed), 0);
        let program = Program::new(builder.several(5, Builder::statement));
        let mut pass = Check::new(&program, builder.0);
        program.visit(&mut pass);
        assert!(pass.checked > pass.expected.len());
        let _ = program.transform(&mut pass);
        checked += pass.checked;
    }
    assert!(checked > 10_000, "{checked}");
}

#[derive(Default)]
struct Numbers {
    path: NodePath<Kind>,
    seen: Vec<Steps>,
}

#[prune]
impl Visit<'_> for Numbers {
    fn tracked_path(&mut self) -> Option<&mut NodePath<Kind>> {
        Some(&mut self.path)
    }

    fn children_expr(&mut self, node: &Expr) {
        ast_match!(match node {
            Call { args, .. } => args.visit(self),
            _ => node.visit_children(self),
        })
    }

    fn pre_num(&mut self, _: &Num) {
        self.seen.push(steps(&self.path));
    }
}

#[test]
fn the_children_hook_of_a_choice_stands_for_its_production() {
    let call = Call::new(Num::new(0), vec![Neg::new(Num::new(1)).into()]);
    let mut pass = Numbers::default();
    Expr::from(call).visit(&mut pass);
    assert_eq!(pass.seen, [[(Kind::Call, None, Some(0)), (Kind::Neg, Some("0"), None)]]);
}

#[test]
fn a_path_can_be_a_million_steps_long() {
    let tree = (0..1_000_000).fold(Expr::from(Num::new(0)), |inner, _| Neg::new(inner).into());
    let mut pass = Numbers::default();
    tree.visit(&mut pass);
    assert_eq!(pass.seen[0].len(), 1_000_000);
}
