//! The message of a failed assertion, which stays short however large the trees are.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display};

use super::locate::Difference;
use crate::__private::Show;
use crate::view::Dump;
use crate::view::parts::{Part, PathStep};
use crate::view::text::clipped;

/// How many steps are shown at each end of a long path.
const PATH_ENDS: usize = 16;
/// How many characters are shown of the left side, and of the right.
const MAX_TEXT: usize = 200;
/// How many characters are shown before the first difference in a long value. A map's key in the
/// path is cut to this length too.
const CONTEXT: usize = 40;

pub(super) struct FailureMessage<'m, R> {
    pub difference: Option<Difference<R>>,
    pub with_meta: bool,
    pub message: fmt::Arguments<'m>,
}

impl<'a, R: Show<'a>> Display for FailureMessage<'_, R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = self.message.to_string();
        if !message.is_empty() {
            write!(formatter, "{message}: ")?;
        }
        let Some(Difference { path, owner, left, right }) = &self.difference else {
            return formatter.write_str(
                "the trees differ, but print alike\n\
                 look for a NaN, for something that a `Debug` or a `Container` leaves out, \
                 or for a node that stands in different choices",
            );
        };
        match (path.is_empty(), owner) {
            (true, _) => write!(formatter, "the trees differ at the root")?,
            (false, None) => write!(formatter, "the trees differ at `{}`", path_text(path))?,
            (false, Some(owner)) => {
                write!(formatter, "the trees differ at `{}`, in `{owner}`", path_text(path))?;
            }
        }
        let [left, right] = match (left, right) {
            (Some(Part::Value(left)), Some(Part::Value(right))) => from_difference(left, right),
            _ => [left, right].map(|side| self.summary(side.clone())),
        };
        let [left, right] = [left, right].map(|side| clipped(&side, MAX_TEXT));
        write!(formatter, "\n  left: {left}\n right: {right}")
    }
}

impl<'a, R: Show<'a>> FailureMessage<'_, R> {
    fn summary(&self, side: Option<Part<R>>) -> String {
        let Some(part) = side else { return "(no such item)".into() };
        let dump = Dump::new(part).compact().max_depth(2);
        if self.with_meta { dump.with_meta() } else { dump }.to_string()
    }
}

fn path_text(path: &[PathStep]) -> String {
    let joined = |steps: &[PathStep]| {
        let mut text = String::new();
        for step in steps {
            match step {
                PathStep::Key(key) => PathStep::Key(clipped(key, CONTEXT)).append_to(&mut text),
                step => step.append_to(&mut text),
            }
        }
        text
    };
    match path.len().saturating_sub(2 * PATH_ENDS) {
        0 | 1 => joined(path),
        omitted => {
            let start = &path[..PATH_ENDS];
            let end = &path[PATH_ENDS + omitted..];
            format!("{} … {omitted} steps … {}", joined(start), joined(end))
        }
    }
}

/// Drops the start that two long values share, so that clipping does not hide the difference.
fn from_difference(left: &str, right: &str) -> [String; 2] {
    let shared = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    [left, right].map(|value| match shared + CONTEXT > MAX_TEXT {
        true => "…".chars().chain(value.chars().skip(shared - CONTEXT)).collect(),
        false => value.into(),
    })
}
