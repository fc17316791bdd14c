//! Resolves the symbols that rules mention, to other rules or to Rust types.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::Setting;
use super::lexer::is_valid_name;
use super::options::TypeOption;
use super::plan::{Definition, Layout, Member, Part, Target, Variant};
use super::symbols::{Symbol, Table, declare};
use super::syntax::{Body, Content, Count, Format, Gaps, Syntax, Term, Word, type_key};
use crate::errors::file::{Report, closest, did_you_mean};

/// What a token holds when no use of it gives a type.
const TOKEN_TYPE: &str = "String*";

/// The value types that need no `types(..)`.
const BUILT_IN: [(&str, &str); 7] = [
    ("long", "i64"),
    ("int", "i64"),
    ("double", "f64"),
    ("bool", "bool"),
    (TOKEN_TYPE, "String"),
    ("identifier", "String"),
    ("string", "String"),
];

/// The fields have no names yet.
pub fn resolve<'a>(
    syntax: &'a Syntax<'a>,
    setting: &Setting<'a>,
    report: &mut Report,
) -> Vec<Definition<'a>> {
    let (symbols, table) = declare(syntax, setting, report);
    let mut resolver = Resolver {
        types: types_by_key(setting, report),
        setting,
        gaps: &syntax.gaps,
        table,
        report,
        values: BTreeSet::new(),
        unknown: HashSet::new(),
    };
    let definitions: Vec<Definition<'a>> =
        symbols.into_iter().map(|symbol| resolver.definition(symbol)).collect();
    resolver.check_types_are_used();
    definitions
}

fn types_by_key<'a>(
    setting: &Setting<'a>,
    report: &mut Report,
) -> HashMap<&'a str, &'a TypeOption> {
    let mut types: HashMap<&'a str, &'a TypeOption> = HashMap::new();
    for option @ TypeOption { key, span, .. } in &setting.options.types {
        if types.insert(key, option).is_some() {
            report.add_at_option(*span, format!("`{key}` is given a type twice; remove one"));
        }
    }
    types
}

struct Resolver<'a, 'r> {
    setting: &'r Setting<'a>,
    gaps: &'a Gaps<'a>,
    table: Table<'a>,
    types: HashMap<&'a str, &'a TypeOption>,
    report: &'r mut Report,
    /// The value types that the file mentions.
    values: BTreeSet<String>,
    /// The symbols and types already reported as unknown.
    unknown: HashSet<String>,
}

impl<'a> Resolver<'a, '_> {
    fn definition(&mut self, symbol: Symbol<'a>) -> Definition<'a> {
        let Symbol { rule, head, is_value, constructors } = symbol;
        let layout = match &rule.body {
            Body::Choice(members) => Layout::Choice(self.members(rule.name, members)),
            Body::Product(fields) => Layout::Production(self.parts(fields)),
            Body::Token(written) => Layout::Production(self.token(*written).into_iter().collect()),
            Body::Sum(_) => {
                let variants: Vec<Variant<'a>> = constructors
                    .into_iter()
                    .map(|(own, name, head)| Variant { name, head, parts: self.parts(&own.fields) })
                    .collect();
                if is_value { Layout::Value(variants) } else { Layout::Sum(variants) }
            }
        };
        let attributes = self.parts(&rule.attributes);
        Definition { head, layout, attributes, needs_default: false, may_be_value: false }
    }

    fn members(&mut self, choice: Word<'a>, words: &[Word<'a>]) -> Vec<Member<'a>> {
        let mut seen = HashSet::new();
        let mut members = Vec::new();
        for &word in words {
            let Target::Rule(id) = self.target(word) else { continue };
            if seen.insert(id) {
                members.push(Member { word, id });
            } else {
                self.report.add(word, &format!("`{choice}` already lists `{word}`; remove one"));
            }
        }
        members
    }

    fn parts(&mut self, fields: &'a [Term<'a>]) -> Vec<Part<'a>> {
        let part = |field: &'a Term<'a>| {
            let (target, count) = match field.content {
                Content::Symbol(symbol, count) => (self.target(symbol), count),
                Content::Marker(_) => (Target::Value(quote!(bool)), Count::One),
            };
            Part { name: None, field: Some(field), target, count, boxed: false }
        };
        fields.iter().map(part).collect()
    }

    fn token(&mut self, written: Option<Word<'a>>) -> Option<Part<'a>> {
        let key = written.map_or(TOKEN_TYPE.to_owned(), |word| type_key(word.text));
        if key.is_empty() {
            return None;
        }
        let ty = self.value(&key);
        if let (None, Some(word)) = (&ty, written)
            && !self.setting.options.is_broken
            && self.unknown.insert(key.clone())
        {
            let message = format!(
                "`{key}` has no Rust type; add `types({key:?} = YourType)` to `#[grammar]`"
            );
            self.report.add(word, &message);
        }
        let target = ty.map_or_else(stand_in, Target::Value);
        Some(Part { name: None, field: None, target, count: Count::One, boxed: false })
    }

    fn target(&mut self, word: Word<'a>) -> Target {
        if let Some(id) = self.table.get(word.text) {
            return id.map_or_else(stand_in, Target::Rule);
        }
        if self.setting.format == Format::Asdl
            && let Some(ty) = self.value(word.text)
        {
            return Target::Value(ty);
        }
        let explained = self.gaps.may_hide(word.text)
            || !is_valid_name(word.text)
            || self.setting.options.is_broken;
        if !explained && self.unknown.insert(word.text.to_owned()) {
            self.undefined(word);
        }
        stand_in()
    }

    fn value(&mut self, key: &str) -> Option<TokenStream> {
        self.values.insert(key.to_owned());
        if let Some(option) = self.types.get(key) {
            return Some(option.ty.to_token_stream());
        }
        let (_, name) = BUILT_IN.iter().find(|(known, _)| *known == key)?;
        // A rule may be called `String`, but none becomes a name in lower case.
        Some(if *name == "String" {
            quote!(__ast::String)
        } else {
            self.setting.ident(name).into_token_stream()
        })
    }

    fn undefined(&mut self, word: Word<'a>) {
        let rules = self.table.keys().copied();
        let advice = || match self.setting.format {
            Format::Tea => {
                let token = word.text.to_uppercase();
                let fix =
                    format!("add a rule `{word} ::= terms ;`, or write `{token}` for a token");
                did_you_mean(word.text, rules, &fix)
            }
            Format::Asdl => {
                let fix = format!("add `types({word} = YourType)` to `#[grammar]`");
                match closest(word.text, rules.chain(BUILT_IN.map(|(key, _)| key))) {
                    Some(meant) => format!("did you mean `{meant}`? If it is a value, {fix}"),
                    None => format!("define it, or if it is a value, {fix}"),
                }
            }
        };
        self.report.add_with(word, |_| format!("`{word}` is not defined; {}", advice()));
    }

    /// An entry that nothing uses is a misspelling, which would leave a built-in type in place.
    fn check_types_are_used(&mut self) {
        if self.report.has_mistakes_in_file() {
            return;
        }
        let path = self.setting.path;
        for TypeOption { key, span, .. } in &self.setting.options.types {
            let message = if self.values.contains(key) {
                continue;
            } else if self.table.contains_key(key.as_str()) {
                format!(
                    "`{key}` is a node or enum of {path}, and `types` maps only its value types; remove this entry"
                )
            } else {
                let used = self.values.iter().map(String::as_str);
                let advice = did_you_mean(key, used, "remove this entry");
                format!("{path} has no value of type `{key}`; {advice}")
            };
            self.report.add_at_option(*span, message);
        }
    }
}

/// Takes the place of a type that has a mistake, so that the rest still compiles.
fn stand_in() -> Target {
    Target::Value(quote!(()))
}
