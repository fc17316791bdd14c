//! What the manual says of a grammar: the routes through its choices, and what hooks return.

use std::collections::VecDeque;

use crate::generator::{self, Description};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Enter,
    Pre,
    Children,
    Post,
    Leave,
}

/// A node's hooks return its `target`, and may be allowed none or many.
#[derive(Clone, Copy)]
pub struct Context {
    pub target: usize,
    pub absence: bool,
    pub many: bool,
}

pub struct Rules {
    pub grammar: Description,
    pub contexts: Vec<Context>,
}

impl Rules {
    pub fn new(seed: u64) -> Self {
        let mut rules = Rules { grammar: generator::grammar(seed), contexts: Vec::new() };
        for node in rules.nodes() {
            let context = rules.context(node);
            rules.contexts.push(context);
        }
        rules
    }

    /// Each choice comes before its members.
    pub fn nodes(&self) -> std::ops::Range<usize> {
        0..self.grammar.len()
    }

    pub fn members(&self, node: usize) -> &[usize] {
        &self.grammar.0[node].members
    }

    pub fn is_choice(&self, node: usize) -> bool {
        !self.members(node).is_empty()
    }

    pub fn holders(&self, node: usize) -> Vec<usize> {
        self.nodes().filter(|choice| self.grammar.holds(*choice, node)).collect()
    }

    pub fn is_in_field(&self, node: usize) -> bool {
        self.grammar.slots().any(|slot| slot.node == node)
    }

    fn is_used(&self, node: usize) -> bool {
        self.grammar.slots().any(|slot| self.grammar.fits(node, slot.node))
    }

    pub fn is_boxed(&self, node: usize) -> bool {
        !self.is_choice(node) && self.contexts[node].target != node
    }

    /// A choice that no field uses has transform hooks only if its members' results fit it.
    pub fn transforms(&self, node: usize) -> bool {
        let fits = |member: &usize| {
            let Context { target, absence, many } = self.contexts[*member];
            let is_one = !absence && !many || self.grammar.packs(*member);
            self.transforms(*member) && self.grammar.fits(target, node) && is_one
        };
        self.is_used(node) || self.members(node).iter().all(fits)
    }

    /// The choices from `choice` down to `node`, by the shortest route and then the first declared.
    pub fn route(&self, choice: usize, node: usize) -> Vec<usize> {
        let mut pending = VecDeque::from([(choice, Vec::new())]);
        loop {
            let (last, above) = pending.pop_front().expect("the node fits the choice");
            if last == node {
                return above;
            }
            let route = [above, vec![last]].concat();
            pending.extend(self.members(last).iter().map(|member| (*member, route.clone())));
        }
    }

    fn allows_many(&self, node: usize) -> bool {
        let mut own = self.grammar.slots().filter(|slot| slot.node == node);
        self.grammar.packs(node)
            || own.all(|slot| slot.many)
                && self.holders(node).iter().all(|it| self.allows_many(*it))
    }

    fn context(&self, node: usize) -> Context {
        let grammar = &self.grammar;
        if !self.is_used(node) {
            return Context { target: node, absence: false, many: false };
        }
        let absence = grammar.slots().all(|slot| slot.absence || !grammar.fits(node, slot.node));
        let many = self.allows_many(node);
        if self.is_in_field(node) || grammar.packs(node) {
            return Context { target: node, absence, many };
        }
        let mut holders = self.holders(node);
        holders.retain(|holder| self.is_used(*holder));
        let candidates = Vec::from_iter((0..node).filter(|choice| {
            let context = self.contexts[*choice];
            grammar.fits(node, *choice)
                && (context.absence, context.many) == (absence, many)
                && holders.iter().all(|holder| grammar.fits(*choice, self.contexts[*holder].target))
        }));
        // The first has none of the others above it.
        Context { target: candidates.first().copied().unwrap_or(node), absence, many }
    }
}
