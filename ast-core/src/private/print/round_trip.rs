//! What `assert_round_trip!` calls.
//!
//! The macro works on any tree, so it asks two questions of a [`Trees`]. Each has an impl for nodes
//! of a grammar, and one for a further `&` that rustc reaches only if the first does not apply.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::Debug;

use crate::__private::{SameContent, Show};
use crate::reflect::query_roots::Tops;
use crate::view::diff::failure_message;

/// A failure shows this many characters of the printed text.
const MAX_TEXT: usize = 4000;
/// It shows this many characters of the `Debug` forms on each side of their first difference.
const CONTEXT: usize = 60;

/// What a parser may return.
pub trait Parsed {
    type Tree;

    fn or_reason(self) -> Result<Self::Tree, String>;
}

impl<T> Parsed for Option<T> {
    type Tree = T;

    fn or_reason(self) -> Result<T, String> {
        self.ok_or_else(String::new)
    }
}

impl<T, E: Debug> Parsed for Result<T, E> {
    type Tree = T;

    fn or_reason(self) -> Result<T, String> {
        self.map_err(|error| format!(": {error:?}"))
    }
}

#[track_caller]
pub fn parse_back<P: Parsed>(text: &str, parse: impl FnOnce(&str) -> P) -> P::Tree {
    match parse(text).or_reason() {
        Ok(tree) => tree,
        Err(reason) => fail(text, &format!("the printed text does not parse{reason}")),
    }
}

#[cold]
#[track_caller]
pub fn fail(text: &str, reason: &str) -> ! {
    let shown: String = text.chars().take(MAX_TEXT).collect();
    let rest = if shown.len() < text.len() { "…" } else { "" };
    panic!("{reason}\nthe text:\n{shown}{rest}")
}

/// The tree that was printed, and the one that was parsed.
pub struct Trees<'a, T>(pub &'a T, pub &'a T);

pub trait EqualContent<Via> {
    fn __are_equal(&self) -> bool;
}

impl<Via, T: SameContent<Via>> EqualContent<Via> for Trees<'_, T> {
    fn __are_equal(&self) -> bool {
        self.0.same_content(self.1)
    }
}

pub trait EqualValues {
    fn __are_equal(&self) -> bool;
}

impl<T: PartialEq> EqualValues for &Trees<'_, T> {
    fn __are_equal(&self) -> bool {
        self.0 == self.1
    }
}

const DIFFERS: &str = "the printed tree (left) parses back as another (right)";

pub trait DifferByPath<R, Via> {
    fn __difference(&self) -> String;
}

impl<'a, R: Show<'a>, Via, T> DifferByPath<R, Via> for Trees<'a, T>
where
    &'a T: Tops<'a, R, Via>,
{
    fn __difference(&self) -> String {
        let trees = [self.0, self.1].map(Tops::part);
        failure_message(trees, false, format_args!("{DIFFERS}")).to_string()
    }
}

pub trait DifferByDebug {
    fn __difference(&self) -> String;
}

impl<T: Debug> DifferByDebug for &Trees<'_, T> {
    fn __difference(&self) -> String {
        let [left, right] = [self.0, self.1].map(|tree| format!("{tree:?}"));
        let shared = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
        let start = shared.saturating_sub(CONTEXT);
        let [left, right]: [String; 2] =
            [left, right].map(|side| side.chars().skip(start).take(2 * CONTEXT).collect());
        let cut = if start > 0 { "…" } else { "" };
        format!("{DIFFERS}\n  left: {cut}{left}\n right: {cut}{right}")
    }
}

/// The traits whose methods the macro calls.
pub mod probes {
    pub use super::{DifferByDebug as _, DifferByPath as _, EqualContent as _, EqualValues as _};
}
