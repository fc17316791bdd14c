//! Reads the text of a template.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::{Error, Expr, Ident, LitStr, Result};

/// Reading and emitting recurse once for each group inside another.
const MAX_NESTING: usize = 16;

pub enum Part {
    /// Text on one line.
    Text(String),
    /// A line break, and the indentation after it.
    Line(String),
    Hole(Hole),
    List(List),
}

pub struct Hole {
    pub name: String,
    /// The `UNARY` of `${right:UNARY}`.
    pub level: Option<Box<Expr>>,
    /// Whether it stands inside brackets of the template's own, as in `f($x)`.
    pub is_enclosed: bool,
    /// Whether it stands directly in a `?` group, and so may be absent.
    pub is_optional: bool,
}

/// One group, or several that touch and share a separator.
pub struct List {
    pub groups: Vec<Group>,
    pub separator: Vec<Part>,
    written_separator: String,
}

/// `$(..)*` or `$(..)?`.
pub struct Group {
    pub parts: Vec<Part>,
    pub repeats: bool,
}

impl Part {
    pub fn is_blank(&self) -> bool {
        match self {
            Part::Text(text) => text.trim().is_empty(),
            Part::Line(_) => true,
            Part::Hole(_) | Part::List(_) => false,
        }
    }
}

/// The names of all holes in `parts`, each once. A separator's holes are not among them, since they
/// are the same for every item.
pub fn names(parts: &[Part]) -> Vec<&str> {
    let mut found = Vec::new();
    for part in parts {
        let own = match part {
            Part::Hole(hole) => vec![hole.name.as_str()],
            Part::List(list) => list.groups.iter().flat_map(|group| names(&group.parts)).collect(),
            Part::Text(_) | Part::Line(_) => continue,
        };
        for name in own {
            if !found.contains(&name) {
                found.push(name);
            }
        }
    }
    found
}

pub fn parse(literal: &LitStr) -> Result<Vec<Part>> {
    let text = literal.value();
    let mut reader = Reader { rest: &text, span: literal.span(), open_brackets: 0, nesting: 0 };
    reader.parts(Within::Template).map_err(|message| Error::new(literal.span(), message))
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Template,
    Group,
    Separator,
}

struct Reader<'a> {
    rest: &'a str,
    span: Span,
    /// How many `(`, `[` and `{` of the text so far are not closed.
    open_brackets: usize,
    nesting: usize,
}

type Read<T> = std::result::Result<T, String>;

const UNENDED_GROUP: &str = "a group ends in `*` or `?`: write `$($items), *` for a list, or `$( = $value)?` for what may be absent";

impl<'a> Reader<'a> {
    /// Reads up to what ends `within`, and leaves that unread.
    fn parts(&mut self, within: Within) -> Read<Vec<Part>> {
        let mut parts = Vec::new();
        let mut open_parentheses = 0;
        loop {
            let Some(letter) = self.rest.chars().next() else {
                return match within {
                    Within::Template => Ok(parts),
                    Within::Group => Err("`$(` is not closed: end the group with `)*` or `)?`, or write `$$(` for the text `$(`".into()),
                    Within::Separator => Err(UNENDED_GROUP.into()),
                };
            };
            match (within, letter) {
                (Within::Group, ')') if open_parentheses == 0 => return Ok(parts),
                (Within::Separator, '*' | '?') => return Ok(parts),
                (Within::Separator, ')') if open_parentheses == 0 => {
                    return Err(UNENDED_GROUP.into());
                }
                (_, '(') => open_parentheses += 1,
                (_, ')') => open_parentheses -= 1,
                _ => {}
            }
            self.rest = &self.rest[letter.len_utf8()..];
            match letter {
                '$' => self.after_dollar(&mut parts, within)?,
                '\n' => parts.push(Part::Line(self.take_while(|c| c == ' ' || c == '\t').into())),
                _ => self.push_letter(&mut parts, letter),
            }
        }
    }

    fn push_letter(&mut self, parts: &mut Vec<Part>, letter: char) {
        match letter {
            '(' | '[' | '{' => self.open_brackets += 1,
            ')' | ']' | '}' => self.open_brackets = self.open_brackets.saturating_sub(1),
            _ => {}
        }
        match parts.last_mut() {
            Some(Part::Text(text)) => text.push(letter),
            _ => parts.push(Part::Text(letter.into())),
        }
    }

    fn after_dollar(&mut self, parts: &mut Vec<Part>, within: Within) -> Read<()> {
        if let Some(escaped) = ['$', '*', '?'].into_iter().find(|letter| self.eat(*letter)) {
            self.push_letter(parts, escaped);
        } else if self.eat('(') {
            if within == Within::Separator {
                return Err(UNENDED_GROUP.into());
            }
            self.group(parts)?;
        } else if self.eat('{') {
            let (inside, rest) = (self.rest.split_once('}'))
                .ok_or("`${` is not closed: write `${name}`, or `$${` for the text `${`")?;
            self.rest = rest;
            let (name, level) = inside.split_once(':').unzip();
            parts.push(self.hole(name.unwrap_or(inside).trim(), level)?);
        } else {
            let name = self.take_while(|c| c.is_alphanumeric() || c == '_');
            if name.is_empty() {
                return Err(
                    "a `$` starts a hole or a group: write `$name`, or `$$` for a dollar sign"
                        .into(),
                );
            }
            parts.push(self.hole(name, None)?);
        }
        Ok(())
    }

    fn hole(&self, name: &str, level: Option<&str>) -> Read<Part> {
        let is_variable = Ident::parse_any.parse_str(name).is_ok_and(|word| word == name)
            && !["_", "Self", "super", "crate"].contains(&name);
        if !is_variable {
            return Err(format!(
                "`{name}` is not the name of a variable: write `$value`, and `value = ..` after the text"
            ));
        }
        let level = level.map(|level| {
            // Checked apart first, because `LitStr::parse` cannot word its own error.
            syn::parse_str::<Expr>(level)
                .and_then(|_| LitStr::new(level, self.span).parse())
                .map_err(|_| format!("`{level}` is not a level: write a number or a constant, as in `${{{name}:0}}`"))
        });
        Ok(Part::Hole(Hole {
            name: name.trim_start_matches("r#").into(),
            level: level.transpose()?,
            is_enclosed: self.open_brackets > 0,
            is_optional: false,
        }))
    }

    /// Reads what follows `$(`, and adds the group to `parts`.
    fn group(&mut self, parts: &mut Vec<Part>) -> Read<()> {
        if self.nesting == MAX_NESTING {
            return Err(format!(
                "groups are nested more than {MAX_NESTING} deep: print the inner ones by a template of their own"
            ));
        }
        self.nesting += 1;
        let mut inner = self.parts(Within::Group)?;
        self.nesting -= 1;
        self.eat(')');

        let from_separator = self.rest;
        let separator = self.parts(Within::Separator)?;
        let written_separator = &from_separator[..from_separator.len() - self.rest.len()];
        let repeats = !self.eat('?') && self.eat('*');
        if written_separator == " " && self.rest.starts_with(" *") {
            return Err("the first `*` or `?` after a group ends it: write `$*` or `$?` for the sign itself, as in `$($factors) $* *`".into());
        }
        if names(&inner).is_empty() {
            return Err("a group needs a hole, which says how often it is printed: for text that depends on a `bool`, write `$(${is_public}pub )?`".into());
        }
        for part in &mut inner {
            if let Part::Hole(hole) = part {
                hole.is_optional = !repeats;
            }
        }

        let group = Group { parts: inner, repeats };
        match parts.last_mut() {
            Some(Part::List(list)) if list.written_separator == written_separator => {
                list.groups.push(group);
            }
            _ => parts.push(Part::List(List {
                groups: vec![group],
                separator,
                written_separator: written_separator.into(),
            })),
        }
        Ok(())
    }

    fn eat(&mut self, letter: char) -> bool {
        self.rest.strip_prefix(letter).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.len() - self.rest.trim_start_matches(is_taken).len();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}
