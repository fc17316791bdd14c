//! Resolves the symbols that rules mention, to other rules or to Rust types.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::Surroundings;
use super::lexer::is_valid_name;
use super::options::TypeOption;
use super::outline::{Layout, ListedRule, RuleField, RuleType, SumVariant, Target};
use super::symbols::{Symbol, Table, declare};
use super::syntax::{Content, Count, Format, Gaps, ParsedFile, RuleBody, Term, Word, type_key};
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

/// The type that each rule becomes. Its fields get their names later, in `fields.rs`.
pub fn resolve<'a>(
    syntax: &'a ParsedFile<'a>,
    surroundings: &Surroundings<'a>,
    report: &mut Report,
) -> Vec<RuleType<'a>> {
    let (symbols, table) = declare(syntax, surroundings, report);
    let mut resolver = SymbolResolver {
        types: types_by_key(surroundings, report),
        surroundings,
        gaps: &syntax.gaps,
        table,
        report,
        values: BTreeSet::new(),
        unknown: HashSet::new(),
    };
    let definitions: Vec<RuleType<'a>> =
        symbols.into_iter().map(|symbol| resolver.definition(symbol)).collect();
    resolver.check_types_are_used();
    definitions
}

fn types_by_key<'a>(
    surroundings: &Surroundings<'a>,
    report: &mut Report,
) -> HashMap<&'a str, &'a TypeOption> {
    let mut types: HashMap<&'a str, &'a TypeOption> = HashMap::new();
    for option @ TypeOption { key, span, .. } in &surroundings.options.types {
        if types.insert(key, option).is_some() {
            report.add_at_option(*span, format!("`{key}` is given a type twice; remove one"));
        }
    }
    types
}

struct SymbolResolver<'a, 'r> {
    surroundings: &'r Surroundings<'a>,
    gaps: &'a Gaps<'a>,
    table: Table<'a>,
    types: HashMap<&'a str, &'a TypeOption>,
    report: &'r mut Report,
    /// The value types that the file mentions.
    values: BTreeSet<String>,
    /// The symbols and types already reported as unknown.
    unknown: HashSet<String>,
}

impl<'a> SymbolResolver<'a, '_> {
    fn definition(&mut self, symbol: Symbol<'a>) -> RuleType<'a> {
        let Symbol { rule, head, is_value, constructors } = symbol;
        let layout = match &rule.body {
            RuleBody::Choice(members) => Layout::Choice(self.members(rule.name, members)),
            RuleBody::Product(fields) => Layout::Production(self.parts(fields)),
            RuleBody::Token(written) => {
                Layout::Production(self.token(*written).into_iter().collect())
            }
            RuleBody::Sum(_) => {
                let variants: Vec<SumVariant<'a>> = constructors
                    .into_iter()
                    .map(|(own, name, head)| SumVariant {
                        name,
                        head,
                        parts: self.parts(&own.fields),
                    })
                    .collect();
                if is_value { Layout::Value(variants) } else { Layout::Sum(variants) }
            }
        };
        let attributes = self.parts(&rule.attributes);
        RuleType { head, layout, attributes, needs_default: false, may_be_value: false }
    }

    fn members(&mut self, choice: Word<'a>, words: &[Word<'a>]) -> Vec<ListedRule<'a>> {
        let mut seen = HashSet::new();
        let mut members = Vec::new();
        for &word in words {
            let Target::Rule(id) = self.target(word) else { continue };
            if seen.insert(id) {
                members.push(ListedRule { word, id });
            } else {
                self.report.add(word, &format!("`{choice}` already lists `{word}`; remove one"));
            }
        }
        members
    }

    fn parts(&mut self, fields: &'a [Term<'a>]) -> Vec<RuleField<'a>> {
        let part = |field: &'a Term<'a>| {
            let (target, count) = match field.content {
                Content::Symbol(symbol, count) => (self.target(symbol), count),
                Content::Marker(_) => (Target::Value(quote!(bool)), Count::One),
            };
            RuleField { name: None, field: Some(field), target, count, boxed: false }
        };
        fields.iter().map(part).collect()
    }

    fn token(&mut self, written: Option<Word<'a>>) -> Option<RuleField<'a>> {
        let key = written.map_or(TOKEN_TYPE.to_owned(), |word| type_key(word.text));
        if key.is_empty() {
            return None;
        }
        let ty = self.value(&key);
        if let (None, Some(word)) = (&ty, written)
            && !self.surroundings.options.is_broken
            && self.unknown.insert(key.clone())
        {
            let message = format!(
                "`{key}` has no Rust type; add `types({key:?} = YourType)` to `#[grammar]`"
            );
            self.report.add(word, &message);
        }
        let target = ty.map_or_else(stand_in, Target::Value);
        Some(RuleField { name: None, field: None, target, count: Count::One, boxed: false })
    }

    fn target(&mut self, word: Word<'a>) -> Target {
        if let Some(id) = self.table.get(word.text) {
            return id.map_or_else(stand_in, Target::Rule);
        }
        if self.surroundings.format == Format::Asdl
            && let Some(ty) = self.value(word.text)
        {
            return Target::Value(ty);
        }
        let explained = self.gaps.may_hide(word.text)
            || !is_valid_name(word.text)
            || self.surroundings.options.is_broken;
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
        // A rule may be called `String`, so std's is named by a path. No rule can hide `i64` or
        // `bool`, since a rule's type starts with a capital.
        Some(if *name == "String" {
            quote!(__ast::String)
        } else {
            self.surroundings.ident(name).into_token_stream()
        })
    }

    fn undefined(&mut self, word: Word<'a>) {
        let rules = self.table.keys().copied();
        let advice = || match self.surroundings.format {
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

    /// Reports each entry of `types(..)` that the file does not use. A misspelt `itn = u8` would
    /// otherwise silently leave `int` as `i64`.
    fn check_types_are_used(&mut self) {
        if self.report.has_mistakes_in_file() {
            return;
        }
        let path = self.surroundings.path;
        for TypeOption { key, span, .. } in &self.surroundings.options.types {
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
