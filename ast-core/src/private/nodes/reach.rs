//! Which nodes can contain which, worked out at compile time.
//!
//! A search for `Print` need not enter an `Expr` field if no expression can hold a `Print`.
//! `#[prune]`, `find_all`, `for_each_mut` and `rewrite` each build a [`Reach`] as a constant, and
//! ask it before they enter a field.

use core::marker::PhantomData;

/// The size of the bit set in a [`Reach`]. The macro refuses a grammar with more nodes.
const MAX_NODES: usize = 8192;

/// Which nodes of a grammar hold which. A node's id is its index in `holders`.
#[derive(Clone, Copy)]
pub struct Graph {
    /// Each node's name as hooks spell it (`add` for `pre_add`) and its id, sorted by name.
    pub names: &'static [(&'static str, u16)],
    /// For each node, the choices and productions that hold it directly.
    pub holders: &'static [&'static [u16]],
    /// Replaces `holders` in a grammar in place, whose macro cannot see the fields. Given a node's
    /// id and the nodes sought, it says whether that node is or can contain one of them.
    pub leads: Option<fn(usize, &Reach) -> bool>,
}

impl Graph {
    /// The id of the node, or of the entry of `hooks(..)`, that hooks call `name`.
    pub(crate) const fn id_of(self, name: &str) -> Option<usize> {
        id_of(self.names, name.as_bytes())
    }
}

/// Implemented by the generated type that stands for a grammar.
#[doc(hidden)]
pub trait Grammar {
    const GRAPH: Graph;
}

/// The graph of the grammar that a pass walks. `#[prune]` sees only `impl Visit for Pass` and
/// cannot name the grammar, so it passes the trait's hidden `__grammar` method, whose return type
/// does.
pub const fn graph_of<V: ?Sized, G: Grammar>(_: fn(&V) -> PhantomData<G>) -> Graph {
    G::GRAPH
}

/// The nodes that are, or can contain, a node of interest.
pub struct Reach {
    /// One bit for each node id. If `leads` is set, only the nodes of interest have their bit set,
    /// and `leads` finds the nodes that contain them.
    nodes: [u64; MAX_NODES / 64],
    leads: Option<fn(usize, &Reach) -> bool>,
}

impl Reach {
    const fn empty(graph: Graph) -> Self {
        Reach { nodes: [0; MAX_NODES / 64], leads: graph.leads }
    }

    pub const fn of_node(graph: Graph, id: usize) -> Self {
        Self::empty(graph).with(graph, id)
    }

    /// The reach of the nodes called `names`. An unknown name is ignored: it comes from a misspelt
    /// hook, which rustc reports anyway.
    pub const fn of_names(graph: Graph, mut names: &[&str]) -> Self {
        let mut reach = Self::empty(graph);
        while let [name, rest @ ..] = names {
            if let Some(id) = graph.id_of(name) {
                reach = reach.with(graph, id);
            }
            names = rest;
        }
        reach
    }

    #[inline(always)]
    pub fn contains(&self, id: usize) -> bool {
        match self.leads {
            Some(leads) => leads(id, self),
            None => self.has(id),
        }
    }

    /// The bits of the nodes from id `first` on, lowest first. They end with the `u64` that holds
    /// `first`, or when the `usize` is full.
    #[inline(always)]
    pub(crate) fn bits(&self, first: usize) -> usize {
        (self.nodes[first / 64] >> (first % 64)) as usize
    }

    #[inline(always)]
    pub(crate) const fn has(&self, id: usize) -> bool {
        self.nodes[id / 64] & (1 << (id % 64)) != 0
    }

    /// Adds the node `id`, the nodes that hold it, the nodes that hold those, and so on.
    const fn with(mut self, graph: Graph, id: usize) -> Self {
        if self.has(id) {
            return self;
        }
        let mut pending: [u16; MAX_NODES] = [0; MAX_NODES];
        let mut count = 0;
        let mut found: &[u16] = &[id as u16];
        loop {
            while let [id, rest @ ..] = found {
                if !self.has(*id as usize) {
                    self.nodes[*id as usize / 64] |= 1 << (*id % 64);
                    pending[count] = *id;
                    count += 1;
                }
                found = rest;
            }
            if count == 0 || graph.leads.is_some() {
                return self;
            }
            count -= 1;
            found = graph.holders[pending[count] as usize];
        }
    }
}

/// The id that `sorted` gives for `name`. The search is written out because `binary_search` is not
/// `const`.
const fn id_of(sorted: &[(&str, u16)], name: &[u8]) -> Option<usize> {
    let mut low = 0;
    let mut high = sorted.len();
    while low < high {
        let middle = low.midpoint(high);
        let mut left = sorted[middle].0.as_bytes();
        let mut right = name;
        while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right)
            && *a == *b
        {
            (left, right) = (left_rest, right_rest);
        }
        match (left, right) {
            ([], []) => return Some(sorted[middle].1 as usize),
            ([], _) => low = middle + 1,
            ([a, ..], [b, ..]) if *a < *b => low = middle + 1,
            _ => high = middle,
        }
    }
    None
}
