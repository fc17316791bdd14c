//! Tries `api(arbitrary)` on a real grammar.

use std::collections::HashSet;
use std::fmt::Debug;
use std::hash::Hash;

use arbitrary::Unstructured;

const TREES: u64 = 2_000;
const BYTES: usize = 2_000;

/// Asserts that random trees have a useful size and use every kind. `make` gives the kinds of the
/// nodes of one tree.
pub fn check<K: Debug + Eq + Hash>(name: &str, all: &[K], make: fn(&mut Unstructured) -> Vec<K>) {
    let (mut sizes, mut seen) = (Vec::new(), HashSet::new());
    for seed in 0..TREES {
        let mut bytes = [0; BYTES];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let kinds = make(&mut Unstructured::new(&bytes));
        sizes.push(kinds.len());
        seen.extend(kinds);
    }
    let missing = Vec::from_iter(all.iter().filter(|kind| !seen.contains(kind)));
    assert!(missing.is_empty(), "{name}: no random tree has {missing:?}");
    sizes.sort_unstable();
    let median = sizes[sizes.len() / 2];
    assert!(median >= 50, "{name}: {BYTES} bytes give a median of only {median} nodes");
    for bytes in [vec![], vec![0; 1 << 20], vec![0x55; 1 << 20], vec![0xff; 1 << 20]] {
        let nodes = make(&mut Unstructured::new(&bytes)).len();
        assert!(nodes <= bytes.len() + 10, "{name}: {} bytes give {nodes} nodes", bytes.len());
    }
    println!("{name}: random trees use all {} kinds, with a median of {median} nodes", all.len());
}
