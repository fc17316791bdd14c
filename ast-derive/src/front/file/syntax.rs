//! What a grammar file says, in the terms that both formats share.

use std::collections::HashSet;

pub use crate::errors::file::Word;

/// The longest name that a file may use. A sum's name is repeated in each of its productions, so a
/// long one would multiply the output.
pub const LONGEST_NAME: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Tea,
    Asdl,
}

#[derive(Default)]
pub struct ParsedFile<'a> {
    pub rules: Vec<Rule<'a>>,
    pub gaps: Gaps<'a>,
}

/// What the parser could not read. A name that may be defined there is not reported as undefined.
#[derive(Default)]
pub struct Gaps<'a> {
    /// The names passed over after a syntax error.
    pub skipped: HashSet<&'a str>,
    /// Whether a mistake hid the rest of the file.
    pub cut_short: bool,
}

impl Gaps<'_> {
    pub fn may_hide(&self, name: &str) -> bool {
        self.cut_short || self.skipped.contains(name)
    }
}

pub struct Rule<'a> {
    pub name: Word<'a>,
    pub body: RuleBody<'a>,
    pub attributes: Vec<Term<'a>>,
}

impl<'a> Rule<'a> {
    pub fn constructors(&self) -> &[Constructor<'a>] {
        match &self.body {
            RuleBody::Sum(constructors) => constructors,
            _ => &[],
        }
    }

    /// The rule as the format writes it, without the fields of constructors.
    pub fn spelling(&self, format: Format) -> String {
        let name = self.name;
        match (&self.body, format) {
            (RuleBody::Token(None), _) => name.to_string(),
            (RuleBody::Token(Some(ty)), _) => format!("{name}<{ty}>"),
            (RuleBody::Choice(members), _) => {
                let members: Vec<&str> = members.iter().map(|member| member.text).collect();
                format!("{name} ::= {} ;", members.join(" | "))
            }
            (RuleBody::Sum(constructors), _) => {
                let names: Vec<&str> = constructors.iter().map(|one| one.name.text).collect();
                format!("{name} = {}", names.join(" | "))
            }
            (RuleBody::Product(fields), Format::Tea) if fields.is_empty() => {
                format!("{name} ::= ;")
            }
            (RuleBody::Product(fields), Format::Tea) => {
                format!("{name} ::= {} ;", spell(fields, format))
            }
            (RuleBody::Product(fields), Format::Asdl) => {
                format!("{name} = ({})", spell(fields, format))
            }
        }
    }
}

/// A list of fields as the format writes it.
pub fn spell(fields: &[Term<'_>], format: Format) -> String {
    let fields: Vec<String> = fields.iter().map(|field| field.spelling(format)).collect();
    fields.join(if format == Format::Tea { " " } else { ", " })
}

pub enum RuleBody<'a> {
    /// `A ::= B | C ;`
    Choice(Vec<Word<'a>>),
    /// `A ::= terms ;` or `a = (fields)`.
    Product(Vec<Term<'a>>),
    /// `a = B(fields) | C`
    Sum(Vec<Constructor<'a>>),
    /// A token, declared by its first use, with the text between its angle brackets.
    Token(Option<Word<'a>>),
}

pub struct Constructor<'a> {
    pub name: Word<'a>,
    pub fields: Vec<Term<'a>>,
}

impl Constructor<'_> {
    pub fn spelling(&self) -> String {
        match self.fields.as_slice() {
            [] => self.name.to_string(),
            fields => format!("{}({})", self.name, spell(fields, Format::Asdl)),
        }
    }
}

pub struct Term<'a> {
    pub label: Option<Word<'a>>,
    pub content: Content<'a>,
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    Symbol(Word<'a>, Count),
    /// A marker such as `"final"?`, which becomes a `bool`. The word includes the quotes.
    Marker(Word<'a>),
}

impl<'a> Term<'a> {
    /// The word that the field is named after: its label, or else its symbol or marker.
    pub fn origin(&self) -> Word<'a> {
        let (Content::Symbol(word, _) | Content::Marker(word)) = self.content;
        self.label.unwrap_or(word)
    }

    /// The field as the format writes it.
    pub fn spelling(&self, format: Format) -> String {
        let content = match self.content {
            Content::Symbol(symbol, count) => format!("{symbol}{}", count.suffix()),
            Content::Marker(text) => format!("{text}?"),
        };
        match (self.label, format) {
            (None, _) => content,
            (Some(label), Format::Tea) => format!("{label}:{content}"),
            (Some(label), Format::Asdl) => format!("{content} {label}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    One,
    Optional,
    List,
    NonEmptyList,
    OptionalList,
    ListOfOptional,
}

impl Count {
    pub const ALL: [Count; 6] = [
        Count::One,
        Count::Optional,
        Count::List,
        Count::NonEmptyList,
        Count::OptionalList,
        Count::ListOfOptional,
    ];

    pub fn suffix(self) -> &'static str {
        match self {
            Count::One => "",
            Count::Optional => "?",
            Count::List => "*",
            Count::NonEmptyList => "+",
            Count::OptionalList => "*?",
            Count::ListOfOptional => "?*",
        }
    }

    pub fn is_list(self) -> bool {
        !matches!(self, Count::One | Count::Optional)
    }
}

/// Whether a name in a `.tea` file is a token: one with no lower-case letter, such as `INT`.
pub fn is_token(name: &str) -> bool {
    !name.contains(|letter: char| letter.is_lowercase())
}

/// A C++ type with spaces only between two words, so that `Foo *` and `Foo*` are one key.
pub fn type_key(written: &str) -> String {
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut key = String::new();
    for piece in written.split_whitespace() {
        if key.ends_with(in_word) && piece.starts_with(in_word) {
            key.push(' ');
        }
        key.push_str(piece);
    }
    key
}
