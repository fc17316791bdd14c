//! Groups the equal subtrees of a tree in linear time.
//!
//! One walk hashes every subtree, each from the hashes of those below it. Equal hashes are then
//! confirmed by `content_eq`, parents first. Once two subtrees have proved equal, so are their
//! descendants, which therefore need no comparison of their own. No node is compared twice.

use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;
use core::ptr;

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

/// Nodes with equal content.
struct Class<'a, N> {
    hash: u64,
    /// The entry of the first member.
    first: usize,
    members: Vec<&'a N>,
}

/// The groups of two or more among `nodes`, which are all the `N`s of a tree in pre-order.
pub(crate) fn repeats<'a, N>(nodes: Vec<&'a N>) -> Vec<Vec<&'a N>>
where
    N: ContentHash + ContentEq,
{
    let (entries, order) = hash_all(&nodes);
    let mut classes: Vec<Class<'a, N>> = Vec::new();
    let mut buckets = vec![Vec::new(); nodes.len()];
    // By entry: whether it has a class, and whether a node above it has proved equal to an earlier one.
    let (mut is_placed, mut is_copy) = (vec![false; entries.len()], vec![false; entries.len()]);
    for (node, entry) in nodes.into_iter().zip(order) {
        let Logged { hash, descendants, .. } = entries[entry];
        let count = buckets.len();
        let bucket: &mut Vec<usize> = &mut buckets[hash as usize % count];
        let alike = || bucket.iter().copied().filter(|class| classes[*class].hash == hash);
        let class = match is_copy[entry] && alike().count() == 1 {
            true => alike().next(),
            false => alike().find(|class| classes[*class].members[0].same(node)),
        };
        match class.map(|class| &mut classes[class]) {
            Some(Class { first, members, .. }) => {
                members.push(node);
                if !is_copy[entry] && is_placed[*first + entries[*first].descendants] {
                    is_copy[entry..=entry + descendants].fill(true);
                }
            }
            None => {
                bucket.push(classes.len());
                classes.push(Class { hash, first: entry, members: vec![node] });
            }
        }
        is_placed[entry] = true;
    }
    classes.into_iter().map(|class| class.members).filter(|members| members.len() > 1).collect()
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
