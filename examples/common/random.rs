//! Random trees from a grammar's `api(arbitrary)`, for the tests of an example.

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;

/// A tree of up to one node for every eight `bytes`.
pub fn tree<T: for<'a> Arbitrary<'a>>(rng: &mut Rng, bytes: usize) -> T {
    let mut input = vec![0; bytes];
    rng.fill(&mut input);
    Unstructured::new(&input).arbitrary().expect("any bytes give a tree")
}

/// A random [`tree`] that the visitor `$spell` has made one that the language can spell. It is a macro
/// because each grammar has a `VisitMut` of its own.
macro_rules! spelt {
    ($ty:ty, $rng:expr, $bytes:expr, $spell:expr) => {{
        let mut tree: $ty = $crate::common::random::tree($rng, $bytes);
        tree.visit_mut(&mut $spell);
        tree
    }};
}
pub(crate) use spelt;
