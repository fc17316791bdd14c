//! Runs a generated pass and the interpreter on the same trees, with the same scripts.

use std::fmt::Debug;

use fastrand::Rng;

use crate::interpreter::Interpreter;
use crate::rules::{Rules, Stage};
use crate::script::Script;
use crate::tree::{Tree, random};

const TREES_PER_ROOT: u64 = 40;

/// Runs a pass on a tree, and gives what it returned or left.
type Run<'a> = &'a dyn Fn(&Tree, &mut Script<'_>) -> Result<Tree, ()>;

pub struct Case {
    seed: u64,
    rules: Rules,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        Case { seed, rules: Rules::new(seed) }
    }

    #[track_caller]
    pub fn visit(&self, hooks: &[(Stage, usize)], mutates: bool, can_fail: bool, run: Run<'_>) {
        for root in self.rules.nodes() {
            self.compare(root, hooks, can_fail, run, |pass, tree| pass.visit(tree, mutates));
        }
    }

    #[track_caller]
    pub fn transform(&self, hooks: &[(Stage, usize)], can_fail: bool, run: Run<'_>) {
        let run = |tree: &Tree, script: &mut Script<'_>| Ok(run(tree, script)?.results());
        for root in self.rules.nodes().filter(|root| self.rules.transforms(*root)) {
            self.compare(root, hooks, can_fail, run, |pass, tree| pass.transform(tree));
        }
    }

    #[track_caller]
    pub fn fold(&self, run: Run<'_>) {
        for root in self.rules.nodes() {
            self.compare(root, &[], false, run, |pass, tree| pass.fold(tree));
        }
    }

    /// Compares two generated passes with each other.
    #[track_caller]
    pub fn agree(&self, roots: &[usize], reference: Run<'_>, run: Run<'_>) {
        for root in roots {
            self.compare(*root, &[], true, run, |pass, tree| reference(tree, pass.script));
        }
    }

    #[track_caller]
    fn compare<R: Debug + PartialEq>(
        &self,
        root: usize,
        hooks: &[(Stage, usize)],
        can_fail: bool,
        run: impl Fn(&Tree, &mut Script<'_>) -> Result<R, ()>,
        interpret: impl Fn(&mut Interpreter<'_, '_>, &Tree) -> Result<R, ()>,
    ) {
        let rules = &self.rules;
        for seed in 0..TREES_PER_ROOT {
            // Small trees come first, so that a failure is easy to read.
            let depth = (1 + 3 * seed / TREES_PER_ROOT) as u8;
            let Some(tree) = random(rules, root, depth, &mut Rng::with_seed(seed)) else {
                continue;
            };
            let [mut actual, mut expected] = [(); 2].map(|()| Script::new(rules, !seed, can_fail));
            let result = run(&tree, &mut actual);
            let wanted = interpret(&mut Interpreter { rules, hooks, script: &mut expected }, &tree);
            let place = || format!("grammar {}:\n{}on {tree:?}", self.seed, rules.grammar.items());
            for step in 0..actual.trace.len().max(expected.trace.len()) {
                let (before, hook) = (&actual.trace[..step], actual.trace.get(step));
                assert_eq!(hook, expected.trace.get(step), "{}\nafter {before:?}", place());
            }
            assert_eq!(result, wanted, "{}\nafter {:?}", place(), actual.trace);
        }
    }
}
