//! Takes out of a declaration what `docs/stability.md` does not cover, and writes `_` in its place.

use std::collections::BTreeSet;

/// Precedes a name that rustdoc did not link: one being declared, a parameter, or a hidden item.
pub const UNLINKED: char = '§';

/// The type parameters that a declaration can mention.
#[derive(Clone, Default)]
pub struct Scope {
    named: Vec<String>,
    inferred: Vec<String>,
}

impl Scope {
    /// The covered part of `declaration`, with all bounds in a sorted `where` clause and no names
    /// of arguments. Its parameters enter the scope.
    pub fn declare(&mut self, declaration: &str, is_inferred: bool) -> String {
        let declaration = declaration.trim_end_matches([';', ' ']);
        let (head, rest) = declaration.split_at(end_of_name(declaration));
        let (parameters, rest) = group(rest, '<').unwrap_or(("", rest));
        let (rest, body) = rest.split_at(rest.find(" {").unwrap_or(rest.len()));
        let (rest, clause) = rest.split_once(" where ").unwrap_or((rest, ""));
        let mut predicates: Vec<_> = split(clause, ",").into_iter().map(String::from).collect();

        let mut kept = Vec::new();
        for parameter in split(parameters, ",") {
            let (bounded, default) = match split(parameter, " = ")[..] {
                [bounded, default] => (bounded, format!(" = {default}")),
                _ => (parameter, String::new()),
            };
            let name = bounded.split(':').next().unwrap();
            let word = name.rsplit(UNLINKED).next().unwrap().to_owned();
            predicates.push(bounded.to_owned());
            if is_inferred || word.starts_with("__") {
                self.inferred.push(word);
            } else {
                self.named.push(word);
                kept.push(format!("{name}{default}"));
            }
        }
        let rest = match rest.strip_prefix(':') {
            Some(supertraits) if head.contains("trait ") => {
                predicates.push(format!("Self:{supertraits}"));
                String::new()
            }
            _ if head.contains("fn ") => without_argument_names(rest),
            _ => rest.to_owned(),
        };

        let mut line = head.replace(UNLINKED, "");
        if !kept.is_empty() {
            line += &format!("<{}>", self.mask(&kept.join(", ")));
        }
        line += &self.mask(&rest);
        let bounds: BTreeSet<_> = predicates.iter().flat_map(|text| self.bounds(text)).collect();
        if !bounds.is_empty() {
            line += &format!(" where {}", Vec::from_iter(bounds).join(", "));
        }
        line + &self.mask(&with_variants_named(body, head))
    }

    /// Each bound of `T: A + B` by itself, but for those on a hidden type or of a hidden trait.
    fn bounds(&self, predicate: &str) -> Vec<String> {
        let Some((subject, bounds)) = predicate.split_once(": ") else { return Vec::new() };
        let subject = self.mask(subject);
        let bounds = split(bounds, " + ").into_iter().map(|bound| self.mask(bound));
        let covered = bounds.filter(|bound| subject != "_" && bound != "_");
        covered.map(|bound| format!("{subject}: {bound}")).collect()
    }

    /// Writes `_` for each path through a hidden item or an inferred parameter.
    fn mask(&self, text: &str) -> String {
        let mut masked = String::new();
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let is_qualified = first == '<' && group(rest, '<').unwrap().1.starts_with("::");
            if !is_qualified && !is_in_word(first) {
                masked.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            }
            let (mut path, mut is_hidden) = (String::new(), false);
            loop {
                let (word, after) =
                    rest.split_at(rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()));
                let name = word.trim_start_matches(UNLINKED);
                let is_binding = after.starts_with(" = ");
                let is_known =
                    name == "Self" || is_binding || self.named.iter().any(|known| known == name);
                is_hidden |= word != name && !is_known || self.inferred.iter().any(|it| it == name);
                path += name;
                rest = after;
                if let Some((arguments, after)) = group(rest, '<') {
                    let mut arguments: Vec<_> =
                        split(arguments, ",").into_iter().map(|it| self.mask(it)).collect();
                    is_hidden |= name.is_empty() && arguments[0].ends_with(" as _");
                    if path == "ast_core::Pattern" {
                        // The third is the marker.
                        arguments.truncate(2);
                    }
                    path += &format!("<{}>", arguments.join(", "));
                    rest = after;
                }
                let Some(after) = rest.strip_prefix("::") else { break };
                path += "::";
                rest = after;
            }
            masked += if is_hidden { "_" } else { &path };
        }
        masked
    }
}

/// A function's line without the type that it returns.
pub fn without_result(line: &str) -> String {
    let parts = split(line, " where ");
    let head = split(parts[0], " -> ")[0];
    [&[head], &parts[1..]].concat().join(" where ")
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || ['_', '\'', UNLINKED].contains(&c)
}

/// Where the generic parameters would start.
fn end_of_name(declaration: &str) -> usize {
    if declaration.starts_with("impl") {
        return "impl".len();
    }
    let start = declaration.rfind("] pub ").map_or(0, |end_of_attributes| end_of_attributes + 1);
    let ends = ["<", "(", ":", " =", " {", " where "];
    let end = ends.iter().filter_map(|end| declaration[start..].find(end)).min();
    end.map_or(declaration.len(), |end| start + end)
}

fn without_argument_names(signature: &str) -> String {
    let (arguments, rest) = group(signature, '(').unwrap();
    let arguments = split(arguments, ",").into_iter();
    let types: Vec<_> = arguments.map(|it| it.split_once(": ").map_or(it, |(_, ty)| ty)).collect();
    format!("({}){rest}", types.join(", "))
}

/// The name of a variant has no link, yet is not hidden.
fn with_variants_named(body: &str, head: &str) -> String {
    match group(body.trim(), '{') {
        Some((variants, _)) if head.contains("enum ") => {
            let variants = split(variants, ",").into_iter().map(|it| it.replacen(UNLINKED, "", 1));
            format!(" {{ {} }}", variants.collect::<Vec<_>>().join(", "))
        }
        _ => body.to_owned(),
    }
}

/// The offset of each character that is in no brackets. A closing bracket is outside its pair.
fn outside_brackets(text: &str) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    text.char_indices().filter_map(move |(offset, c)| {
        match c {
            '<' | '(' | '[' | '{' => depth += 1,
            '>' if text[..offset].ends_with('-') => {}
            '>' | ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        (depth == 0).then_some(offset)
    })
}

/// What is in the brackets with which `text` starts, and what follows them.
fn group(text: &str, opening: char) -> Option<(&str, &str)> {
    let end = text.starts_with(opening).then(|| outside_brackets(text).next().unwrap())?;
    Some((&text[1..end], &text[end + 1..]))
}

fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for offset in outside_brackets(text).filter(|offset| text[*offset..].starts_with(separator)) {
        parts.push(text[start..offset].trim());
        start = offset + separator.len();
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}
