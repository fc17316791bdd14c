use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::lang::*;
use crate::random;

const CULPRIT: u8 = 99;

fn has_culprit(tree: &Program) -> bool {
    tree.find_all::<Num>().any(|num| num.0 == CULPRIT)
}

fn num(number: u8) -> Expr {
    Num::new(number).into()
}

fn eval(expr: impl Into<Expr>) -> Stmt {
    Eval::new(expr).into()
}

/// Makes one of the tree's numbers the culprit, and no other.
fn plant(tree: &mut Program, seed: u64) {
    let chosen = fastrand::Rng::with_seed(seed).usize(..tree.find_all::<Num>().count());
    let mut position = 0;
    tree.for_each_mut(|num: &mut Num| {
        num.0 = if position == chosen { CULPRIT } else { 0 };
        position += 1;
    });
}

fn balanced(depth: u32) -> Expr {
    if depth == 0 {
        num(0)
    } else {
        Binary::new(balanced(depth - 1), Op::Add, balanced(depth - 1)).into()
    }
}

fn left_deep(length: usize) -> Expr {
    (0..length).fold(num(0), |left, _| Binary::new(left, Op::Add, num(0)).into())
}

#[test]
fn one_culprit_among_four_thousand_nodes_takes_under_two_hundred_tests() {
    for seed in 0..4 {
        let flat = vec![eval(num(0)); 2_000];
        let shapes =
            [flat, vec![eval(balanced(11))], vec![eval(left_deep(2_000))]].map(Program::new);
        for mut tree in shapes.into_iter().chain([random(seed, 80_000)]) {
            assert!(tree.descendants().count() >= 4_000);
            plant(&mut tree, seed);
            let mut tests = 0;
            tree.reduce_while(|tree| {
                tests += 1;
                has_culprit(tree)
            });
            assert!(tests < 200 && has_culprit(&tree), "{tests} tests");
            assert!(tree.descendants().count() <= 4, "{}", tree.dump());
        }
    }
}

/// Makes the edit with this number, among all that a reduction may make, by way of a visitor.
struct Edit {
    number: usize,
    is_done: bool,
}

impl Edit {
    fn is_next(&mut self) -> bool {
        let is_next = !self.is_done && self.number == 0;
        self.number = self.number.saturating_sub(1);
        self.is_done |= is_next;
        is_next
    }

    fn delete<T>(&mut self, list: &mut Vec<T>) {
        list.retain(|_| !self.is_next());
    }

    fn empty<T>(&mut self, option: &mut Option<T>) {
        option.take_if(|_| self.is_next());
    }
}

#[rustfmt::skip]
impl VisitMut for Edit {
    fn pre_program(&mut self, node: &mut Program) { self.delete(&mut node.0) }
    fn pre_block(&mut self, node: &mut Block) { self.delete(&mut node.0) }
    fn pre_call(&mut self, node: &mut Call) { self.delete(&mut node.1) }
    fn pre_global(&mut self, node: &mut Global) { self.delete(&mut node.0) }
    fn pre_if(&mut self, node: &mut If) { self.empty(&mut node.2) }
    fn pre_let(&mut self, node: &mut Let) { self.empty(&mut node.ty) }

    fn pre_expr(&mut self, node: &mut Expr) {
        let descendant = node.find_all::<Expr>().skip(1).find(|_| self.is_next()).cloned();
        descendant.into_iter().for_each(|descendant| *node = descendant);
    }

    fn pre_stmt(&mut self, node: &mut Stmt) {
        let descendant = node.find_all::<Stmt>().skip(1).find(|_| self.is_next()).cloned();
        descendant.into_iter().for_each(|descendant| *node = descendant);
    }
}

#[test]
fn no_single_edit_shrinks_the_result() {
    let mut edits = 0;
    for seed in 0..60 {
        let mut tree: Program = random(seed, 1_000);
        // Remainders make the test hold of scattered trees, so that a likely edit is seldom the one.
        let profile = |tree: &Program| {
            let sum: usize = tree.descendants().map(|node| node.kind() as usize).sum();
            (sum % 5, tree.dump().to_string().len() % 3, tree.descendants().count() > 8)
        };
        let wanted = profile(&tree);
        tree.reduce_while(|tree| profile(tree) == wanted);
        assert_eq!(profile(&tree), wanted);
        for number in 0.. {
            let (mut edited, mut edit) = (tree.clone(), Edit { number, is_done: false });
            edited.visit_mut(&mut edit);
            if !edit.is_done {
                break;
            }
            assert_ne!(profile(&edited), wanted, "seed {seed} could shrink to {}", edited.dump());
            edits += 1;
        }
    }
    assert!(edits > 500, "{edits}");
}

#[ast_core::grammar(api(default, reduce))]
mod places {
    pub enum Expr {
        Assign(Place, Expr),
        Var(Var),
        Zero,
    }

    pub enum Place {
        Index(Place, Expr),
        Var(Var),
    }

    pub struct Var(u8);
}

#[test]
fn a_descendant_of_another_type_is_promoted_where_it_fits() {
    use places::*;
    let mut tree: Expr = Assign::new(Index::new(Var(1), Zero), Zero).into();
    tree.reduce_while(|tree| tree.find_all::<Var>().count() == 1);
    assert_eq!(tree, Var(1).into());
}

#[test]
fn a_panic_leaves_the_last_tree_that_passed() {
    for last_test in 2..25 {
        let mut tree: Program = random(3, 4_000);
        plant(&mut tree, 0);
        let (mut tests, mut passed) = (0, None);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            tree.reduce_while(|tree| {
                tests += 1;
                if tests == last_test {
                    std::panic::resume_unwind(Box::new(()));
                }
                has_culprit(tree) && passed.insert(tree.clone()) == tree
            });
        }));
        assert_eq!((outcome.is_err(), Some(tree)), (tests == last_test, passed));
        assert!(last_test > 10 || outcome.is_err());
    }
}

#[test]
#[should_panic(expected = "its closure is false of the tree as given")]
fn a_tree_that_does_not_fail_is_refused() {
    Program::new(vec![eval(num(0))]).reduce_while(has_culprit);
}

#[test]
fn a_list_of_nodes_can_be_the_root() {
    let mut list = vec![eval(num(1)), eval(Neg::new(num(2)))];
    list.reduce_while(|list| list.find_all::<Num>().any(|num| num.0 == 2));
    assert_eq!(list, [eval(num(2))]);
}

#[test]
fn a_deep_tree_is_reduced() {
    let deep = (0..1_000_000).fold(num(CULPRIT), |inner, _| Neg::new(inner).into());
    let mut tree = Program::new(vec![eval(deep)]);
    tree.reduce_while(has_culprit);
    assert_eq!(tree, Program::new(vec![eval(num(CULPRIT))]));
}

#[test]
fn a_tree_that_has_to_stay_deep_needs_little_stack() {
    let reduce = || {
        let mut tree = (0..150).fold(num(0), |inner, _| Neg::new(inner).into());
        tree.reduce_while(|tree| tree.descendants().nth(100).is_some());
        tree.descendants().count()
    };
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(reduce);
    assert_eq!(thread.unwrap().join().unwrap(), 101);
}
