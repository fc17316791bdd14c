//! The body of every hook: it records its node, and does something random that its type allows.

use std::collections::BTreeSet;
use std::sync::Mutex;

use fastrand::Rng;

use crate::rules::{Context, Rules, Stage};
use crate::tree::{Mirror, Results, Tree, random};

/// What any script has done.
static DEEDS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());

fn note(deed: &'static str) {
    DEEDS.lock().unwrap().insert(deed);
}

/// Agreement would mean little if the scripts had left the trees alone.
pub fn assert_variety() {
    let deeds = Vec::from_iter(DEEDS.lock().unwrap().clone());
    assert_eq!(deeds, ["assign", "delete", "fail", "leave the choice", "omit", "skip", "splice"]);
}

pub struct Script<'r> {
    rules: &'r Rules,
    rng: Rng,
    /// A `pre` hook's result is walked, so changes without end would be a walk without end.
    changes_left: u8,
    fails_at: Option<usize>,
    pub trace: Vec<(Stage, Tree)>,
}

impl<'r> Script<'r> {
    pub fn new(rules: &'r Rules, seed: u64, can_fail: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let fails_at = (can_fail && rng.u8(..4) == 0).then(|| rng.usize(1..20));
        Script { rules, changes_left: rng.u8(..8), rng, fails_at, trace: Vec::new() }
    }

    pub fn see(&mut self, stage: Stage, tree: &Tree) -> Result<(), ()> {
        self.trace.push((stage, tree.clone()));
        if self.fails_at == Some(self.trace.len()) {
            note("fail");
            return Err(());
        }
        Ok(())
    }

    /// Whether a `children` hook runs its default body.
    pub fn descends(&mut self, tree: &Tree) -> Result<bool, ()> {
        self.see(Stage::Children, tree)?;
        let skips = self.rng.u8(..16) == 0;
        skips.then(|| note("skip"));
        Ok(!skips)
    }

    /// What a hook of `VisitMut` leaves in its node's place.
    pub fn assign(&mut self, stage: Stage, tree: Tree) -> Result<Tree, ()> {
        self.see(stage, &tree)?;
        if !self.changes() {
            return Ok(tree);
        }
        note("assign");
        Ok(random(self.rules, tree.node(), 2, &mut self.rng).unwrap_or(tree))
    }

    /// What a transform's hook returns.
    pub fn replace(&mut self, stage: Stage, tree: Tree) -> Result<Results, ()> {
        self.see(stage, &tree)?;
        let node = tree.node();
        let Context { target, absence, many } = self.rules.contexts[node];
        let same = tree.raise(self.rules, target);
        if !self.changes() {
            return Ok(vec![Some(same)]);
        }
        let count = if many { self.rng.usize(..4) } else { 1 };
        (count != 1).then(|| note(if count == 0 { "delete" } else { "splice" }));
        let result = |_| {
            if absence && self.rng.u8(..4) == 0 {
                note("omit");
                return None;
            }
            let other =
                random(self.rules, target, 2, &mut self.rng).unwrap_or_else(|| same.clone());
            if self.rules.is_choice(node) && other.narrow(self.rules, node).is_none() {
                note("leave the choice");
            }
            Some(other)
        };
        Ok((0..count).map(result).collect())
    }

    fn changes(&mut self) -> bool {
        let changes = self.changes_left > 0 && self.rng.u8(..3) == 0;
        self.changes_left -= u8::from(changes);
        changes
    }
}

/// A closure for `for_each_mut`. Having one type for all roots, it compiles one walk.
pub fn assigning<N: Mirror>(script: &mut Script<'_>) -> impl FnMut(&mut N) {
    |node| *node = N::typed(&script.assign(Stage::Pre, node.tree()).unwrap())
}

/// The same for `rewrite`.
pub fn replacing<N: Mirror, R: Mirror>(
    script: &mut Script<'_>,
    stage: Stage,
) -> impl FnMut(N) -> R {
    move |node| R::of_results(script.replace(stage, node.tree()).unwrap())
}
