//! Context resolution: what each node's transform hooks may return.
//!
//! A hook's result has to fit every place where the node can stand. If every `Stmt` is in a
//! `Vec<Stmt>`, a hook may return a list. One field `body: Stmt` takes that away.

use super::graph::{bottom_up, reversed};
use crate::model::{Arity, Context, Form, Hierarchy, Member, Node, NodeId, Shape, Slot};

/// What the places in which a node can stand allow, taken together.
#[derive(Clone, Default)]
struct Places {
    /// What at least one of the places allows.
    some: Arity,
    /// The first field that does not allow `None`. It is named in the hooks' docs.
    forbids_absence: Option<String>,
    /// The first field that does not allow a list.
    forbids_many: Option<String>,
    /// The first field that holds the node directly, and not through a choice.
    direct: Option<String>,
    /// Whether the node has any place at all.
    is_used: bool,
}

impl Places {
    fn all(&self) -> Arity {
        Arity {
            absence: self.is_used && self.forbids_absence.is_none(),
            many: self.is_used && self.forbids_many.is_none(),
        }
    }

    fn add(&mut self, other: &Places) {
        self.is_used |= other.is_used;
        self.some.absence |= other.some.absence;
        self.some.many |= other.some.many;
        self.forbids_absence =
            self.forbids_absence.take().or_else(|| other.forbids_absence.clone());
        self.forbids_many = self.forbids_many.take().or_else(|| other.forbids_many.clone());
    }
}

/// The context of each node, indexed by `NodeId`. `None` for a node that cannot be transformed.
pub fn of(nodes: &[Node], slots: &[Slot], hierarchy: &Hierarchy) -> Vec<Option<Context>> {
    let mut places = vec![Places::default(); nodes.len()];
    let mut seen = vec![false; slots.len()];
    for node in nodes {
        for field in node.children() {
            let place = format!("`{}::{}`", node.ident, field.name);
            let mut pending = vec![field.slot];
            while let Some(slot) = pending.pop() {
                if !std::mem::replace(&mut seen[slot], true) {
                    // Like the items of any container, a wrapper's arguments are replaced one for one.
                    let arguments = slots[slot].wrapper.iter().flat_map(|own| &own.arguments);
                    for shape in arguments.chain([&slots[slot].shape]) {
                        record(shape, Arity::ONE, &place, &mut places);
                    }
                    pending.extend(slots[slot].wrappers());
                }
            }
        }
    }
    let under: Vec<Vec<NodeId>> =
        hierarchy.under.iter().map(|under| under.keys().copied().collect()).collect();
    let above = reversed(&under);
    let order = bottom_up(&under);
    let mut resolver =
        ContextResolver { nodes, hierarchy, places, contexts: vec![None; nodes.len()] };
    for &id in order.iter().rev() {
        resolver.inherit(id);
        resolver.contexts[id] = Some(resolver.context(id, &above[id]));
    }
    for id in order {
        let fits = |member: &Member| resolver.result_fits(member.node, id);
        if !resolver.places[id].is_used && !nodes[id].members().iter().all(fits) {
            resolver.contexts[id] = None;
        }
    }
    resolver.contexts
}

fn record(shape: &Shape, allowed: Arity, place: &str, places: &mut [Places]) {
    match &shape.form {
        Form::Node(id) => {
            places[*id].direct.get_or_insert_with(|| place.to_owned());
            places[*id].add(&Places {
                some: allowed,
                forbids_absence: (!allowed.absence).then(|| place.to_owned()),
                forbids_many: (!allowed.many).then(|| place.to_owned()),
                direct: None,
                is_used: true,
            });
        }
        Form::Held(holder, item) => record(item, allowed.inside(holder), place, places),
        _ => shape.inner().into_iter().for_each(|part| record(part, Arity::ONE, place, places)),
    }
}

struct ContextResolver<'a> {
    nodes: &'a [Node],
    hierarchy: &'a Hierarchy,
    places: Vec<Places>,
    contexts: Vec<Option<Context>>,
}

impl ContextResolver<'_> {
    /// Adds to the node's places those of the choices that have it as a member.
    fn inherit(&mut self, id: NodeId) {
        for parent in &self.hierarchy.parents[id] {
            let inherited = self.places[*parent].clone();
            self.places[id].add(&inherited);
        }
        if self.nodes[id].packs() {
            self.places[id].forbids_many = None;
            self.places[id].some.many = true;
        }
    }

    fn context(&self, id: NodeId, above: &[NodeId]) -> Context {
        let own = &self.places[id];
        let target = if own.direct.is_some() || self.nodes[id].packs() || !own.is_used {
            id
        } else {
            self.most_general(id, above)
        };
        let mut reasons = Vec::from_iter(self.why_not_wider(target));
        if let Some(field) = own.forbids_many.as_ref().filter(|_| own.some.many) {
            reasons.push(format!(
                "It cannot return a list, because {field} has room for only one in its place."
            ));
        }
        if let Some(field) = own.forbids_absence.as_ref().filter(|_| own.some.absence) {
            reasons.push(format!(
                "It cannot return `None`, because its place in {field} is not an `Option`."
            ));
        }
        Context { target, arity: own.all(), reasons }
    }

    fn most_general(&self, id: NodeId, above: &[NodeId]) -> NodeId {
        let parents =
            self.hierarchy.parents[id].iter().filter(|parent| self.places[**parent].is_used);
        let bounds: Vec<NodeId> = parents
            .filter_map(|parent| self.contexts[*parent].as_ref())
            .map(|context| context.target)
            .collect();
        let candidates: Vec<NodeId> = above
            .iter()
            .copied()
            .filter(|choice| self.places[*choice].all() == self.places[id].all())
            .filter(|choice| bounds.iter().all(|bound| self.hierarchy.fits(*choice, *bound)))
            .collect();
        let is_topmost = |choice: &&NodeId| {
            candidates
                .iter()
                .all(|other| other == *choice || !self.hierarchy.fits(**choice, *other))
        };
        candidates.iter().find(is_topmost).copied().unwrap_or(id)
    }

    fn why_not_wider(&self, target: NodeId) -> Option<String> {
        let node = &self.nodes[target];
        let parents: Vec<String> = self.hierarchy.parents[target]
            .iter()
            .filter(|parent| self.places[**parent].is_used)
            .map(|parent| format!("`{}`", self.nodes[*parent].ident))
            .collect();
        let Some(wider) = parents.first() else {
            let unused = &self.nodes[*self.hierarchy.parents[target].first()?];
            return Some(format!(
                "It cannot return any `{0}`, because no field holds `{0}`.",
                unused.ident
            ));
        };
        let cause = match &self.places[target].direct {
            Some(field) => format!("{field} holds only `{}`", node.ident),
            None if node.packs() => format!("`{}` has `pack`", node.ident),
            None => format!("`{}` stands in {}", node.ident, parents.join(" and in ")),
        };
        Some(format!("It cannot return any {wider}, because {cause}; a hook of {wider} can."))
    }

    /// Whether a member's results can stand in a choice that no field uses.
    fn result_fits(&self, member: NodeId, choice: NodeId) -> bool {
        let node = &self.nodes[member];
        self.contexts[member].as_ref().is_some_and(|context| {
            self.hierarchy.fits(context.target, choice)
                && (context.arity == Arity::ONE || node.packs())
        })
    }
}
