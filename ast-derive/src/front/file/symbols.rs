//! Gives each rule and constructor its Rust name and its options, and finds them by name.

use std::collections::HashMap;

use heck::ToUpperCamelCase;

use super::lexer::is_valid_name;
use super::options::RuleOptions;
use super::outline::{Head, Id};
use super::syntax::{Constructor, Format, ParsedFile, Rule, RuleBody, Word};
use super::{Surroundings, escape_keyword};
use crate::errors::file::{Report, did_you_mean};
use crate::limits::MAX_NODES;

/// A rule that has been given a Rust name, and so will become a type.
pub struct Symbol<'a> {
    pub rule: &'a Rule<'a>,
    pub head: Head<'a>,
    /// Whether the rule is a sum that becomes a plain enum, as `op = Add | Sub` does.
    pub is_value: bool,
    /// Each constructor, with the name of its variant.
    pub constructors: Vec<(&'a Constructor<'a>, String, Head<'a>)>,
}

/// The id of each rule, by its name in the file. `None` for a rule that was left out for a mistake.
pub type Table<'a> = HashMap<&'a str, Option<Id>>;

pub fn declare<'a>(
    syntax: &'a ParsedFile<'a>,
    surroundings: &Surroundings<'a>,
    report: &mut Report,
) -> (Vec<Symbol<'a>>, Table<'a>) {
    let mut namer = TypeNamer {
        surroundings,
        options: options_by_key(syntax, surroundings, report),
        report,
        defined: HashMap::new(),
        taken: HashMap::new(),
        nodes: 0,
    };
    let mut symbols = Vec::new();
    let mut table = HashMap::new();
    for rule in &syntax.rules {
        let id = table.entry(rule.name.text).or_default();
        if let Some(symbol) = namer.symbol(rule) {
            *id = Some(symbols.len());
            symbols.push(symbol);
        }
    }
    (symbols, table)
}

fn constructor_key(rule: &Rule<'_>, constructor: &Constructor<'_>) -> String {
    format!("{}::{}", rule.name, constructor.name)
}

/// The entries of `rules(..)` that name something in the file.
fn options_by_key<'a>(
    syntax: &ParsedFile<'a>,
    surroundings: &Surroundings<'a>,
    report: &mut Report,
) -> HashMap<&'a str, &'a RuleOptions> {
    let mut is_choice = HashMap::new();
    for rule in &syntax.rules {
        let choice = matches!(rule.body, RuleBody::Choice(_) | RuleBody::Sum(_));
        is_choice.entry(rule.name.text.to_owned()).or_insert(choice);
        is_choice.extend(rule.constructors().iter().map(|one| (constructor_key(rule, one), false)));
    }
    let mut found: HashMap<&'a str, &'a RuleOptions> = HashMap::new();
    for options in &surroundings.options.rules {
        let key: &'a str = &options.key;
        let problem: String = match is_choice.get(key) {
            None if key.split("::").any(|part| syntax.gaps.may_hide(part)) => continue,
            None => {
                let keys = || is_choice.keys().map(String::as_str);
                let suffix = format!("::{key}");
                let advice = match keys().filter(|full| full.ends_with(&suffix)).min() {
                    Some(full) => format!("write `{full}`"),
                    None => did_you_mean(key, keys(), "write a name as the file spells it"),
                };
                format!("{} has no rule `{key}`; {advice}", surroundings.path)
            }
            Some(_) if found.contains_key(key) => {
                format!("`{key}` is listed twice; put all its options in one `{key}(..)`")
            }
            Some(false) if options.pack.is_some() => {
                format!("`pack` is for a choice, and `{key}` is a production; remove it")
            }
            Some(choice) if options.subtree.is_some() && (*choice || key.contains("::")) => {
                format!(
                    "`subtree` is for a production that fields hold, which `{key}` is not; remove it"
                )
            }
            Some(_) => {
                found.insert(key, options);
                continue;
            }
        };
        report.add_at_option(options.span, problem);
    }
    found
}

struct TypeNamer<'a, 'r> {
    surroundings: &'r Surroundings<'a>,
    options: HashMap<&'a str, &'a RuleOptions>,
    report: &'r mut Report,
    /// Where each rule and constructor was first defined, by a key such as `expr` or `expr::BinOp`.
    defined: HashMap<String, Word<'a>>,
    /// For each Rust name so far, the rule or constructor that has it.
    taken: HashMap<String, Word<'a>>,
    nodes: usize,
}

impl<'a> TypeNamer<'a, '_> {
    fn symbol(&mut self, rule: &'a Rule<'a>) -> Option<Symbol<'a>> {
        let prefix = if matches!(rule.body, RuleBody::Token(_)) { "Token" } else { "" };
        let key = rule.name.text;
        let head = self.head(rule.name, key, prefix, rule.spelling(self.format()))?;
        let is_value = self.is_value(rule, &head);
        self.claim_type(&head, key, !is_value)?;
        let mut variants = HashMap::new();
        let mut constructors = Vec::new();
        for constructor in rule.constructors() {
            let (word, key) = (constructor.name, constructor_key(rule, constructor));
            let prefix = if is_value { "" } else { head.name.trim_end_matches('_') };
            let Some(own) = self.head(word, &key, prefix, constructor.spelling()) else { continue };
            let variant = if is_value {
                own.name.clone()
            } else {
                escape_keyword(word.text.to_upper_camel_case())
            };
            if let Some(first) = variants.insert(variant.clone(), word) {
                self.report.add_with(word, |report| {
                    let place = report.place(first);
                    format!("`{word}` and `{first}` at {place} both become `{variant}`; rename one")
                });
            } else if is_value || self.claim_type(&own, &key, true).is_some() {
                constructors.push((constructor, variant, own));
            }
        }
        Some(Symbol { rule, head, is_value, constructors })
    }

    fn format(&self) -> Format {
        self.surroundings.format
    }

    /// A sum is a plain enum unless it has something that only a node can have.
    fn is_value(&self, rule: &Rule<'a>, head: &Head<'a>) -> bool {
        matches!(rule.body, RuleBody::Sum(_))
            && rule.attributes.is_empty()
            && !head.options.is_some_and(RuleOptions::needs_node)
            && rule.constructors().iter().all(|constructor| {
                let options = self.options.get(constructor_key(rule, constructor).as_str());
                constructor.fields.is_empty()
                    && !options.copied().is_some_and(RuleOptions::needs_node)
            })
    }

    fn head(
        &mut self,
        word: Word<'a>,
        key: &str,
        prefix: &str,
        spelling: String,
    ) -> Option<Head<'a>> {
        if !is_valid_name(word.text) {
            return None;
        }
        let first = *self.defined.entry(key.to_owned()).or_insert(word);
        if first.at != word.at {
            self.report.add_with(word, |report| {
                let place = report.place(first);
                format!("`{word}` is already defined at {place}; remove or rename one of the two")
            });
            return None;
        }
        let options = self.options.get(key).copied();
        let name = match options.and_then(|options| options.name.as_ref()) {
            Some(name) => name.to_string(),
            None => escape_keyword(format!("{prefix}{}", word.text.to_upper_camel_case())),
        };
        let meta = options.iter().flat_map(|options| &options.meta).collect();
        Some(Head { word, name, spelling, options, meta })
    }

    /// Reserves the Rust name of a type. If the name is taken, or there are too many nodes, it
    /// reports that and gives `None`.
    fn claim_type(&mut self, head: &Head<'a>, key: &str, is_node: bool) -> Option<()> {
        let Head { word, name, .. } = head;
        let rename = format!("add `rules({key}(name = NewName))` to `#[grammar]`");
        if self.surroundings.declared.contains(name) {
            let message = format!(
                "`{word}` becomes `{name}`, which the module also has; rename the module's, or {rename}"
            );
            self.report.add(*word, &message);
            return None;
        }
        if let Some(first) = self.taken.get(name) {
            self.report.add_with(*word, |report| {
                let place = report.place(*first);
                format!("`{word}` and `{first}` at {place} both become `{name}`; rename one, or {rename}")
            });
            return None;
        }
        self.nodes += usize::from(is_node);
        if is_node && self.nodes > MAX_NODES {
            if self.nodes == MAX_NODES + 1 {
                let message =
                    format!("a grammar has at most {MAX_NODES} nodes; split it into several");
                self.report.add(*word, &message);
            }
            return None;
        }
        self.taken.insert(name.clone(), *word);
        Some(())
    }
}
