//! On random trees and hostile ones, `inherit(..)` fills every new node, overwrites nothing, and
//! takes linear time. A transform and a lowering run the same rules.

use std::cell::Cell;

use ast_core::{Container, grammar, lowering};
use fastrand::Rng;

use self::lang::*;

thread_local!(static OPERATIONS: Cell<usize> = const { Cell::new(0) });

fn count() {
    OPERATIONS.set(OPERATIONS.get() + 1);
}

/// A line that counts its comparisons.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line(usize);

impl PartialEq for Line {
    fn eq(&self, other: &Line) -> bool {
        count();
        self.0 == other.0
    }
}

/// A list that counts the items that are reached by `&mut`, as only filling does here.
#[derive(Clone, Debug, PartialEq)]
pub struct List<T>(Vec<T>);

impl<T> Container for List<T> {
    type Item = T;

    fn items(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.iter()
    }

    fn items_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().inspect(|_| count())
    }

    fn try_map_items<E>(self, map: impl FnMut(T) -> Result<T, E>) -> Result<Self, E> {
        self.0.into_iter().map(map).collect::<Result<_, _>>().map(List)
    }
}

#[grammar(api(transform, reflect), inherit(line))]
mod lang {
    use super::{Line, List, Rule};

    pub enum Expr {
        /// The pass replaces it, as its rule says.
        #[ast(meta(line: Line))]
        Sugar(#[ast(skip)] Rule, Expr),
        /// `origin` is the line that the node is to end with.
        #[ast(meta(line: Line))]
        Call { origin: usize, is_new: bool, items: List<Expr> },
        /// It has no line, and can nest.
        Group(List<Expr>),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Unwrap,
    Call,
    /// A new group of the operand, and then a new leaf.
    Group,
    /// Adds a leaf to the operand if that is a group.
    Append,
    /// Moves the operand's items to a new call.
    Rebuild,
}

const RULES: [Rule; 5] = [Rule::Unwrap, Rule::Call, Rule::Group, Rule::Append, Rule::Rebuild];

fn old(line: usize, items: Vec<Expr>) -> Expr {
    Call::new(line, false, List(items)).with_line(Line(line)).into()
}

fn apply(rule: Rule, Line(line): Line, mut operand: Expr) -> Expr {
    let new = |items| Expr::from(Call::new(line, true, List(items)));
    match (rule, &mut operand) {
        (Rule::Call, _) => new(vec![new(vec![]), operand]),
        (Rule::Group, _) => Group(List(vec![operand, new(vec![])])).into(),
        (Rule::Rebuild, Expr::Call(call)) => new(std::mem::take(&mut call.items.0)),
        (Rule::Append, Expr::Group(group)) => {
            group.0.0.push(new(vec![]));
            operand
        }
        _ => operand,
    }
}

struct Pass;

impl Transform for Pass {
    fn post_sugar(&mut self, node: Box<Sugar>) -> Expr {
        apply(node.0, node.2, node.1)
    }
}

#[lowering(from = lang, to = lang, inherit(line))]
trait Lower {
    fn list(&mut self, list: List<Expr>) -> List<Expr>;
}

impl Lower for Pass {
    fn list(&mut self, list: List<Expr>) -> List<Expr> {
        List(self.lowered(list.0))
    }

    fn lower_sugar(&mut self, node: Sugar) -> Expr {
        apply(node.0, node.2, self.lowered(node.1))
    }
}

const PASSES: [fn(Expr) -> Expr; 2] = [|tree| tree.transform(&mut Pass), |tree| Pass.lowered(tree)];

fn random(rng: &mut Rng, size: usize) -> Expr {
    let line = rng.usize(1..usize::MAX);
    if size > 1 && rng.bool() {
        let rule = RULES[rng.usize(..RULES.len())];
        return Sugar::new(rule, random(rng, size - 1)).with_line(Line(line)).into();
    }
    let width = if size > 1 { rng.usize(1..size.min(5)) } else { 0 };
    let items = Vec::from_iter((0..width).map(|_| random(rng, (size - 1) / width)));
    if rng.bool() { old(line, items) } else { Group(List(items)).into() }
}

/// `depth` rules, each chosen by `rule`, around one node of `depth` leaves.
fn tower(depth: usize, is_grouped: bool, mut rule: impl FnMut() -> Rule) -> Expr {
    let leaves = Vec::from_iter((1..=depth).map(|line| old(line, vec![])));
    let base = if is_grouped { Group(List(leaves)).into() } else { old(1, leaves) };
    (1..=depth).fold(base, |inner, line| Sugar::new(rule(), inner).with_line(Line(line)).into())
}

/// Runs the pass, checks that it has filled all and overwritten nothing, and returns the number of
/// its operations and of the new nodes that have another line than that of their own rule.
fn run(pass: fn(Expr) -> Expr, tree: Expr) -> (usize, usize) {
    OPERATIONS.set(0);
    let (tree, mut inexact) = (pass(tree), 0);
    let operations = OPERATIONS.get();
    for call in vec![tree].find_all::<Call>() {
        assert_ne!(call.line.0, 0, "a node is unfilled");
        assert!(call.is_new || call.line.0 == call.origin, "a line is overwritten");
        inexact += usize::from(call.line.0 != call.origin);
    }
    (operations, inexact)
}

#[test]
fn in_a_random_tree_each_new_node_gets_the_line_of_its_rule() {
    for seed in 0..300 {
        let size = 1 + seed as usize * 5;
        for pass in PASSES {
            let (operations, inexact) = run(pass, random(&mut Rng::with_seed(seed), size));
            assert_eq!(inexact, 0, "seed {seed}");
            assert!(operations <= 100 * size, "seed {seed}: {operations} for {size} nodes");
        }
    }
}

#[test]
fn a_tower_of_rules_over_a_wide_node_takes_linear_time() {
    for seed in 0..62 {
        // Each subset of the rules, over each kind of base.
        let is_chosen = |(bit, _): &(usize, Rule)| (seed / 2 + 1) >> bit & 1 == 1;
        let rules = Vec::from_iter(RULES.into_iter().enumerate().filter(is_chosen));
        for pass in PASSES {
            let [small, large] = [200, 2000].map(|depth| {
                let mut rng = Rng::with_seed(seed);
                run(pass, tower(depth, seed % 2 == 0, || rules[rng.usize(..rules.len())].1)).0
            });
            assert!(large < 13 * small, "seed {seed}: {small}, and then {large}");
        }
    }
}

#[test]
fn nested_groups_of_new_nodes_get_exact_lines() {
    for pass in PASSES {
        assert_eq!(run(pass, tower(2000, true, || Rule::Group)).1, 0);
    }
}

#[test]
fn a_million_levels_are_filled_on_a_small_stack() {
    let work = || {
        for pass in PASSES {
            let leaf = Expr::from(Call::new(7, true, List(vec![])));
            let nest = |inner, level| match level % 2 {
                0 => Group(List(vec![inner])).into(),
                _ => Call::new(7, true, List(vec![inner])).into(),
            };
            let deep = Sugar::new(Rule::Unwrap, (0..1_000_000).fold(leaf, nest));
            assert_eq!(run(pass, deep.with_line(Line(7)).into()).1, 0);
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
