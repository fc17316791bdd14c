//! Walks over graphs, given as each vertex's successors. None recurses, since a grammar may be one
//! long chain.

use std::collections::HashSet;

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

/// Edges, as vertex and position, without which there is no cycle.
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

struct Search {
    finished: Vec<usize>,
    back_edges: HashSet<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    New,
    Open,
    Finished,
}

fn search(edges: &[Vec<usize>]) -> Search {
    let mut result = Search { finished: Vec::new(), back_edges: HashSet::new() };
    let mut states = vec![State::New; edges.len()];
    for root in 0..edges.len() {
        let mut path = Vec::from_iter((states[root] == State::New).then_some((root, 0)));
        while let Some((vertex, position)) = path.pop() {
            let Some(&next) = edges[vertex].get(position) else {
                states[vertex] = State::Finished;
                result.finished.push(vertex);
                continue;
            };
            states[vertex] = State::Open;
            path.push((vertex, position + 1));
            match states[next] {
                State::New => path.push((next, 0)),
                State::Open => drop(result.back_edges.insert((vertex, position))),
                State::Finished => {}
            }
        }
    }
    result
}
