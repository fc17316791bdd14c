//! Algorithms on graphs, where `edges[v]` lists the successors of vertex `v`. None recurses, since
//! a grammar may be one long chain.

use std::collections::HashSet;

/// For each vertex, whether it is one of `starts`, or is reached from one through vertices for
/// which `may_enter` holds.
pub fn reachable(
    edges: &[Vec<usize>],
    starts: impl IntoIterator<Item = usize>,
    may_enter: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let mut seen = vec![false; edges.len()];
    let mut pending: Vec<usize> = starts.into_iter().collect();
    while let Some(vertex) = pending.pop() {
        if !std::mem::replace(&mut seen[vertex], true) {
            pending.extend(edges[vertex].iter().filter(|next| may_enter(**next)));
        }
    }
    seen
}

/// Each vertex's predecessors, once each and in order.
pub fn reversed(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (vertex, successors) in edges.iter().enumerate() {
        successors.iter().for_each(|next| reversed[*next].push(vertex));
    }
    reversed.iter_mut().for_each(Vec::dedup);
    reversed
}

/// Edges whose removal leaves no cycle. `(v, i)` stands for `edges[v][i]`.
pub fn back_edges(edges: &[Vec<usize>]) -> HashSet<(usize, usize)> {
    search(edges).back_edges
}

/// Each vertex's strongly connected component, by Kosaraju's algorithm.
pub fn components(edges: &[Vec<usize>]) -> Vec<usize> {
    let reversed = reversed(edges);
    let mut component = vec![None; edges.len()];
    for root in search(edges).finished.into_iter().rev() {
        let mut pending = vec![root];
        while let Some(vertex) = pending.pop() {
            if component[vertex].is_none() {
                component[vertex] = Some(root);
                pending.extend(&reversed[vertex]);
            }
        }
    }
    component.into_iter().flatten().collect()
}

pub fn on_cycles(edges: &[Vec<usize>]) -> Vec<bool> {
    let component = components(edges);
    let stays =
        |vertex: usize| edges[vertex].iter().any(|next| component[*next] == component[vertex]);
    (0..edges.len()).map(stays).collect()
}

/// The vertices, each after its successors unless it is on a cycle.
pub fn bottom_up(edges: &[Vec<usize>]) -> Vec<usize> {
    search(edges).finished
}

struct DepthFirst {
    finished: Vec<usize>,
    back_edges: HashSet<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    New,
    Open,
    Finished,
}

fn search(edges: &[Vec<usize>]) -> DepthFirst {
    let mut result = DepthFirst { finished: Vec::new(), back_edges: HashSet::new() };
    let mut states = vec![Progress::New; edges.len()];
    for root in 0..edges.len() {
        let mut path = Vec::from_iter((states[root] == Progress::New).then_some((root, 0)));
        while let Some((vertex, position)) = path.pop() {
            let Some(&next) = edges[vertex].get(position) else {
                states[vertex] = Progress::Finished;
                result.finished.push(vertex);
                continue;
            };
            states[vertex] = Progress::Open;
            path.push((vertex, position + 1));
            match states[next] {
                Progress::New => path.push((next, 0)),
                Progress::Open => drop(result.back_edges.insert((vertex, position))),
                Progress::Finished => {}
            }
        }
    }
    result
}
