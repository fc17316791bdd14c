//! Writes one hunk, and the white space, comments and extras in the gaps round its atoms.

use alloc::vec::Vec;

use super::Job;
use super::frame::{Frame, Hunk};
use super::lexer::{Lexemes, is_closer, is_opener, is_separator};
use super::merge::Merge;
use super::writer::Shift;
use crate::print::transcript::{Atom, Transcript};

/// How many atoms are searched for the start of a list's item, to lay out a new item like it.
const LONGEST_ITEM: usize = 16;

/// What the printer puts before an atom.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    None,
    Space,
    Line,
}

fn spacing(tree: &Transcript, atom: &Atom) -> Spacing {
    match tree.space_before(atom) {
        _ if tree.starts_line(atom) => Spacing::Line,
        "" => Spacing::None,
        _ => Spacing::Space,
    }
}

impl<'a> Merge<'a> {
    pub fn hunk(&mut self, frame: &Frame<'a>, hunk: &Hunk) {
        match (hunk.removed.is_empty(), hunk.added.is_empty()) {
            (true, true) => self.keep_gap(frame, hunk.removed.start, hunk.added.start),
            (true, false) => self.insert(frame, hunk),
            (false, true) => self.delete(frame, hunk),
            (false, false) => self.replace(frame, hunk),
        }
    }

    /// Writes the gap before the old atom `was`, which now precedes the new atom `is`.
    fn keep_gap(&mut self, frame: &Frame<'a>, was: usize, is: usize) {
        self.copy_gap(frame, frame.gap(was), &frame.shift_of_gap(was, is));
        self.keep_space(frame, was, is, frame.breaks_lines);
    }

    /// Copies comments, and extras unless the node is strict.
    fn copy_gap(
        &mut self,
        frame: &Frame<'a>,
        gap: impl IntoIterator<Item = usize>,
        shift: &Shift<'_>,
    ) {
        for lexeme in gap {
            let is_extra = !self.job.source.is_comment(lexeme);
            if is_extra && !frame.is_strict || self.is_staying_comment(lexeme) {
                self.out.space(frame.space_before(lexeme), shift);
                self.out.copy_shifted(lexeme, shift);
            }
        }
    }

    /// Sets the white space before the new atom `is`: that before the old atom `was`, if it fits.
    fn keep_space(&mut self, frame: &Frame<'a>, was: usize, is: usize, breaks_lines: bool) {
        let Job { source, old, new, .. } = self.job;
        let gap = frame.gap(was);
        let written = frame.space_before(gap.end);
        let Some(atom) = frame.after.get(is).filter(|_| is > 0) else {
            if frame.is_file || was == 0 {
                self.out.space(written, &frame.shift);
            }
            return;
        };
        let found = frame.before.get(was).filter(|_| was > 0);
        let is_broken = written.contains('\n');
        // A line break may have relied on an extra, such as Python's `\`.
        let lost_extras = frame.is_strict && source.code(gap).next().is_some();
        let fits = match (found.map(|found| spacing(old, found.atom)), spacing(new, atom)) {
            (None, _) => false,
            (_, Spacing::Line) if is_broken => true,
            (Some(Spacing::Line), Spacing::Line) => {
                !breaks_lines || frame.is_comment(&new.text, atom)
            }
            (Some(Spacing::Line), _) | (_, Spacing::Line) => false,
            (Some(before), now) => !lost_extras && (before == now || is_broken),
        };
        if fits {
            self.out.space(written, &frame.shift_of_gap(was, is));
        } else {
            self.printed_space(atom, &frame.indents);
        }
    }

    fn replace(&mut self, frame: &Frame<'a>, hunk: &Hunk) {
        let Hunk { removed, added } = hunk;
        self.keep_gap(frame, removed.start, added.start);
        if !self.replace_inside_brackets(frame, hunk) {
            self.write_added(frame, hunk, &mut Vec::new());
            let mut comments = self.removed_comments(frame, hunk);
            comments.extend(self.last_comments(frame, removed.end - 1));
            self.copy_gap(frame, comments, &frame.shift);
        }
        self.keep_gap(frame, removed.end, added.end);
    }

    /// If one operand replaces another whose brackets were spare or hold comments, writes it in them.
    fn replace_inside_brackets(&mut self, frame: &Frame<'a>, hunk: &Hunk) -> bool {
        let Job { old, new, places, pairing, .. } = self.job;
        let added = &frame.after[hunk.added.clone()];
        let [found] = &frame.before[hunk.removed.clone()] else { return false };
        let (Some(origin), Some(needs_own)) = (found.atom.child, new.as_operand(added)) else {
            return false;
        };
        let (inner, outer) = (&places[origin].inner, &places[origin].outer);
        let stay = match self.carries_brackets(origin) {
            true => !pairing.is_reused[origin],
            false => inner != outer && !needs_own && !old.nodes[origin].is_bracketed,
        };
        if !stay || frame.is_strict {
            return false;
        }
        self.between_brackets_of(origin, &frame.shift, |merge| {
            merge.write_added(frame, hunk, &mut Vec::new());
        });
        true
    }

    /// The comments between the removed atoms of a hunk, and in the brackets that they leave behind.
    fn removed_comments(&self, frame: &Frame<'a>, hunk: &Hunk) -> Vec<usize> {
        let Job { places, pairing, .. } = self.job;
        let mut comments = Vec::new();
        for index in hunk.removed.clone() {
            if index > hunk.removed.start {
                comments.extend(frame.gap(index));
            }
            if let Some(origin) =
                frame.before[index].atom.child.filter(|it| !pairing.is_reused[*it])
            {
                let (inner, outer) = (&places[origin].inner, &places[origin].outer);
                comments.extend((outer.start..inner.start).chain(inner.end..outer.end));
            }
        }
        comments.retain(|lexeme| self.is_staying_comment(*lexeme));
        comments
    }

    /// The comments that ended the last line of a replaced statement, if its successor has none.
    fn last_comments(&self, frame: &Frame<'a>, index: usize) -> Lexemes {
        let Job { source, places, pairing, .. } = self.job;
        let child = frame.before[index].atom.child;
        let Some(origin) = child.filter(|it| !pairing.is_reused[*it] && !self.out.is_in_comment())
        else {
            return 0..0;
        };
        // A compound statement's last comment is its last child's, and may have moved with that.
        let last_child = self.job.old.atoms(origin).last().and_then(|atom| atom.child);
        let inner = &places[origin].inner;
        let end_of_code = source.code(inner.clone()).next_back().map_or(inner.end, |last| last + 1);
        let is_own = last_child.is_none_or(|child| places[child].inner.end <= end_of_code);
        if is_own { end_of_code..inner.end } else { 0..0 }
    }

    fn delete(&mut self, frame: &Frame<'a>, hunk: &Hunk) {
        let Job { source, old, new, .. } = self.job;
        let (first, next, is) = (hunk.removed.start, hunk.removed.end, hunk.added.start);
        self.copy_gap(frame, frame.gap(first), &frame.shift);

        // A trailing comma outlives the last item only if that took its own comma with it.
        let took_separator = old.token(frame.before[first].atom).is_some_and(is_separator);
        let mut rest = frame.gap(next).peekable();
        let trailing = rest.next_if(|it| is_separator(source.text_of(*it)));
        self.copy_gap(frame, trailing.filter(|_| took_separator), &frame.shift);
        let is_kept = |lexeme: &usize| match source.text_of(*lexeme) {
            _ if source.is_comment(*lexeme) => self.is_staying_comment(*lexeme),
            text => took_separator || !is_separator(text),
        };
        let mut later = self.removed_comments(frame, hunk);
        later.extend(rest.filter(is_kept));
        let has_comments = later.iter().any(|lexeme| source.is_comment(*lexeme));
        if later.first().is_some_and(|lexeme| source.is_comment(*lexeme)) {
            self.out.space(frame.space_before(frame.gap(first).end), &frame.shift);
        }
        let (shift, start) = (frame.shift_of_gap(next, is), frame.before[first].place.start);
        let mut last_line = None;
        for lexeme in later {
            // A comment on the line of a deleted item must not seem to describe the item before.
            let line = source.first_of_line(lexeme);
            if last_line.replace(line) != Some(line) && line >= start && source.is_comment(lexeme) {
                self.out.space(frame.space_before(line), &shift);
            }
            self.copy_gap(frame, [lexeme], &shift);
        }

        let is_before_word =
            |atom: &&Atom| !new.token(atom).is_some_and(|it| is_closer(it) || is_separator(it));
        if has_comments && frame.after.get(is).is_some_and(is_before_word) {
            self.out.space(" ", &frame.shift);
        }
        let keeps_first = !has_comments && self.keeps_first_space(frame, hunk);
        self.keep_space(frame, if keeps_first { first } else { next }, is, frame.breaks_lines);
    }

    /// Whether a deletion leaves the white space before it, and not that after it.
    fn keeps_first_space(&self, frame: &Frame<'a>, hunk: &Hunk) -> bool {
        let Job { old, new, .. } = self.job;
        let (first, next) = (hunk.removed.start, hunk.removed.end);
        let (Some(following), Some(atom)) =
            (frame.before.get(next), frame.after.get(hunk.added.start))
        else {
            return false;
        };
        let removed = frame.before[first].atom;
        if following.atom.indent < removed.indent
            || old.token(following.atom).is_some_and(is_closer)
        {
            return false;
        }
        let breaks = |index| frame.space_before(frame.gap(index).end).matches('\n').count();
        let wanted = spacing(new, atom);
        first == 0
            || spacing(old, removed) == wanted
                && (spacing(old, following.atom) != wanted
                    || frame.starts_block(first)
                    || breaks(first) > breaks(next))
    }

    fn insert(&mut self, frame: &Frame<'a>, hunk: &Hunk) {
        let Job { source, old, new, .. } = self.job;
        let (was, added) = (hunk.removed.start, &hunk.added);
        if was == 0 {
            // What precedes the first atom, such as a licence, stays first.
            self.keep_gap(frame, 0, 0);
            self.write_added(frame, hunk, &mut Vec::new());
            return match frame.after.get(added.end) {
                Some(next) => self.printed_space(next, &frame.indents),
                None if frame.is_file && new.text.ends_with('\n') => self.out.new_lines(1, ""),
                None => {}
            };
        }
        let gap = frame.gap(was);
        let next = frame.before.get(was).map(|found| found.atom);
        let is_at_end = next.is_none_or(|next| old.token(next).is_some_and(is_closer));
        let adds_separator = new.token(frame.after[added.start]).is_some_and(is_separator);
        let line_end = (gap.start..=gap.end).find(|it| source.starts_line(*it));
        let line_end = line_end.or(next.is_none().then_some(gap.end));

        // The gap falls into what stays before the new atoms, the comments that end that line, and
        // what stays before the next old atom.
        let is_early = |lexeme: &usize| match source.text_of(*lexeme) {
            _ if source.is_comment(*lexeme) => line_end.is_none() && (adds_separator || is_at_end),
            text => is_opener(text) || !(adds_separator || is_at_end || is_closer(text)),
        };
        let early_end = gap.clone().rfind(is_early).map_or(gap.start, |last| last + 1);
        self.copy_gap(frame, gap.start..early_end, &frame.shift);
        let (mut ending, late): (Vec<usize>, Vec<usize>) = (early_end..gap.end)
            .partition(|it| source.is_comment(*it) && line_end.is_some_and(|end| *it < end));

        self.space_added(frame, hunk, added.start, &mut ending);
        // The blank lines above a statement stay above what now wraps it.
        let blank_lines = line_end.filter(|_| frame.wraps(hunk)).map(|it| frame.space_before(it));
        if let Some(space) = blank_lines {
            self.out.space(space, &frame.shift);
        }
        self.write_added(frame, hunk, &mut ending);
        self.out.drops_blank_lines = blank_lines.is_some();
        ending.extend(late);
        ending.sort_unstable();
        self.copy_gap(frame, ending, &frame.shift_of_gap(was, added.end));
        self.keep_space(frame, was, added.end, true);
        if let Some(space) = self.item_space(frame, hunk, added.end).filter(|_| line_end.is_none())
        {
            self.out.space(space, &frame.shift);
        }
    }

    /// Writes the added atoms of a hunk, and the comments of `ending` at their first line break.
    fn write_added(&mut self, frame: &Frame<'a>, hunk: &Hunk, ending: &mut Vec<usize>) {
        let mut index = hunk.added.start;
        while let Some(first) = frame.after[..hunk.added.end].get(index) {
            if index > hunk.added.start {
                self.space_added(frame, hunk, index, ending);
            }
            // A new operand is laid out as a whole, and not like the node's other atoms.
            let rest = &frame.after[index..hunk.added.end];
            let length = rest.partition_point(|atom| atom.printed.end <= first.operand_end());
            self.print_atoms(rest[..length].iter().copied(), frame.is_strict);
            index += length;
        }
    }

    fn space_added(
        &mut self,
        frame: &Frame<'a>,
        hunk: &Hunk,
        index: usize,
        ending: &mut Vec<usize>,
    ) {
        let (atom, like_neighbour) = (frame.after[index], self.item_space(frame, hunk, index));
        if like_neighbour.is_some() || self.job.new.starts_line(atom) {
            self.copy_gap(frame, ending.drain(..), &frame.shift);
        }
        match like_neighbour {
            Some(space) => self.out.space(space, &frame.shift),
            None => self.printed_space(atom, &frame.indents),
        }
    }

    /// If the new atom `index` starts an item of a list whose nearest old item starts a line, the white
    /// space before that.
    fn item_space(&self, frame: &Frame<'a>, hunk: &Hunk, index: usize) -> Option<&'a str> {
        let Job { source, old, new, .. } = self.job;
        let (atom, previous) =
            (frame.after.get(index)?, new.token(frame.after[index.checked_sub(1)?])?);
        let is_item = previous == "," || index == hunk.added.start && is_opener(previous);
        if !is_item || frame.is_strict || new.starts_line(atom) {
            return None;
        }
        // A comma inside the brackets of a new item belongs to another list.
        let added = frame.after[hunk.added.start..index].iter().rev().take(LONGEST_ITEM);
        let mut depth = 0;
        for token in added.filter_map(|atom| new.token(atom)) {
            depth += i32::from(is_closer(token)) - i32::from(is_opener(token));
            if depth < 0 {
                return None;
            }
        }
        let earlier = frame.before.iter().take(hunk.removed.start + 1).rev().take(LONGEST_ITEM);
        let mut starts = earlier.filter(|found| !old.token(found.atom).is_some_and(is_closer));
        let item = starts.find(|found| {
            let previous = source.code(0..found.place.start).next_back();
            previous.map(|it| source.text_of(it)).is_some_and(|text| text == "," || is_opener(text))
        })?;
        let space = source.space_before(item.place.start);
        let last_break = space.rfind('\n')?;
        Some(&space[last_break - usize::from(space[..last_break].ends_with('\r'))..])
    }
}
