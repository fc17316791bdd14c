//! Groups the equal subtrees of a tree in linear time.
//!
//! One walk hashes every subtree, each from the hashes of those below it. Equal hashes are then
//! confirmed by `content_eq`, parents first. Once two subtrees have proved equal, so are their
//! descendants, which therefore need no comparison of their own. No node is compared twice.

use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;
use core::{iter, ptr};

use super::equality::ContentEq;
use super::hashing::{ContentHash, Digest};

/// What a [`Digest`] notes about the nodes of one type, in pre-order.
pub struct HashLog {
    pub sought: TypeId,
    pub entries: Vec<Logged>,
    /// Whether the next node is the one whose entry has just been made.
    pub is_open: bool,
}

pub struct Logged {
    pub address: usize,
    pub hash: u64,
    /// How many of the following entries are under this one.
    pub descendants: usize,
}

/// Nodes with equal content. Most have one member, and so allocate nothing.
struct Class<'a, N> {
    hash: u64,
    first: &'a N,
    first_entry: usize,
    others: Vec<&'a N>,
    /// The class that was in its bucket before it.
    next: Option<usize>,
}

/// The groups of two or more among `nodes`, which are all the `N`s of a tree in pre-order.
pub(crate) fn repeats<'a, N>(nodes: Vec<&'a N>) -> Vec<Vec<&'a N>>
where
    N: ContentHash + ContentEq,
{
    let (entries, order) = hash_all(&nodes);
    let count = nodes.len();
    let mut classes: Vec<Class<'a, N>> = Vec::new();
    let mut buckets: Vec<Option<usize>> = vec![None; count];
    // By entry: whether it has a class, and whether a node above it has proved equal to an earlier one.
    let (mut is_placed, mut is_copy) = (vec![false; entries.len()], vec![false; entries.len()]);
    for (node, entry) in nodes.into_iter().zip(order) {
        let Logged { hash, descendants, .. } = entries[entry];
        let bucket = &mut buckets[hash as usize % count];
        let in_bucket = iter::successors(*bucket, |class| classes[*class].next);
        let mut alike = in_bucket.filter(|class| classes[*class].hash == hash);
        let class = match is_copy[entry] && alike.clone().count() == 1 {
            true => alike.next(),
            false => alike.find(|class| classes[*class].first.same(node)),
        };
        match class.map(|class| &mut classes[class]) {
            Some(Class { first_entry, others, .. }) => {
                others.push(node);
                if !is_copy[entry] && is_placed[*first_entry + entries[*first_entry].descendants] {
                    is_copy[entry..=entry + descendants].fill(true);
                }
            }
            None => {
                let next = bucket.replace(classes.len());
                classes.push(Class {
                    hash,
                    first: node,
                    first_entry: entry,
                    others: Vec::new(),
                    next,
                });
            }
        }
        is_placed[entry] = true;
    }
    let repeated = classes.into_iter().filter(|class| !class.others.is_empty());
    repeated.map(|class| iter::once(class.first).chain(class.others).collect()).collect()
}

/// Hashes the nodes, and gives the index of each one's entry.
///
/// Hashing a node logs those under it, so most nodes find their entry waiting. One that the hash of
/// its ancestor left out, as a user's own `Hash` does, starts another walk.
fn hash_all<N: ContentHash>(nodes: &[&N]) -> (Vec<Logged>, Vec<usize>) {
    let log = HashLog { sought: typeid::of::<N>(), entries: Vec::new(), is_open: false };
    let mut digest = Digest::logging(log);
    let mut waiting = Vec::new();
    let order = Vec::from_iter(nodes.iter().map(|node| {
        let address = ptr::from_ref::<N>(node).addr();
        if waiting.last().is_none_or(|entry: &usize| digest.logged()[*entry].address != address) {
            let start = digest.logged().len();
            N::hash_content(node, &mut digest);
            waiting.extend((start..digest.logged().len()).rev());
        }
        waiting.pop().expect("hashing a node logs it")
    }));
    (core::mem::take(digest.logged()), order)
}
