//! Plans how each field of the source becomes its namesake: the target's field of the same name.

use std::collections::BTreeMap;

use super::conversions::{self, Fit};
use super::names::Pairing;
use super::wrappers::Wrappers;
use crate::errors::Errors;
use crate::model::lowering::{
    Collection, Conversion, Home, Pairs, Plan, Pointer, Rebuild, Request, Type, WrapperPlan,
};
use crate::model::{Arity, Holder, Node, NodeId, Role};
use crate::tokens::text;

/// What the plans of all fields need.
pub struct Planned {
    /// For each node that a field holds in both grammars, the arity that all such fields allow.
    pub places: Vec<Option<Arity>>,
    pub pairs: Pairs,
    pub wrappers: BTreeMap<usize, WrapperPlan>,
}

pub struct Planner<'a> {
    pub(super) request: &'a Request,
    pairing: &'a Pairing,
    places: Vec<Option<Arity>>,
    pairs: Pairs,
    pub(super) wrappers: Wrappers,
    pub(super) conversions: &'a [Conversion],
    /// For each conversion, how near it has come to fitting a field.
    fits: Vec<Fit>,
    /// Whether the field at hand has nodes only inside wrappers, where its type does not show them.
    hides_nodes: bool,
}

impl<'a> Planner<'a> {
    pub fn new(request: &'a Request, pairing: &'a Pairing) -> Self {
        Planner {
            request,
            pairing,
            places: vec![None; pairing.namesakes.len()],
            pairs: Pairs::new(),
            wrappers: Wrappers::default(),
            conversions: &request.conversions,
            fits: vec![Fit::None; request.conversions.len()],
            hides_nodes: false,
        }
    }

    /// Reports the unused conversions.
    pub fn finish(self, errors: &mut Errors) -> Planned {
        conversions::report(self.request, &self.fits, errors);
        Planned { places: self.places, pairs: self.pairs, wrappers: self.wrappers.used }
    }

    /// How a production becomes the target's production of the same name, or why it cannot.
    pub fn rebuild(&mut self, node: &Node) -> Rebuild {
        let Request { source, target, .. } = self.request;
        let Some(namesake) = self.pairing.namesakes[node.id].map(|id| &target.grammar.nodes[id])
        else {
            return Rebuild::Missing(format!("the target has no `{}`", node.ident));
        };
        if namesake.is_choice() {
            return Rebuild::Missing(format!("the target's `{}` is a choice", namesake.ident));
        }
        let (mut plans, mut changes) = (Vec::new(), Vec::new());
        let positions = self.pairing.positions(node, namesake);
        for (index, field) in node.fields().iter().enumerate() {
            let name = &field.name;
            let Some(position) = positions[index] else {
                changes.extend((!field.is_meta()).then(|| format!("`{name}` was dropped")));
                continue;
            };
            let (from, to) = (&source.types[node.id][index], &target.types[namesake.id][position]);
            // Moving a wrapper whole would skip the hooks of the nodes in it.
            let is_child = matches!(field.role, Role::Child);
            self.hides_nodes = is_child && from.is_same(to);
            let plan = self.plan(from, to, Arity::ONE);
            match plan.filter(|plan| !(is_child && matches!(plan, Plan::Keep(..)))) {
                Some(plan) => {
                    self.record(&plan, node.id);
                    plans.push((index, position, plan));
                }
                None if from.is_named_like(to) => {
                    changes.push(format!("`{name}` needs a conversion of `{from}`"));
                }
                None => changes.push(format!("`{name}` was `{from}` and is `{to}`")),
            }
        }
        let added = namesake.fields().iter().enumerate();
        let added = added.filter(|(at, field)| !field.is_meta() && !positions.contains(&Some(*at)));
        changes.extend(added.map(|(_, field)| format!("`{}` is new", field.name)));
        if changes.is_empty() {
            Rebuild::Fields(namesake.id, plans)
        } else {
            self.note_renamed(node, namesake, &positions);
            Rebuild::Missing(changes.join(", and "))
        }
    }

    /// Notes each conversion that would fit between a dropped field and a new one, so that its
    /// error can say that the field was renamed.
    fn note_renamed(&mut self, node: &Node, namesake: &Node, positions: &[Option<usize>]) {
        let Request { source, target, .. } = self.request;
        let dropped = node.fields().iter().zip(&source.types[node.id]).zip(positions);
        for ((old, from), _) in dropped.filter(|(_, position)| position.is_none()) {
            let added = namesake.fields().iter().zip(&target.types[namesake.id]).enumerate();
            for (_, (new, to)) in added.filter(|(at, _)| !positions.contains(&Some(*at))) {
                for (from, to) in from.walk().into_iter().zip(to.walk()) {
                    let fit = Fit::Renamed(text(&node.ident), old.name.clone(), new.name.clone());
                    self.note(&fit, |it| it.fits(from, to) && !from.is_same(to));
                }
            }
        }
    }

    fn note(&mut self, fit: &Fit, applies: impl Fn(&Conversion) -> bool) {
        for (conversion, best) in self.conversions.iter().zip(&mut self.fits) {
            if fit > best && applies(conversion) {
                *best = fit.clone();
            }
        }
    }

    fn record(&mut self, plan: &Plan, holder: NodeId) {
        match plan {
            Plan::Node(node, allowed) => {
                let Arity { absence, many } = self.places[*node].unwrap_or(Arity::BOTH);
                self.places[*node] =
                    Some(Arity { absence: absence && allowed.absence, many: many && allowed.many });
            }
            Plan::List(node) => self.record(&Plan::Node(*node, Arity::MANY), holder),
            Plan::Pair(from, to) => {
                self.pairs.entry((*from, *to)).or_insert(holder);
            }
            Plan::Wrapper(index) => {
                if let Some(wrapper) = self.wrappers.plans[*index].take() {
                    wrapper.plans().for_each(|inner| self.record(inner, holder));
                    self.wrappers.used.insert(*index, wrapper);
                }
            }
            _ => plan.inner().iter().for_each(|inner| self.record(inner, holder)),
        }
    }

    /// The plan that turns a `from` into a `to`, if there is one. `allowed` is the arity that the
    /// place of `to` allows.
    pub(super) fn plan(&mut self, from: &Type, to: &Type, allowed: Arity) -> Option<Plan> {
        if let Some(plan) = self.conversion(from, to) {
            return Some(plan);
        }
        if let (Some(from), Some(to)) = (from.node, to.node) {
            let is_kept = self.pairing.namesakes[from] == Some(to);
            return Some(if is_kept { Plan::Node(from, allowed) } else { Plan::Pair(from, to) });
        }
        if let Some(plan) = self.wrapper(from, to) {
            return Some(plan);
        }
        let is_kept = |plan: &Plan| plan.inner().iter().all(|it| matches!(it, Plan::Keep(..)));
        match self.contents(from, to, allowed) {
            Some(Plan::List(node)) => Some(Plan::List(node)),
            Some(plan) if !is_kept(&plan) => Some(plan),
            _ if from.is_same(to) => Some(Plan::Keep(from.clone(), to.clone())),
            _ => self.variants(from, to),
        }
    }

    fn conversion(&mut self, from: &Type, to: &Type) -> Option<Plan> {
        let conversions = self.conversions;
        if !conversions.iter().any(|it| it.takes(from)) {
            return None;
        }
        let is_retyped = self.is_retyped(from, to);
        let is_needed = |it: &Conversion| is_retyped || it.tells_apart(from, to);
        self.note(&Fit::Unchanged, |it| it.fits(from, to) && !is_needed(it));
        self.note(&Fit::Wrapped, |it| is_retyped && it.wraps(from, to));
        let fitting =
            conversions.iter().enumerate().filter(|(_, it)| it.fits(from, to) && is_needed(it));
        let (borrows, index) =
            fitting.map(|(index, it)| (!it.from.is_named_like(from), index)).min()?;
        self.fits[index] = Fit::Exact;
        let (from, to, is_presumed) = (from.clone(), to.clone(), !is_retyped && from.is_same(to));
        Some(Plan::Convert { index, borrows, from, to, is_presumed })
    }

    /// Whether turning `from` into `to` takes more than keeping the values and lowering each node
    /// to its namesake. Only then does a user's conversion apply. One may also replace the
    /// default for a wrapper.
    fn is_retyped(&mut self, from: &Type, to: &Type) -> bool {
        let conversions = std::mem::take(&mut self.conversions);
        let plain = self.plan(from, to, Arity::ONE);
        self.conversions = conversions;
        let retypes =
            |it: &Plan| matches!(it, Plan::Pair(..) | Plan::Variants(..) | Plan::Wrapper(_));
        plain.is_none_or(|plan| plan.any(retypes))
            || self.hides_nodes && from.walk().iter().any(|it| matches!(it.home, Home::Grammar(_)))
    }

    /// The plan for two enums of one name, if the target's lacks no variant.
    fn variants(&self, from: &Type, to: &Type) -> Option<Plan> {
        let Request { source, target, .. } = self.request;
        let (old, new) =
            (source.enumerations.get(&from.name)?, target.enumerations.get(&from.name)?);
        let is_declared = [from, to].iter().all(|it| matches!(it.home, Home::Grammar(_)));
        let is_covered =
            old.variants.iter().all(|old| new.variants.iter().any(|new| text(new) == text(old)));
        (is_declared && from.name == to.name && is_covered)
            .then(|| Plan::Variants(from.clone(), to.clone()))
    }

    /// The plan for two uses of one container, such as `Vec<A>` and `Vec<B>`.
    fn contents(&mut self, from: &Type, to: &Type, allowed: Arity) -> Option<Plan> {
        let is_alike = from.name == to.name && from.parts.len() == to.parts.len();
        if !(is_alike && from.may_be_container() && to.may_be_container()) {
            return None;
        }
        let mut item = |from: &Type, to: &Type, allowed| self.plan(from, to, allowed).map(Box::new);
        let pointer = match &*from.name {
            "Box" => Some((Pointer::Box, Holder::Box)),
            "Subtree" => Some((Pointer::Subtree, Holder::Subtree)),
            "Rc" => Some((Pointer::Rc, Holder::Reference)),
            "Arc" => Some((Pointer::Arc, Holder::Reference)),
            _ => None,
        };
        let collection = match (&*from.name, to.parts.first().cloned()) {
            ("BinaryHeap" | "BTreeSet" | "BTreeMap", Some(key)) => Collection::Sorted(key),
            ("HashSet" | "HashMap" | "IndexMap", Some(key)) => Collection::Hashed(key),
            _ => Collection::Other,
        };
        Some(match (&*from.name, pointer, &from.parts[..], &to.parts[..]) {
            (_, Some((pointer, holder)), [from], [to]) => {
                let is_slice = from.name == Type::SLICE && to.name == Type::SLICE;
                let plan = match is_slice {
                    true => item(&from.parts[0], &to.parts[0], Arity::ONE)?,
                    false => item(from, to, allowed.inside(&holder))?,
                };
                let content = if is_slice { &from.parts[0] } else { from };
                if pointer.is_shared() && !self.can_unshare(content) {
                    return None;
                }
                match is_slice {
                    true => Plan::Items(Collection::Slice(pointer, content.clone()), plan),
                    false => Plan::Pointer(pointer, content.clone(), plan),
                }
            }
            ("Option", _, [from], [to]) => {
                Plan::Optional(item(from, to, allowed.inside(&Holder::Option))?)
            }
            ("Vec", _, [from], [to]) => match *item(from, to, Arity::MANY)? {
                Plan::Node(node, _) => Plan::List(node),
                plan => Plan::Items(Collection::Vec, Box::new(plan)),
            },
            (Type::ARRAY, _, [from_item], [to_item]) if from.others == to.others => {
                Plan::Items(Collection::Array, item(from_item, to_item, Arity::ONE)?)
            }
            ("SmallVec", _, [from], [to]) if from.name == Type::ARRAY && to.name == Type::ARRAY => {
                Plan::Items(collection, item(&from.parts[0], &to.parts[0], Arity::ONE)?)
            }
            (
                "VecDeque" | "LinkedList" | "BinaryHeap" | "BTreeSet" | "HashSet" | "ThinVec",
                _,
                [from, ..],
                [to, ..],
            ) => Plan::Items(collection, item(from, to, Arity::ONE)?),
            ("BTreeMap" | "HashMap" | "IndexMap", _, [_, _, ..], _) => {
                match self.tuple(&from.parts[..2], &to.parts[..2])? {
                    Plan::Tuple(plans) if plans.iter().all(|it| matches!(it, Plan::Keep(..))) => {
                        return None;
                    }
                    entry => Plan::Items(collection, Box::new(entry)),
                }
            }
            (Type::TUPLE, _, from, to) => self.tuple(from, to)?,
            _ => return None,
        })
    }

    fn tuple(&mut self, from: &[Type], to: &[Type]) -> Option<Plan> {
        // Every element is planned even after one fails, so that a conversion which fits a later
        // one is not reported as unused.
        let plans: Vec<_> =
            from.iter().zip(to).map(|(from, to)| self.plan(from, to, Arity::ONE)).collect();
        plans.into_iter().collect::<Option<_>>().map(Plan::Tuple)
    }

    /// Whether `content` can be taken out of an `Rc` or `Arc` that others may share. Its nodes need
    /// `Clone` for that, unless the lowering only borrows.
    fn can_unshare(&self, content: &Type) -> bool {
        let nodes = &self.request.source.grammar.nodes;
        let mut held = content.walk().into_iter().filter_map(|part| part.node);
        self.request.borrows || held.all(|id| nodes[id].has("Clone"))
    }
}
