//! A program's text, and places in it.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{Diagnostic, Error};

pub const MAX_FILE_BYTES: usize = 4 << 20;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Further faults are only counted, since finding a column takes a pass over its line.
const MAX_REPORTS: usize = 50;

/// An error shows this many characters of a long line on each side of the fault.
const CONTEXT: usize = 60;

/// A range of bytes in a [`Source`], and the line where it starts. A node that no parser made has
/// the default, on line 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The [`Source::file`] that it lies in.
    pub file: u32,
    pub start: u32,
    pub end: u32,
    pub line: u32,
}

impl Span {
    /// From the start of this to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}..{}", self.start, self.end)
    }
}

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// Its number in a program of several files, and otherwise 0.
    pub file: u32,
    text: String,
    line_starts: Vec<usize>,
    saved: String,
    /// Where `text` has a line break that `saved` has as CRLF.
    crlf_breaks: Vec<usize>,
}

impl Source {
    /// Drops a byte order mark, and reads CRLF as LF.
    pub fn new(path: impl Into<PathBuf>, saved: &str) -> Self {
        let unmarked = saved.strip_prefix(BYTE_ORDER_MARK).unwrap_or(saved);
        let crlf_breaks = unmarked.match_indices("\r\n").enumerate();
        let crlf_breaks = crlf_breaks.map(|(earlier, (start, _))| start - earlier).collect();
        let text = unmarked.replace("\r\n", "\n");
        let later_lines = text.match_indices('\n').map(|(newline, _)| newline + 1);
        let line_starts: Vec<usize> = [0].into_iter().chain(later_lines).collect();
        Source {
            path: path.into(),
            file: 0,
            text,
            line_starts,
            saved: saved.to_owned(),
            crlf_breaks,
        }
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = Self::read_bytes(path).map_err(|error| {
            Error::Input(format!("{}: error: cannot read the file: {error}", path.display()))
        })?;
        Self::decode(path, &bytes)
    }

    /// The first half of [`read`](Self::read), for a caller that words the failure itself.
    pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(io::Error::other(format!("it is larger than the limit of {limit} MiB")));
        }
        Ok(bytes)
    }

    pub fn decode(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        str::from_utf8(bytes).map(|text| Source::new(path, text)).map_err(|error| {
            let valid = Source::new(path, &String::from_utf8_lossy(&bytes[..error.valid_up_to()]));
            let span = valid.span(valid.text.len()..valid.text.len());
            valid.error(span, "this is not UTF-8; save the file as UTF-8")
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text as it was saved, with any byte order mark and CRLF.
    pub fn saved(&self) -> &str {
        &self.saved
    }

    /// Where a span is in [`saved`](Self::saved).
    pub fn saved_range(&self, span: Span) -> Range<usize> {
        let mark = if self.saved.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let saved = |at: usize| mark + at + self.crlf_breaks.partition_point(|it| *it < at);
        saved(span.start as usize)..saved(span.end as usize)
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let line = self.line_starts.partition_point(|start| *start <= range.start);
        Span {
            file: self.file,
            start: range.start as u32,
            end: range.end as u32,
            line: line as u32,
        }
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Error {
        self.report([Diagnostic::new(span, message)])
    }

    /// Each fault as `file:line:column: error: ..`, above its line.
    pub fn report(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Error {
        Self::report_across(diagnostics, |_| self)
    }

    /// The same for faults in several files.
    pub fn report_across<'a>(
        diagnostics: impl IntoIterator<Item = Diagnostic>,
        source_of: impl Fn(Span) -> &'a Source,
    ) -> Error {
        let mut rest = diagnostics.into_iter();
        let mut reports: Vec<String> =
            rest.by_ref().take(MAX_REPORTS).map(|one| source_of(one.span).describe(&one)).collect();
        if let more @ 1.. = rest.count() {
            reports.push(format!("and {more} more"));
        }
        Error::Input(reports.join("\n"))
    }

    fn describe(&self, Diagnostic { span, message }: &Diagnostic) -> String {
        let (path, line) = (self.path.display(), span.line as usize);
        if line == 0 {
            return format!("{path}: error: {message}");
        }
        let before = &self.text[self.line_starts[line - 1]..span.start as usize];
        let after = self.text[span.start as usize..].split('\n').next().unwrap_or_default();
        let column = before.chars().count() + 1;

        let before = visible(before.chars().skip((column - 1).saturating_sub(CONTEXT)));
        let after = visible(after.chars().take(CONTEXT));
        let width = self.text[span.range()].chars().take(after.chars().count()).count();
        let indent = " ".repeat(before.chars().count());
        let marker = "^".repeat(width.max(1));
        format!(
            "{path}:{line}:{column}: error: {message}\n    {before}{after}\n    {indent}{marker}"
        )
    }
}

/// Tabs would move the marker, and other control characters could drive the terminal.
fn visible(text: impl Iterator<Item = char>) -> String {
    text.map(|c| if c.is_control() { ' ' } else { c }).collect()
}
