//! Which nodes can contain which, worked out at compile time.

use core::marker::PhantomData;

/// The macro refuses larger grammars.
const MAX_NODES: usize = 8192;

/// A grammar's nodes, by id.
#[derive(Clone, Copy)]
pub struct Graph {
    /// Each node's name in hooks and its id, sorted.
    pub names: &'static [(&'static str, u16)],
    /// For each node, the choices and productions that hold it directly.
    pub holders: &'static [&'static [u16]],
    /// For a grammar in place, which has no `holders`: whether a node leads to one of those sought.
    pub leads: Option<fn(usize, &Reach) -> bool>,
}

#[doc(hidden)]
pub trait Grammar {
    const GRAPH: Graph;
}

/// The graph of a visitor's grammar, from its hidden `__grammar` method.
pub const fn graph_of<V: ?Sized, G: Grammar>(_: fn(&V) -> PhantomData<G>) -> Graph {
    G::GRAPH
}

/// The nodes that are, or can contain, a node of interest.
pub struct Reach {
    /// With `leads`, only the nodes of interest themselves.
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

    /// Names that are no node's are left for rustc to report at the hook.
    pub const fn of_names(graph: Graph, mut names: &[&str]) -> Self {
        let mut reach = Self::empty(graph);
        while let [name, rest @ ..] = names {
            if let Some(id) = id_of(graph.names, name.as_bytes()) {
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

    /// A word of the set, from the node `first` on.
    #[inline(always)]
    pub(crate) fn bits(&self, first: usize) -> usize {
        (self.nodes[first / 64] >> (first % 64)) as usize
    }

    #[inline(always)]
    pub(crate) const fn has(&self, id: usize) -> bool {
        self.nodes[id / 64] & (1 << (id % 64)) != 0
    }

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

/// A binary search, since the standard one is not `const`.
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
