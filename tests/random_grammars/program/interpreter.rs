//! The order of hooks, as `docs/visiting.md`, `docs/transforming.md` and `docs/queries.md` give it.

use crate::generator::Slot;
use crate::rules::{Context, Rules, Stage};
use crate::script::Script;
use crate::tree::{Results, Tree, pack};

/// A pass that has `hooks`. It prunes nothing, since pruning must not show.
pub struct Interpreter<'a, 'r> {
    pub rules: &'r Rules,
    pub hooks: &'a [(Stage, usize)],
    pub script: &'a mut Script<'r>,
}

/// Which hooks run on the way from a choice down to its production.
#[derive(Clone, Copy, PartialEq)]
enum Nested {
    Choices,
    ProductionOnly,
}

impl Interpreter<'_, '_> {
    fn has(&self, stage: Stage, tree: &Tree) -> bool {
        self.hooks.contains(&(stage, tree.node()))
    }

    fn descends(&mut self, tree: &Tree) -> Result<bool, ()> {
        Ok(!self.has(Stage::Children, tree) || self.script.descends(tree)?)
    }

    pub fn visit(&mut self, tree: &Tree, mutates: bool) -> Result<Tree, ()> {
        if !matches!(tree, Tree::Node(..)) {
            return tree.map_parts(|part| self.visit(part, mutates));
        }
        let mut tree = tree.clone();
        for stage in [Stage::Enter, Stage::Pre, Stage::Children, Stage::Post, Stage::Leave] {
            match stage {
                Stage::Children if self.descends(&tree)? => {
                    tree = tree.map_parts(|part| self.visit(part, mutates))?;
                }
                Stage::Children => {}
                _ if !self.has(stage, &tree) => {}
                _ if mutates => tree = self.script.assign(stage, tree)?,
                _ => self.script.see(stage, &tree)?,
            }
        }
        Ok(tree)
    }

    /// With a `Fold` that rebuilds each production from the results of its children.
    pub fn fold(&mut self, tree: &Tree) -> Result<Tree, ()> {
        let result = tree.map_parts(|part| self.fold(part))?;
        match tree {
            Tree::Node(node, ..) if self.rules.is_choice(*node) => Ok(result.member().clone()),
            Tree::Node(..) => self.script.see(Stage::Post, &result).map(|()| result),
            _ => Ok(result),
        }
    }

    /// The three steps, each on what the one before returned.
    pub fn transform(&mut self, tree: &Tree) -> Result<Results, ()> {
        let (rules, node) = (self.rules, tree.node());
        let results = self.pre(tree)?;
        self.each(results, |this, result| match result.narrow(rules, node) {
            Some(tree) if rules.is_choice(node) => {
                let tree = this.children(&tree, Nested::Choices)?;
                this.post(&tree)
            }
            _ => {
                let tree = this.children(&result, Nested::ProductionOnly)?;
                this.production_hook(Stage::Post, &tree)
            }
        })
    }

    fn each(
        &mut self,
        results: Results,
        mut step: impl FnMut(&mut Self, Tree) -> Result<Results, ()>,
    ) -> Result<Results, ()> {
        let mut all = Vec::new();
        for result in results {
            all.extend(result.map_or(Ok(vec![None]), |tree| step(self, tree))?);
        }
        Ok(all)
    }

    fn hook(&mut self, stage: Stage, tree: &Tree) -> Result<Results, ()> {
        if self.has(stage, tree) {
            return self.script.replace(stage, tree.clone());
        }
        Ok(vec![Some(tree.clone().raise(self.rules, self.rules.contexts[tree.node()].target))])
    }

    /// Outermost first. Once a result is outside its choice, only the production's hook follows.
    fn pre(&mut self, tree: &Tree) -> Result<Results, ()> {
        let (rules, node) = (self.rules, tree.node());
        let results = self.hook(Stage::Pre, tree)?;
        if !rules.is_choice(node) {
            return Ok(results);
        }
        self.each(results, |this, result| match result.narrow(rules, node) {
            Some(tree) => this.in_member(&tree, Self::pre),
            None => this.production_hook(Stage::Pre, &result),
        })
    }

    /// Innermost first, and a choice's only on the results that still fit it.
    fn post(&mut self, tree: &Tree) -> Result<Results, ()> {
        let (rules, node) = (self.rules, tree.node());
        if !rules.is_choice(node) {
            return self.hook(Stage::Post, tree);
        }
        let results = self.in_member(tree, Self::post)?;
        self.each(results, |this, result| match result.narrow(rules, node) {
            Some(tree) => this.hook(Stage::Post, &tree),
            None => Ok(vec![Some(result)]),
        })
    }

    fn production_hook(&mut self, stage: Stage, tree: &Tree) -> Result<Results, ()> {
        if !self.rules.is_choice(tree.node()) {
            return self.hook(stage, tree);
        }
        self.in_member(tree, |this, member| this.production_hook(stage, member))
    }

    /// Makes the results of `step` on the member of `tree` those of its choice. One that fits the
    /// member goes back by that route.
    fn in_member(
        &mut self,
        tree: &Tree,
        step: impl FnOnce(&mut Self, &Tree) -> Result<Results, ()>,
    ) -> Result<Results, ()> {
        let (rules, choice, member) = (self.rules, tree.node(), tree.member().node());
        let Context { target, absence, many } = rules.contexts[choice];
        let results = step(self, tree.member())?;
        let results = if many { results } else { self.packed(member, results, absence) };
        let back = |result: Tree| {
            let by_route = result.narrow(rules, member).map(|tree| Tree::choice(choice, tree));
            by_route.unwrap_or(result).raise(rules, target)
        };
        Ok(results.into_iter().map(|result| result.map(back)).collect())
    }

    /// The results of `node` where there is room for one.
    fn packed(&self, node: usize, results: Results, allows_absence: bool) -> Results {
        let mut items = Vec::from_iter(results.into_iter().flatten());
        vec![match items.len() {
            1 => items.pop(),
            0 if allows_absence => None,
            _ => Some(pack(self.rules, node, &items)),
        }]
    }

    fn children(&mut self, tree: &Tree, nested: Nested) -> Result<Tree, ()> {
        let rules = self.rules;
        let is_choice = rules.is_choice(tree.node());
        if (!is_choice || nested == Nested::Choices) && !self.descends(tree)? {
            return Ok(tree.clone());
        }
        let mut slots = rules.grammar.0[tree.node()].fields.iter();
        tree.map_parts(|part| match slots.next() {
            Some(slot) => Ok(self.field(part, slot)?.remove(0)),
            None => self.children(part, nested),
        })
    }

    /// What stands in place of `part` of a field.
    fn field(&mut self, part: &Tree, slot: &Slot) -> Result<Vec<Tree>, ()> {
        Ok(match part {
            Tree::Node(..) => self.slot(part, slot)?.into_iter().map(Option::unwrap).collect(),
            Tree::List(items) => {
                let items = items.iter().map(|item| self.field(item, slot));
                vec![Tree::List(items.collect::<Result<Vec<_>, ()>>()?.concat())]
            }
            Tree::Maybe(Some(item)) if slot.absence => {
                let results = self.slot(item, slot)?.into_iter();
                results.map(|result| Tree::Maybe(result.map(Box::new))).collect()
            }
            Tree::Maybe(_) => vec![part.map_parts(|list| Ok(self.field(list, slot)?.remove(0)))?],
        })
    }

    fn slot(&mut self, tree: &Tree, slot: &Slot) -> Result<Results, ()> {
        let results = self.transform(tree)?;
        Ok(if slot.many { results } else { self.packed(slot.node, results, slot.absence) })
    }
}
