//! Building, cloning and dropping a tree.

use super::ours::{self, flat};
use super::tokens::{Token, without_closures};
use super::{by_hand, usual};
use crate::work::{Meter, Work};

const USUAL: &str = "`Box<Expr>` children";
const OURS: &str = "**`#[grammar]`**";

pub static BUILD: Work<Token> = Work {
    word: "build",
    title: "Build",
    source: without_closures,
    contenders: &[
        (USUAL, |tokens, meter| by_hand::digest(&meter.measure(|| usual::parse(tokens)))),
        (OURS, |tokens, meter| ours::digest(&meter.measure(|| flat::parse(tokens)))),
    ],
};

pub static CLONE: Work<Token> = Work {
    word: "clone",
    title: "Clone",
    source: without_closures,
    contenders: &[
        (USUAL, |tokens, meter| clone(usual::parse(tokens), meter, by_hand::digest)),
        (OURS, |tokens, meter| clone(flat::parse(tokens), meter, ours::digest)),
    ],
};

pub static DROP: Work<Token> = Work {
    word: "drop",
    title: "Drop",
    source: without_closures,
    contenders: &[
        (USUAL, |tokens, meter| discard(usual::parse(tokens), meter, by_hand::digest)),
        (OURS, |tokens, meter| discard(flat::parse(tokens), meter, ours::digest)),
    ],
};

fn clone<T: Clone>(tree: T, meter: Meter<'_>, digest: fn(&T) -> u64) -> u64 {
    digest(&meter.measure(|| tree.clone()))
}

fn discard<T>(tree: T, meter: Meter<'_>, digest: fn(&T) -> u64) -> u64 {
    let answer = digest(&tree);
    meter.measure(|| drop(tree));
    answer
}
