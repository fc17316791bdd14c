//! A job, and the ways of doing it that are compared.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;

/// Runs the part of a contender that counts, and notes its time, instructions or allocations.
pub struct Meter<'a>(pub &'a mut dyn FnMut(&mut dyn FnMut()));

impl Meter<'_> {
    pub fn measure<R>(self, part: impl FnOnce() -> R) -> R {
        let mut part = Some(part);
        let mut result: Option<R> = None;
        (self.0)(&mut || result = part.take().map(|part| black_box(part())));
        result.expect("a meter runs its part once")
    }
}

/// Builds a fresh tree from the tokens, does the job under the meter, and returns the answer.
pub type Contender<Token> = fn(&[Token], Meter<'_>) -> u64;

/// Each is a `static`, so that its passes are compiled in this library beside their hooks, as a
/// user's would be. A `const` would have them compiled in the program that names it.
pub struct Work<Token: 'static> {
    pub word: &'static str,
    pub title: &'static str,
    /// The tokens of a tree of at least so many nodes, and their exact number.
    pub source: fn(usize) -> (Vec<Token>, usize),
    /// The baseline comes first.
    pub contenders: &'static [(&'static str, Contender<Token>)],
}

/// An answer that stands for a whole tree, whatever its layout.
#[derive(Default)]
pub struct Digest(DefaultHasher);

impl Digest {
    pub fn of(whole: impl Hash) -> u64 {
        let mut digest = Digest::default();
        digest.add(whole);
        digest.finish()
    }

    pub fn add(&mut self, part: impl Hash) {
        part.hash(&mut self.0);
    }

    pub fn finish(self) -> u64 {
        self.0.finish()
    }
}
