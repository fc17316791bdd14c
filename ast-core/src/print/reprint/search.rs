//! Merges until the result parses as the new tree.
//!
//! If a merge is wrong, its edits are tried in halves to find those at fault. Only their nodes fall
//! back by a step, and then the whole is merged again.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::frame::IndentUnit;
use super::merge::{Cut, Merged, Trust, merge};
use super::{Job, Normalize, ReprintError, ReprintErrorKind, Reprinted};
use crate::print::transcript::NodeId;

/// How often a node may fall back. By then its sixth ancestor is printed afresh.
const MAX_STEPS: usize = 9;
/// Each try parses a whole file, so their number is limited to keep the time linear. After one merge
/// there may be this many, or as many as make `BYTES_TO_TRY`. Edits that are still in doubt then fall
/// back with those at fault.
const MIN_TRIES: usize = 48;
const BYTES_TO_TRY: usize = 4 << 20;

pub(super) fn run(job: &Job<'_>, normalize: &mut Normalize<'_>) -> Result<Reprinted, ReprintError> {
    let Job { source, old, new, .. } = job;
    let unit = IndentUnit::of(job);
    let mut steps: BTreeMap<NodeId, usize> = BTreeMap::new();
    let mut last_failure: Option<Failure> = None;
    loop {
        let merged = merge(job, unit, &trust(job, &steps));
        let failure = match last_failure.take() {
            Some(failure) if failure.merged.text == merged.text => failure,
            earlier => {
                let kind = match normalize(&merged.text) {
                    Some(printed) if printed == new.text => return Ok(accept(job, merged, &steps)),
                    Some(_) => ReprintErrorKind::ParsesDifferently,
                    None => ReprintErrorKind::DoesNotParse,
                };
                if earlier.is_none() && normalize(source.text).is_none_or(|text| text != old.text) {
                    return Err(error(job, ReprintErrorKind::SourceDiffers, new.file()));
                }
                Failure { kind, suspects: suspects(job, &merged, normalize), merged }
            }
        };
        // The innermost of the nodes that have fallen back furthest is the likeliest cause.
        let rounds = steps.values().copied().max().unwrap_or(0);
        let furthest = failure.suspects.iter().rev().max_by_key(|node| steps.get(node));
        if furthest.is_none() || rounds == MAX_STEPS {
            return Err(error(job, failure.kind, furthest.copied().unwrap_or(new.file())));
        }
        for node in &failure.suspects {
            *steps.entry(*node).or_default() += 1;
        }
        last_failure = Some(failure);
    }
}

struct Failure {
    kind: ReprintErrorKind,
    merged: Merged,
    /// The nodes whose edits may be at fault, in order and each once.
    suspects: Vec<NodeId>,
}

fn accept(job: &Job<'_>, merged: Merged, steps: &BTreeMap<NodeId, usize>) -> Reprinted {
    let mut fallbacks: Vec<_> = steps.keys().map(|node| span(job, *node)).collect();
    fallbacks.sort_by_key(|span| span.start);
    Reprinted { text: merged.text, edits: merged.edits, fallbacks }
}

fn error(job: &Job<'_>, kind: ReprintErrorKind, node: NodeId) -> ReprintError {
    let mut error = ReprintError::new(kind, &job.new, node);
    error.span = span(job, node);
    error
}

fn span(job: &Job<'_>, node: NodeId) -> core::ops::Range<usize> {
    if node == job.new.file() { 0..job.source.text.len() } else { job.new.nodes[node].span.clone() }
}

/// The trust in each node, from how often some have fallen back. A node first becomes strict, and then
/// its parent does. After that, each step prints one more of it and its ancestors afresh. The file is
/// never printed afresh, and is strict only for its own edits.
fn trust(job: &Job<'_>, steps: &BTreeMap<NodeId, usize>) -> Vec<Trust> {
    let file = job.new.file();
    let mut trust = vec![Trust::Source; job.new.nodes.len()];
    for (&node, &count) in steps {
        trust[node] = trust[node].max(Trust::Strict);
        let ancestors = core::iter::successors(Some(node), |it| Some(job.pairing.parents[*it]));
        let afresh = count.saturating_sub(2);
        let reached = count.min(2).max(afresh + 1);
        for (height, ancestor) in ancestors.take(reached).take_while(|it| *it != file).enumerate() {
            let least = if height < afresh { Trust::Printer } else { Trust::Strict };
            trust[ancestor] = trust[ancestor].max(least);
        }
    }
    trust
}

fn suspects(job: &Job<'_>, merged: &Merged, normalize: &mut Normalize<'_>) -> Vec<NodeId> {
    let regions = merged.cuts.windows(2).map(|pair| (pair[0], pair[1]));
    let edited: Vec<Region> = regions.filter(|(start, end)| start.edited < end.edited).collect();
    let tries = MIN_TRIES.max(BYTES_TO_TRY / (merged.text.len() + 1));
    let mut halving = Halving { job, merged, normalize, tries, suspects: Vec::new() };
    halving.search(&edited, true);
    let mut suspects = halving.suspects;
    suspects.sort_unstable();
    suspects.dedup();
    suspects
}

/// The texts between two cuts.
type Region = (Cut, Cut);

struct Halving<'a, 'n> {
    job: &'a Job<'a>,
    merged: &'a Merged,
    normalize: &'a mut Normalize<'n>,
    tries: usize,
    suspects: Vec<NodeId>,
}

impl Halving<'_, '_> {
    fn search(&mut self, regions: &[Region], is_known_bad: bool) {
        let (Some((start, _)), Some((_, end))) = (regions.first(), regions.last()) else { return };
        if !is_known_bad && self.tries > 0 && self.is_right(start, end) {
            return;
        }
        if regions.len() == 1 || self.tries == 0 {
            return self.suspects.extend(&self.merged.edited[start.edited..end.edited]);
        }
        let (left, right) = regions.split_at(regions.len() / 2);
        let before = self.suspects.len();
        self.search(left, false);
        self.search(right, self.suspects.len() == before);
    }

    /// Whether the source, with only the edits between two cuts, parses as it should.
    fn is_right(&mut self, start: &Cut, end: &Cut) -> bool {
        let (source, old) = (self.job.source.text, &self.job.old.text);
        let edited = &self.merged.text[start.merged..end.merged];
        let text = [&source[..start.source], edited, &source[end.source..]].concat();
        let printed = &self.job.new.text[start.new..end.new];
        let expected = [&old[..start.old], printed, &old[end.old..]].concat();
        self.tries -= 1;
        (self.normalize)(&text) == Some(expected)
    }
}
