//! One run of a template: whether it takes brackets, and what each of its holes needs.

use crate::print::printer::{Context, Printer};
use crate::print::{Binds, Brackets, Print, Style};

/// What the macro knows from the text alone.
pub struct Facts {
    pub text: &'static str,
    /// Whether a hole can stand at the start or the end, and is not the whole text.
    pub is_open: bool,
    /// Whether the whole text is one hole.
    pub is_lone: bool,
}

pub struct Template<'p, 's, S> {
    out: &'p mut Printer<'s, S>,
    facts: &'static Facts,
    binds: Option<Binds>,
    /// The context that the template stands in.
    outer: Context,
    /// The context inside its brackets, or `outer` if it has none.
    inner: Context,
    /// What [`Printer::open_bracket`] returned, if it has brackets.
    opened: Option<usize>,
    /// The indentation of the current line.
    indent: usize,
    is_at_start: bool,
}

impl<'p, 's, S: Style> Template<'p, 's, S> {
    /// `last_needs` has an entry for each hole that can end the template, as given to
    /// [`hole`](Self::hole). `dangles` tells if a following word would read as part of the template.
    #[inline]
    #[track_caller]
    pub fn begin(
        out: &'p mut Printer<'s, S>,
        facts: &'static Facts,
        binds: Option<Binds>,
        last_needs: &[Option<i32>],
        dangles: impl FnOnce(&str) -> bool,
    ) -> Self {
        let outer = out.context;
        let is_operand = matches!(outer.brackets, Brackets::Operand(..));
        let is_too_loose = match binds {
            Some(_) if !is_operand => refuse(facts, LEVEL_WITHOUT_BRACKETS),
            None if is_operand && facts.is_open => refuse(facts, OPERAND_WITHOUT_LEVEL),
            None => false,
            Some(binds) => {
                // In `(a = b) + c`, the hole of `b` would take in the `+`.
                let takes_in = |need: &Option<i32>| {
                    need.unwrap_or(binds.need(false, true)) <= outer.next_operator
                };
                binds.level() < outer.need || last_needs.iter().any(takes_in)
            }
        };
        let (mut inner, mut opened) = (outer, None);
        if is_too_loose || !S::OFFSIDE && dangles(outer.next_word) {
            if matches!(outer.brackets, Brackets::None) {
                refuse(facts, DANGLING_WITHOUT_BRACKETS);
            }
            opened = Some(out.open_bracket());
            inner = out.context;
        }
        Template {
            out,
            facts,
            binds,
            outer,
            inner,
            opened,
            indent: inner.indent,
            is_at_start: true,
        }
    }

    #[inline]
    pub fn text(&mut self, text: &'static str) {
        self.is_at_start = false;
        self.out.write_text(text);
    }

    #[inline]
    pub fn space(&mut self, space: &'static str) {
        self.out.write_text(space);
    }

    #[inline]
    pub fn line(&mut self, indent: &'static str) {
        self.indent = self.out.start_line(self.inner.indent, indent);
    }

    /// `need` is the level that the text asks for here. `next_word` is `None` if the hole ends the
    /// template.
    #[inline]
    pub fn hole<T: Print<S> + ?Sized>(
        &mut self,
        value: &T,
        need: Option<i32>,
        next_word: Option<&'static str>,
    ) {
        let (is_first, is_last) = (self.is_at_start, next_word.is_none());
        let need = need.unwrap_or(match (self.binds, self.outer.brackets) {
            (Some(binds), _) => binds.need(is_first, is_last),
            (None, _) if self.facts.is_lone => self.inner.need,
            // Such a node is a part of its parent's text, and cannot shield its children.
            (None, Brackets::None) => self.inner.need.max(0),
            (None, _) => 0,
        });
        let next_operator = match self.binds {
            _ if is_last => self.inner.next_operator,
            Some(binds) if is_first => binds.level().min(need),
            Some(binds) => binds.level().min(need.saturating_sub(1)),
            None => need.saturating_sub(1),
        };
        let next_word = next_word.unwrap_or(self.inner.next_word);
        self.is_at_start = false;
        value.print_in(
            self.out,
            Context {
                need,
                next_operator,
                next_word,
                indent: self.indent,
                brackets: &Brackets::None,
            },
        );
    }

    /// The next item of a list that advances together with another, which has one more.
    #[inline]
    #[track_caller]
    pub fn next_in_step<I: Iterator>(&self, items: &mut I) -> I::Item {
        let Some(item) = items.next() else { refuse(self.facts, UNEQUAL_LISTS) };
        item
    }

    #[inline]
    #[track_caller]
    pub fn end_in_step(&self, mut items: impl Iterator) {
        if items.next().is_some() {
            refuse(self.facts, UNEQUAL_LISTS);
        }
    }

    #[inline]
    pub fn end(self) {
        self.out.context = self.outer;
        if let Some(opened) = self.opened {
            self.out.close_bracket(opened);
        }
    }
}

const LEVEL_WITHOUT_BRACKETS: &str = "has a level, but its type is no operand; \
    add `const BRACKETS: Brackets = Brackets::Operand(\"(\", \")\");` to the `impl Print`";
const OPERAND_WITHOUT_LEVEL: &str = "starts or ends with a hole, so in an operand it needs a level; \
    write `Left(level)`, `Right(level)` or `Neither(level)` before the text";
const DANGLING_WITHOUT_BRACKETS: &str = "needs brackets, or the word after it would read as its own; \
    add `const BRACKETS: Brackets = Brackets::Body(\"{\", \"}\");` to the `impl Print`";
const UNEQUAL_LISTS: &str = "has lists of different lengths in one group; give each its own group";

#[cold]
#[track_caller]
fn refuse(facts: &Facts, mistake: &str) -> ! {
    panic!("the template {:?} {mistake}", facts.text)
}
