//! Context resolution: what each node's transform hooks may return.

use super::graph::bottom_up;
use crate::model::{Form, Grammar, Node, NodeId, Shape, Wrapper};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arity {
    pub absence: bool,
    pub many: bool,
}

impl Arity {
    pub const ONE: Arity = Arity { absence: false, many: false };
    pub const OPTIONAL: Arity = Arity { absence: true, many: false };
    pub const MANY: Arity = Arity { absence: false, many: true };
    pub const BOTH: Arity = Arity { absence: true, many: true };

    /// What the items of a container allow, when the container stands where `self` is allowed.
    pub fn inside(self, wrapper: &Wrapper) -> Arity {
        match wrapper {
            Wrapper::Box | Wrapper::Subtree => self,
            Wrapper::Option => Arity { absence: true, many: self == Arity::MANY },
            Wrapper::Vec => Arity::MANY,
            _ => Arity::ONE,
        }
    }
}

#[derive(Clone)]
pub struct Context {
    /// The replacement type.
    pub target: NodeId,
    pub arity: Arity,
    /// Why the result is narrower than some of the node's slots would allow, for its docs.
    pub reasons: Vec<String>,
}

/// What a node's slots allow.
#[derive(Clone, Default)]
struct Slots {
    /// What at least one allows.
    some: Arity,
    /// The first field that does not allow it.
    forbids_absence: Option<String>,
    forbids_many: Option<String>,
    /// The first field whose type is the node itself.
    direct: Option<String>,
    is_used: bool,
}

impl Slots {
    fn all(&self) -> Arity {
        Arity {
            absence: self.is_used && self.forbids_absence.is_none(),
            many: self.is_used && self.forbids_many.is_none(),
        }
    }

    fn add(&mut self, other: &Slots) {
        self.is_used |= other.is_used;
        self.some.absence |= other.some.absence;
        self.some.many |= other.some.many;
        self.forbids_absence =
            self.forbids_absence.take().or_else(|| other.forbids_absence.clone());
        self.forbids_many = self.forbids_many.take().or_else(|| other.forbids_many.clone());
    }
}

pub fn resolve(grammar: &mut Grammar) {
    let mut slots = vec![Slots::default(); grammar.nodes.len()];
    for node in &grammar.nodes {
        for (field, slot) in node.children() {
            let place = format!("`{}::{}`", node.ident, field.name);
            record(&grammar.slots[slot].shape, Arity::ONE, &place, &mut slots);
        }
    }
    let mut above = vec![Vec::new(); grammar.nodes.len()];
    for (choice, node) in grammar.nodes.iter().enumerate() {
        node.under.keys().for_each(|id| above[*id].push(choice));
    }
    let members: Vec<Vec<NodeId>> = grammar.nodes.iter().map(|node| node.members.clone()).collect();
    let order = bottom_up(&members);
    for &id in order.iter().rev() {
        for parent in &grammar.nodes[id].parents {
            let inherited = slots[*parent].clone();
            slots[id].add(&inherited);
        }
        if packs(&grammar.nodes[id]) {
            slots[id].forbids_many = None;
            slots[id].some.many = true;
        }
        grammar.nodes[id].context = Some(context(grammar, id, &slots, &above[id]));
    }
    for id in order.into_iter().filter(|id| !slots[*id].is_used) {
        if !grammar.nodes[id].members.iter().all(|member| result_fits(grammar, *member, id)) {
            grammar.nodes[id].context = None;
        }
    }
}

fn packs(node: &Node) -> bool {
    node.definition.marks.pack.is_some()
}

fn record(shape: &Shape, allowed: Arity, place: &str, slots: &mut [Slots]) {
    match &shape.form {
        Form::Node(id) => {
            slots[*id].direct.get_or_insert_with(|| place.to_owned());
            slots[*id].add(&Slots {
                some: allowed,
                forbids_absence: (!allowed.absence).then(|| place.to_owned()),
                forbids_many: (!allowed.many).then(|| place.to_owned()),
                direct: None,
                is_used: true,
            });
        }
        Form::Value { .. } => {}
        Form::Wrapped(wrapper, item) => record(item, allowed.inside(wrapper), place, slots),
        Form::Tuple(elements) => {
            elements.iter().for_each(|element| record(element, Arity::ONE, place, slots))
        }
    }
}

fn context(grammar: &Grammar, id: NodeId, slots: &[Slots], above: &[NodeId]) -> Context {
    let own = &slots[id];
    let target = if own.direct.is_some() || packs(&grammar.nodes[id]) || !own.is_used {
        id
    } else {
        most_general(grammar, id, slots, above)
    };
    let mut reasons = Vec::from_iter(why_not_wider(grammar, target, slots));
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

fn most_general(grammar: &Grammar, id: NodeId, slots: &[Slots], above: &[NodeId]) -> NodeId {
    let parents = grammar.nodes[id].parents.iter().filter(|parent| slots[**parent].is_used);
    let bounds: Vec<NodeId> = parents
        .filter_map(|parent| grammar.nodes[*parent].context.as_ref())
        .map(|context| context.target)
        .collect();
    let candidates: Vec<NodeId> = above
        .iter()
        .copied()
        .filter(|choice| slots[*choice].all() == slots[id].all())
        .filter(|choice| bounds.iter().all(|bound| grammar.fits(*choice, *bound)))
        .collect();
    let is_topmost = |choice: &&NodeId| {
        candidates.iter().all(|other| other == *choice || !grammar.fits(**choice, *other))
    };
    candidates.iter().find(is_topmost).copied().unwrap_or(id)
}

fn why_not_wider(grammar: &Grammar, target: NodeId, slots: &[Slots]) -> Option<String> {
    let node = &grammar.nodes[target];
    let parents: Vec<String> = node
        .parents
        .iter()
        .filter(|parent| slots[**parent].is_used)
        .map(|parent| format!("`{}`", grammar.nodes[*parent].ident))
        .collect();
    let Some(wider) = parents.first() else {
        let unused = &grammar.nodes[*node.parents.first()?];
        return Some(format!(
            "It cannot return any `{0}`, because no field holds `{0}`.",
            unused.ident
        ));
    };
    let cause = match &slots[target].direct {
        Some(field) => format!("{field} holds only `{}`", node.ident),
        None if packs(node) => format!("`{}` has `pack`", node.ident),
        None => format!("`{}` stands in {}", node.ident, parents.join(" and in ")),
    };
    Some(format!("It cannot return any {wider}, because {cause}; a hook of {wider} can."))
}

/// Whether a member's results can stand in a choice that no field uses.
fn result_fits(grammar: &Grammar, member: NodeId, choice: NodeId) -> bool {
    let node = &grammar.nodes[member];
    node.context.as_ref().is_some_and(|context| {
        grammar.fits(context.target, choice) && (context.arity == Arity::ONE || packs(node))
    })
}
