//! Random trees from a grammar's `api(arbitrary)`, for the tests of an example.

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;

/// A tree of up to one node for every eight `bytes`.
pub fn tree<T: for<'a> Arbitrary<'a>>(rng: &mut Rng, bytes: usize) -> T {
    let mut input = vec![0; bytes];
    rng.fill(&mut input);
    Unstructured::new(&input).arbitrary().expect("any bytes give a tree")
}
