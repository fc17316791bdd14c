//! The mistakes of a grammar file, shown with their place and their line.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display};

use proc_macro2::Span;
use syn::Error;

use super::nearest;

/// How many mistakes one run shows. More than this means the file is in some other language.
const MOST_MISTAKES: usize = 50;
/// How many characters of a line are shown on each side of a mistake's start.
const CONTEXT: usize = 100;
const LONGEST_SHOWN_WORD: usize = 128;
/// How many further lines the error for a repeated mistake lists.
const MOST_LISTED_LINES: usize = 8;

/// A piece of the file, and the byte at which it starts.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl Word<'_> {
    /// The empty piece just after this one.
    pub fn end(self) -> Word<'static> {
        Word { text: "", at: self.at + self.text.len() }
    }
}

/// Shows the word, cut short if it is long, since many messages may repeat it.
impl Display for Word<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text.char_indices().nth(LONGEST_SHOWN_WORD) {
            Some((cut, _)) => write!(formatter, "{}...", &self.text[..cut]),
            None => formatter.write_str(self.text),
        }
    }
}

/// The Rust name of a type, and optionally the name of one of its members or metadata fields.
pub type Key = (String, Option<String>);

/// One message, with every place at which it applies. It becomes one error.
struct Mistake {
    message: String,
    /// The length in bytes of each offending word, by the byte at which it starts. Never empty.
    places: BTreeMap<usize, usize>,
}

/// The mistakes found in one grammar file, and the text that is needed to show them.
pub struct Report {
    path: String,
    /// The span of the path in `#[grammar(..)]`. The compiler cannot point into the file, so it
    /// shows the file's mistakes there.
    span: Span,
    text: String,
    /// The byte at which each line starts.
    lines: Vec<usize>,
    mistakes: Vec<Mistake>,
    /// How many mistakes came after the first `MOST_MISTAKES`.
    unshown: usize,
    /// The mistakes in `#[grammar(..)]`, which the compiler can point at.
    in_options: Vec<Error>,
    /// For each Rust name, the offset and text of the word that it came from. Later stages know
    /// only the Rust name, and find the line through this.
    origins: HashMap<Key, (usize, String)>,
}

impl Report {
    pub fn new(path: &str, span: Span, text: &str) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        Report {
            path: path.to_owned(),
            span,
            text: text.to_owned(),
            lines: std::iter::once(0).chain(breaks).collect(),
            mistakes: Vec::new(),
            unshown: 0,
            in_options: Vec::new(),
            origins: HashMap::new(),
        }
    }

    pub fn set_origin(&mut self, owner: &str, part: Option<&str>, word: Word<'_>) {
        let owner = owner.trim_start_matches("r#").to_owned();
        self.origins.insert((owner, part.map(str::to_owned)), (word.at, word.text.to_owned()));
    }

    pub(super) fn origin(&self, key: &Key) -> Option<(usize, String)> {
        self.origins.get(key).cloned()
    }

    /// Adds a mistake. If an earlier one has this very message, the two become one error, so a
    /// habit such as `#` for comments is reported once.
    pub fn add(&mut self, place: Word<'_>, message: &str) {
        match self.mistakes.iter_mut().find(|earlier| earlier.message == message) {
            Some(earlier) => drop(earlier.places.insert(place.at, place.text.len())),
            None => self.add_with(place, |_| message.to_owned()),
        }
    }

    /// Adds a mistake whose message is costly, and so is worked out only if it will be shown.
    /// Unlike [`Report::add`], it always makes an error of its own.
    pub fn add_with(&mut self, place: Word<'_>, message: impl FnOnce(&Self) -> String) {
        if self.mistakes.len() == MOST_MISTAKES {
            self.unshown += 1;
            return;
        }
        let places = BTreeMap::from([(place.at, place.text.len())]);
        self.mistakes.push(Mistake { message: message(self), places });
    }

    pub fn add_at_option(&mut self, span: Span, message: String) {
        self.in_options.push(Error::new(span, message));
    }

    pub fn has_mistakes_in_file(&self) -> bool {
        !self.mistakes.is_empty()
    }

    /// `file:line:column`, with columns counted in characters.
    pub fn place(&self, word: Word<'_>) -> String {
        let (line, before) = self.line_before(word);
        format!("{}:{line}:{}", self.path, before.chars().count() + 1)
    }

    /// The mistakes in the order of the file, and then those of the options.
    pub(super) fn finish(mut self) -> Vec<Error> {
        self.mistakes.sort_by_key(|mistake| mistake.places.keys().next().copied());
        let mut messages = Vec::from_iter(self.mistakes.iter().filter_map(|own| self.show(own)));
        if self.unshown > 0 {
            messages.push(format!("{}: further mistakes not shown: {}", self.path, self.unshown));
        }
        let in_file = messages.into_iter().map(|text| Error::new(self.span, text));
        in_file.chain(self.in_options).collect()
    }

    /// The message at the mistake's first place, and then the numbers of its other lines.
    fn show(&self, Mistake { message, places }: &Mistake) -> Option<String> {
        let mut words =
            places.iter().map(|(&at, length)| Word { text: &self.text[at..at + length], at });
        let first = words.next()?;
        let shown = format!("{}: {message}\n{}", self.place(first), self.quote(first));
        let mut lines = Vec::from_iter(words.map(|word| self.line_before(word).0));
        lines.dedup();
        let listed = Vec::from_iter(lines.iter().take(MOST_LISTED_LINES).map(usize::to_string));
        let listed = listed.join(", ");
        Some(match lines.len() {
            0 => shown,
            1 => format!("{shown}\nthis mistake is repeated on line {listed}"),
            2..=MOST_LISTED_LINES => format!("{shown}\nthis mistake is repeated on lines {listed}"),
            count => format!(
                "{shown}\nthis mistake is repeated on lines {listed} and {} more",
                count - MOST_LISTED_LINES
            ),
        })
    }

    /// The number of a word's line, and the part of that line before the word.
    fn line_before(&self, word: Word<'_>) -> (usize, &str) {
        let line = self.lines.partition_point(|start| *start <= word.at);
        (line, &self.text[self.lines[line - 1]..word.at])
    }

    fn quote(&self, word: Word<'_>) -> String {
        let (line, before) = self.line_before(word);
        let after = self.text[word.at..].lines().next().unwrap_or_default();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.to_owned(),
        };
        let after = match after.char_indices().nth(CONTEXT) {
            Some((cut, _)) => format!("{}...", &after[..cut]),
            None => after.to_owned(),
        };
        let indent = " ".repeat(before.chars().count());
        let marks = "^".repeat(word.text.chars().count().clamp(1, CONTEXT));
        // A tab takes one column, so that the marks stay under the word.
        let shown = (before + &after).replace(char::is_control, " ");
        let gutter = " ".repeat(line.to_string().len());
        format!("{line} | {}\n{gutter} | {indent}{marks}", shown.trim_end())
    }
}

/// Advice that offers the likely spelling of `name`, or else `fix`.
pub fn did_you_mean<'c>(
    name: &str,
    candidates: impl Iterator<Item = &'c str>,
    fix: &str,
) -> String {
    closest(name, candidates).map_or(fix.to_owned(), |meant| format!("did you mean `{meant}`?"))
}

/// The candidate that `name` is most likely a misspelling of.
pub fn closest<'c>(name: &str, candidates: impl Iterator<Item = &'c str>) -> Option<&'c str> {
    // A long name is costly to compare, and a name of one letter is one slip away from any other
    // letter.
    (2..=48).contains(&name.len()).then(|| nearest(name, candidates)).flatten()
}
