//! The text that has been printed so far.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::type_name;
use core::fmt::{Display, Write};
use core::mem;
use core::ops::Range;

use super::tokens::{first_token, fuses, is_line_comment, starts_with_token};
use super::transcript::{Recorder, Transcript};
use super::{Brackets, Print, Style};
use crate::ensure_stack;

/// What a node is printed to, in [`Print::print`].
pub struct Printer<'s, S> {
    style: &'s S,
    text: String,
    pub(crate) context: Context,
    /// Starts with the indentation of every line that a template is in. [`Context::indent`] is a
    /// length of it.
    margin: String,
    /// Where the indentation of the last line is in `text`.
    last_indent: Range<usize>,
    /// Whether text can be appended without a look at each token. It cannot while minifying, while
    /// recording, or under a ban.
    is_fast: bool,
    minifies: bool,
    /// Whether the last token needs a line break after it. Only minifying asks.
    is_in_comment: bool,
    pub(super) ban: Ban,
    recorder: Option<Recorder>,
}

/// What surrounds the node that is being printed.
#[derive(Clone, Copy)]
pub struct Context {
    /// The lowest level that may stand here without brackets.
    pub(crate) need: i32,
    /// The level of the operator that follows.
    pub(crate) next_operator: i32,
    /// The word that follows, or nothing for a sign.
    pub(crate) next_word: &'static str,
    pub(crate) indent: usize,
    /// The brackets of the node's type.
    pub(crate) brackets: &'static Brackets,
}

impl Context {
    /// At the root, and inside brackets.
    const FREE: Context = Context {
        need: 0,
        next_operator: i32::MIN,
        next_word: "",
        indent: 0,
        brackets: &Brackets::None,
    };
}

/// The state of [`NotStarting`](super::NotStarting).
#[derive(Default)]
pub(super) struct Ban {
    /// What the next token must not be.
    pub tokens: Vec<&'static str>,
    /// The opening bracket of the innermost operand that starts with the next token.
    bracket: Option<&'static str>,
    /// Whether that bracket has been written, and its operand has yet to close it.
    pub is_opened: bool,
}

impl<'s, S: Style> Printer<'s, S> {
    /// The style, for its options.
    #[inline]
    pub fn style(&self) -> &'s S {
        self.style
    }

    /// Prints another node in the place of this one, as an enum does with the struct in a variant.
    /// To print a child beside other text, use [`template!`](crate::template), which brackets it.
    #[inline]
    pub fn print<T: Print<S> + ?Sized>(&mut self, node: &T) {
        let context = self.context;
        node.print_in(self, context);
        self.context = context;
    }

    /// Writes one token. Nothing inside it is spaced, indented or minified.
    #[inline]
    pub fn token(&mut self, value: impl Display) {
        let start = self.text.len();
        write!(self.text, "{value}").expect("a `Display` impl returned an error");
        let (before, token) = self.text.split_at(start);
        if !self.is_fast || fuses::<S>(before, token) {
            let token = self.text.split_off(start);
            self.write_token_slowly(&token);
        }
    }

    pub(super) fn run<T: Print<S> + ?Sized>(
        style: &'s S,
        tree: &T,
        recorder: Option<Recorder>,
    ) -> (String, Option<Recorder>) {
        let mut out = Printer {
            style,
            text: String::new(),
            context: Context::FREE,
            margin: String::new(),
            last_indent: 0..0,
            is_fast: false,
            minifies: style.minify(),
            is_in_comment: false,
            ban: Ban::default(),
            recorder,
        };
        out.update_speed();
        out.print(tree);
        out.trim_empty_line();
        (out.text, out.recorder)
    }

    pub(super) fn transcript(style: &'s S, tree: &impl Print<S>) -> Transcript {
        let (text, recorder) = Self::run(style, tree, Some(Recorder::default()));
        recorder.expect("the recorder is handed back").finish(text)
    }

    pub(super) fn update_speed(&mut self) {
        self.is_fast = !self.minifies && self.recorder.is_none() && self.ban.tokens.is_empty();
    }

    #[inline]
    pub(super) fn write_node<T: Print<S> + ?Sized>(&mut self, node: &T) {
        ensure_stack(|| if self.is_fast { node.print(self) } else { self.write_node_slowly(node) });
    }

    #[inline(never)]
    fn write_node_slowly<T: Print<S> + ?Sized>(&mut self, node: &T) {
        let start = self.atom_count();
        match T::BRACKETS {
            Brackets::Operand(open, _) if !self.ban.tokens.is_empty() => {
                let outer = self.ban.bracket.replace(open);
                node.print(self);
                self.ban.bracket = outer.filter(|_| !self.ban.tokens.is_empty());
                if mem::take(&mut self.ban.is_opened) {
                    self.close_bracket(start);
                }
            }
            _ => node.print(self),
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.end_node(start, node.span(self.style), type_name::<T>(), T::BRACKETS);
        }
    }

    #[inline]
    pub(super) fn write_token(&mut self, token: &str) {
        if self.is_fast { self.append(token) } else { self.write_token_slowly(token) }
    }

    /// Writes one line's worth of a template's own text.
    #[inline]
    pub(crate) fn write_text(&mut self, text: &str) {
        if self.is_fast { self.append(text) } else { self.write_text_slowly(text) }
    }

    #[inline]
    fn append(&mut self, text: &str) {
        if fuses::<S>(&self.text, text) {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }

    #[inline(never)]
    fn write_token_slowly(&mut self, token: &str) {
        if token.is_empty() {
            return;
        }
        if !self.ban.tokens.is_empty() {
            self.lift_ban(token);
        }
        self.append(token);
        self.is_in_comment = self.minifies && is_line_comment(S::COMMENTS, token);
        if let Some(recorder) = &mut self.recorder {
            recorder.token(self.text.len() - token.len()..self.text.len(), self.last_indent.len());
        }
    }

    /// Opens a bracket if `token`, which is about to be written, is banned.
    fn lift_ban(&mut self, token: &str) {
        let is_banned = self.ban.tokens.drain(..).any(|banned| starts_with_token(token, banned));
        let bracket = self.ban.bracket.take();
        self.update_speed();
        if is_banned {
            let Some(open) = bracket else {
                panic!(
                    "`NotStarting` cannot bracket {token:?}; give its type `Brackets::Operand(..)`"
                )
            };
            self.write_bracket(open);
            self.ban.is_opened = true;
        }
    }

    #[inline(never)]
    fn write_text_slowly(&mut self, mut text: &str) {
        while !text.is_empty() {
            let (space, rest) = text.split_at(text.len() - text.trim_ascii_start().len());
            if !self.minifies {
                self.text.push_str(space);
            }
            let token;
            (token, text) = rest.split_at(first_token::<S>(rest).min(rest.len()));
            self.write_token_slowly(token);
        }
    }

    /// Starts a line that is indented by `indent` more than `base`, and returns its indentation.
    #[inline]
    pub(crate) fn start_line(&mut self, base: usize, indent: &str) -> usize {
        self.margin.truncate(base);
        self.margin.push_str(indent);
        if !self.minifies || S::OFFSIDE || mem::take(&mut self.is_in_comment) {
            self.trim_empty_line();
            self.text.push('\n');
            let start = self.text.len();
            if !self.minifies || S::OFFSIDE {
                self.text.push_str(&self.margin[..self.margin.len().min(S::MAX_INDENT)]);
            }
            self.last_indent = start..self.text.len();
        }
        self.margin.len()
    }

    #[inline]
    fn trim_empty_line(&mut self) {
        if self.text.len() == self.last_indent.end {
            self.text.truncate(self.last_indent.start);
        }
    }

    /// Opens the current node's bracket, and sets the context inside it. The result is for
    /// [`close_bracket`](Self::close_bracket).
    pub(crate) fn open_bracket(&mut self) -> usize {
        let start = self.atom_count();
        let (open, _) = self.context.brackets.texts().unwrap_or_default();
        self.context = Context { indent: self.write_bracket(open), ..Context::FREE };
        start
    }

    pub(crate) fn close_bracket(&mut self, start: usize) {
        let (_, close) = self.context.brackets.texts().unwrap_or_default();
        self.write_bracket(close);
        if let Some(recorder) = &mut self.recorder {
            recorder.bracketed(start, *self.context.brackets);
        }
    }

    /// Writes a bracket such as `"{\n    "`, and returns the indentation after it.
    fn write_bracket(&mut self, text: &str) -> usize {
        let mut indent = self.context.indent;
        if text.len() == 1 {
            self.write_text(text);
            return indent;
        }
        for (index, mut line) in text.split('\n').enumerate() {
            if index > 0 {
                let margin;
                (margin, line) = line.split_at(line.len() - line.trim_ascii_start().len());
                indent = self.start_line(self.context.indent, margin);
            }
            self.write_text(line);
        }
        indent
    }

    fn atom_count(&self) -> usize {
        self.recorder.as_ref().map_or(0, Recorder::open_atoms)
    }
}
