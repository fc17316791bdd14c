//! Which emitters a grammar needs, and how many of them go in one expansion.
//!
//! rust-analyzer drops an expansion of more than [`EDITOR_LIMIT`] tokens. Counting the tokens would
//! take as long as making them, so their number is estimated from the model.

use super::structure::walk::Access;
use super::types::{conversions, methods, narrowing};
use super::{
    Output, hooks, inherit, metadata, node_mut, path, patterns, reflect, structure, types,
};
use crate::model::{Grammar, Node, Parameters};
use crate::tokens::count;

pub const EDITOR_LIMIT: usize = 2_097_152;

/// One emitter. Jobs may land in different expansions, so they cannot share hidden helpers.
#[derive(Clone, Copy)]
pub struct Job {
    pub emit: fn(&Grammar, &mut Output),
    /// The most tokens that the emitter writes for each 100 of [`weight`], over the grammars in
    /// `tests::sizes`.
    pub share: usize,
}

/// The share of the module's own items, with the macro that exports them. Like [`CALL`], it leaves
/// room for the user's documentation.
const ITEMS: usize = 200;
/// The share of the macro call that asks for the next part.
const CALL: usize = 50;

pub fn of(grammar: &Grammar) -> Vec<Job> {
    use hooks::transform::{self, Outcome};
    use structure::walk;

    let apis = grammar.apis;
    let handed = grammar.inherited.len();
    // With `inherit(..)`, each default hook says that it has run.
    let defaults = if handed > 0 { 40 } else { 0 };
    let job = |is_wanted: bool, share, emit| is_wanted.then_some(Job { emit, share });
    // Paths and `NodeMut` add to the code of each walk.
    let of_walk = |share: usize| if apis.path || apis.reflect_mut { share * 5 / 4 } else { share };
    let jobs = [
        job(true, 85, types::emit),
        job(true, 650, methods::emit),
        job(true, 420, conversions::emit),
        job(true, 5, narrowing::emit),
        job(apis.patterns || apis.reflect || apis.content_hash, 120, structure::compare::emit),
        job(apis.content_hash, 190, structure::hash::emit),
        job(apis.patterns || apis.reflect, 140, structure::fields::emit),
        job(apis.visit || has_other_readers(grammar), of_walk(290), |own, out| {
            walk::emit(own, Access::Shared, out);
        }),
        job(apis.visit, of_walk(435), |own, out| hooks::visit::emit(own, Access::Shared, out)),
        job(apis.observe, 785, hooks::observe::emit),
        job(apis.visit_mut, of_walk(260), |own, out| walk::emit(own, Access::Mutable, out)),
        job(apis.visit_mut, of_walk(410), |own, out| hooks::visit::emit(own, Access::Mutable, out)),
        job(apis.transforms(), 45, transform::results),
        job(apis.transform, of_walk(585) + defaults, |own, out| {
            transform::emit(own, Outcome::Certain, out)
        }),
        job(apis.try_transform, of_walk(730) + defaults, |own, out| {
            transform::emit(own, Outcome::Fallible, out)
        }),
        job(handed > 0, 230 * handed, inherit::grammar::emit_searches),
        job(handed > 0, 250 * handed, inherit::grammar::emit_legacies),
        job(handed > 0 && apis.transform, 270, |own, out| {
            transform::inherit::emit(own, Outcome::Certain, out)
        }),
        job(handed > 0 && apis.try_transform, 330, |own, out| {
            transform::inherit::emit(own, Outcome::Fallible, out)
        }),
        job(apis.patterns, 135, patterns::emit),
        job(apis.reflect, 370, reflect::emit),
        job(apis.reflect, 40, structure::report::emit),
        job(apis.reflect, 180, hooks::seekers::emit),
        job(apis.path, 110, path::emit),
        job(apis.reflect_mut, 100, node_mut::emit),
        job(apis.reflect_mut, 400, metadata::emit),
        job(apis.fold, 240, hooks::fold::emit),
    ];
    jobs.into_iter().flatten().filter(|_| !grammar.nodes.is_empty()).collect()
}

/// Whether anything but `Visit` walks the fields: `Observe`, or a search for a type with hooks.
fn has_other_readers(grammar: &Grammar) -> bool {
    grammar.apis.observe || grammar.apis.reflect && !grammar.hooks.is_empty()
}

/// The one job of a grammar in place. `#[derive(Node)]` writes the code for the fields, so the
/// module is small and is never split.
pub fn in_place(grammar: &Grammar) -> Vec<Job> {
    let emit = |grammar: &Grammar, output: &mut Output| {
        grammar.in_place.iter().for_each(|own| super::in_place::emit(grammar, own, output));
    };
    Vec::from_iter((!grammar.nodes.is_empty()).then_some(Job { emit, share: 0 }))
}

/// The jobs of each expansion. The first also has the module's items.
pub fn parts(grammar: &Grammar) -> Vec<Vec<Job>> {
    let room =
        if grammar.module.is_spread { 0 } else { EDITOR_LIMIT * 100 / weight(grammar).max(1) };
    let mut parts = vec![(ITEMS, Vec::new())];
    for job in of(grammar) {
        match parts.iter_mut().find(|(taken, _)| taken + job.share + CALL <= room) {
            Some((taken, jobs)) => {
                *taken += job.share;
                jobs.push(job);
            }
            None => parts.push((job.share, vec![job])),
        }
    }
    parts.into_iter().map(|(_, jobs)| jobs).collect()
}

/// The size of a grammar, in units that the output of every job is roughly proportional to.
pub fn weight(grammar: &Grammar) -> usize {
    let Parameters { declared, bounds, .. } = &grammar.parameters;
    let generics = count(declared.clone()) + count(bounds.clone());
    let of_node = |node: &Node| {
        let routes = grammar.hierarchy.under[node.id].values().map(|descent| descent.route.len());
        30 + 15 * node.fields().len() + 25 * routes.sum::<usize>()
    };
    let of_slots = grammar.slots.iter().map(|slot| 5 * slot.shape.walk().len().pow(2).min(400));
    let plain = grammar.nodes.iter().map(of_node).chain(of_slots).sum::<usize>();
    plain * (30 + generics) / 30
}
