//! On random pairs of grammars, a lowering has the methods that the manual says.

use std::collections::{BTreeMap, BTreeSet};

use quote::ToTokens;
use syn::{File, Item, TraitItem};

use super::generator::{self, Description};
use super::tokens;

struct Pair {
    source: Description,
    target: Description,
    is_renamed: Vec<bool>,
    /// The return type of each method.
    results: BTreeMap<String, String>,
    required: BTreeSet<String>,
}

impl Pair {
    fn new(source: Description, (target, is_renamed): (Description, Vec<bool>)) -> Self {
        let (from, to) = (source.items(), target.renamed_items(&is_renamed));
        let state =
            format!("{{from = a, to = b}} {{trait T {{}}}} {{[a] [] {from}}} {{[b] [] {to}}}");
        let mut output: File =
            syn::parse2(crate::macros::lowering::resume(tokens(&state))).unwrap();
        let Item::Trait(declaration) = output.items.remove(0) else {
            panic!("no trait comes first")
        };
        let (mut results, mut required) = (BTreeMap::new(), BTreeSet::new());
        for item in declaration.items {
            let TraitItem::Fn(method) = item else { continue };
            let name = method.sig.ident.to_string();
            required.extend(method.default.is_none().then(|| name.clone()));
            results.insert(name, method.sig.output.to_token_stream().to_string());
        }
        Pair { source, target, is_renamed, results, required }
    }

    /// The node of the target that `lower_n` returns.
    fn result(&self, node: usize) -> Option<usize> {
        let ty = self.results.get(&format!("lower_n{node}"))?;
        Some(ty.chars().find_map(|digit| digit.to_digit(10))? as usize)
    }

    fn has_namesake(&self, node: usize) -> bool {
        self.is_renamed.get(node) == Some(&false)
    }

    fn pair_name(&self, from: usize, to: usize) -> String {
        format!("lower_n{from}_to_{}{to}", if self.is_renamed[to] { 'm' } else { 'n' })
    }

    /// What the fields of the same position and container hold in the source and in the target.
    fn held(&self, node: usize) -> Vec<(usize, usize)> {
        let others = self.target.0.get(node).filter(|_| self.has_namesake(node));
        let fields = self.source.0[node].fields.iter().zip(others.map_or(&[][..], |it| &it.fields));
        fields.filter(|(a, b)| a.holder == b.holder).map(|(a, b)| (a.node, b.node)).collect()
    }

    /// Whether the source's `choice` only groups nodes that fields hold in other ways.
    fn is_grouping(&self, choice: usize) -> bool {
        let source = &self.source;
        let is_held = |node| source.slots().any(|slot| source.fits(node, slot.node));
        let mut productions = (0..source.len()).filter(|node| source.0[*node].members.is_empty());
        !is_held(choice)
            && productions.all(|node| !source.fits(node, choice) || is_held(node))
            && (0..choice).all(|above| !source.holds(above, choice) || self.is_grouping(above))
    }

    fn is_only_grouped(&self, node: usize) -> bool {
        let choices = Vec::from_iter((0..node).filter(|choice| self.source.holds(*choice, node)));
        !self.has_namesake(node)
            && !choices.is_empty()
            && choices.iter().all(|it| self.is_grouping(*it) || self.is_only_grouped(*it))
    }

    fn expected(&self) -> BTreeSet<String> {
        let (source, target) = (&self.source, &self.target);
        let held = Vec::from_iter((0..source.len()).flat_map(|node| self.held(node)));
        let retyped = held.iter().filter(|(from, to)| from != to || self.is_renamed[*to]);
        let mut required: BTreeSet<_> = retyped.map(|(a, b)| self.pair_name(*a, *b)).collect();
        for (node, own) in source.0.iter().enumerate() {
            let choices = (0..node).filter(|choice| source.holds(*choice, node));
            let choices = Vec::from_iter(choices.filter_map(|choice| self.result(choice)));
            let Some(result) = self.result(node) else {
                assert!(choices.is_empty() && !self.has_namesake(node), "N{node} has no method");
                continue;
            };
            let is_kept = self.has_namesake(node)
                && target.0[node].members.is_empty()
                && [own.fields.len(), target.0[node].fields.len()] == [self.held(node).len(); 2];
            let has_place = choices.is_empty()
                || held.contains(&(node, node))
                || is_kept && choices.iter().any(|choice| target.fits(node, *choice));
            if self.is_only_grouped(node) {
                continue;
            }
            if own.members.is_empty() && !(is_kept && has_place) {
                required.insert(format!("lower_n{node}"));
            }
            for choice in choices.into_iter().filter(|choice| !target.fits(result, *choice)) {
                assert!(!self.has_namesake(node) || !target.fits(node, choice), "N{node} fits");
                required.insert(self.pair_name(node, choice));
            }
        }
        required
    }
}

fn pairs() -> impl Iterator<Item = (u64, Pair)> {
    (0..400).map(|seed| {
        let other = if seed % 4 == 0 { seed + 3 } else { seed };
        (seed, Pair::new(generator::grammar(seed), generator::edited(other)))
    })
}

#[test]
fn exactly_what_has_no_default_is_required() {
    let mut with_pairs = 0;
    for (seed, pair) in pairs() {
        assert_eq!(pair.required, pair.expected(), "seed {seed}");
        with_pairs += usize::from(pair.required.iter().any(|name| name.contains("_to_")));
    }
    assert!((80..320).contains(&with_pairs), "{with_pairs}");
}

#[test]
fn an_unchanged_copy_requires_nothing() {
    for seed in 0..300 {
        let copy = generator::grammar(seed);
        let is_renamed = vec![false; copy.len()];
        let pair = Pair::new(generator::grammar(seed), (copy, is_renamed));
        assert_eq!(pair.required, BTreeSet::new(), "seed {seed}");
    }
}

#[test]
fn a_result_allows_what_all_its_places_in_the_target_do() {
    for (seed, pair) in pairs() {
        let target = &pair.target;
        for node in 0..pair.source.len() {
            let Some(result) = pair.result(node) else { continue };
            let slots =
                Vec::from_iter(target.slots().filter(|slot| target.fits(result, slot.node)));
            let is_packed = (0..result).any(|it| target.packs(it) && target.fits(result, it));
            if slots.is_empty() || is_packed {
                continue;
            }
            let packs = target.packs(result) && !target.0[result].members.is_empty();
            let many = packs || slots.iter().all(|slot| slot.many);
            let absence = slots.iter().all(|slot| slot.absence);
            let ty = &pair.results[&format!("lower_n{node}")];
            assert_eq!(
                (ty.contains("Splice"), ty.contains("Option")),
                (many, absence),
                "seed {seed}"
            );
        }
    }
}
