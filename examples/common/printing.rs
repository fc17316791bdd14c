//! For the tests of an example's printer, and of editing its programs.

use std::ops::Range;

use ast_core::print::{ReprintError, Reprinted};
use fastrand::Rng;

use super::edits::{Editable, edit};
use super::{Source, Span};

/// Asserts that `text` no longer `means_the_same` once any pair of parentheses round something is gone.
pub fn assert_no_spare_brackets(text: &str, means_the_same: impl Fn(&str) -> bool) {
    let mut opened = Vec::new();
    for (at, bracket) in text.match_indices(['(', ')']) {
        if bracket == "(" {
            opened.push(at);
        } else if let Some(open) = opened.pop().filter(|open| open + 1 < at) {
            let without = [&text[..open], &text[open + 1..at], &text[at + 1..]].concat();
            assert!(!means_the_same(&without), "this has spare brackets:\n{text}\n{without}");
        }
    }
}

/// A language whose programs can be edited with their layout kept.
pub trait Reprintable: Editable {
    /// How its comments open and close.
    const COMMENTS: &[(&str, &str)];

    /// A random program, as printed.
    fn program(rng: &mut Rng) -> String;
    fn parse(text: &str) -> Option<Self>;
    fn is_same(&self, other: &Self) -> bool;
    fn reprint(&self, text: &str, new: &Self) -> Result<Reprinted, ReprintError>;
}

/// Makes one edit and then many to commented programs, and checks each result by the trees and the
/// comments alone. None may fail or fall back.
pub fn assert_random_edits_are_kept<T: Reprintable>() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let text = saved_somehow(&commented::<T>(&T::program(rng), rng), rng);
        let old = T::parse(&text).unwrap_or_else(|| panic!("seed {seed}:\n{text}"));
        assert_eq!(old.reprint(&text, &old).unwrap().text, text);
        for count in [1, 10] {
            let mut new = old.clone();
            let deleted: Vec<_> = (0..count).flat_map(|_| edit(&mut new, rng)).flatten().collect();
            let context = format!("seed {seed}, {count} edits of:\n{text}\n");
            let result =
                old.reprint(&text, &new).unwrap_or_else(|error| panic!("{context}{error}"));
            let context = format!("{context}gave:\n{}\n", result.text);
            assert!(T::parse(&result.text).is_some_and(|read| read.is_same(&new)), "{context}");
            assert_eq!(applied(&text, &result), result.text, "{context}");
            assert_comments_stay(&text, &result.text, &deleted, &context);
            assert_saved_alike(&text, &result.text, &context);
            assert_eq!(result.fallbacks, [], "{context}");
        }
    }
}

/// `text` with numbered comments, odd spaces and line breaks where it has spaces outside strings.
fn commented<T: Reprintable>(text: &str, rng: &mut Rng) -> String {
    let (mut result, mut is_in_string, mut is_escaped) = (String::new(), false, false);
    for line in text.lines() {
        let code = line.trim_start();
        let indent = &line[..line.len() - code.len()];
        let comment = |number: usize, rng: &mut Rng| {
            let (open, close) = T::COMMENTS[rng.usize(..T::COMMENTS.len())];
            format!("{open} é <{number}> it's (odd {close}")
        };
        if !result.is_empty() && rng.u8(..6) == 0 {
            result += &format!("\n{indent}{}\n", comment(result.len(), rng).trim_end());
        }
        result += indent;
        for letter in code.chars() {
            is_in_string ^= letter == '"' && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            result.push(letter);
            match rng.u8(..30) {
                _ if letter != ' ' || is_in_string || code.starts_with("//") => {}
                0 => result += &format!("{}{indent}    ", comment(result.len(), rng)),
                1 => result += &format!("\n{indent}        "),
                2 => result.push(' '),
                _ => {}
            }
        }
        if rng.u8(..4) == 0 {
            result += &format!("  {}", comment(result.len(), rng).trim_end());
        }
        result.push('\n');
    }
    result
}

fn saved_somehow(text: &str, rng: &mut Rng) -> String {
    let text = if rng.bool() { text.trim_end() } else { text };
    let indent = *rng.choice(&["    ", "\t", "  "]).unwrap();
    let (mark, ending) = *rng.choice(&[("", "\n"), ("", "\r\n"), ("\u{feff}", "\r\n")]).unwrap();
    mark.to_owned() + &text.replace("    ", indent).replace('\n', ending)
}

fn assert_saved_alike(before: &str, after: &str, context: &str) {
    assert_eq!(before.starts_with('\u{feff}'), after.starts_with('\u{feff}'), "{context}");
    if before.contains("\r\n") {
        assert_eq!(after.matches('\n').count(), after.matches("\r\n").count(), "{context}");
        assert_eq!(before.ends_with('\n'), after.ends_with('\n'), "{context}");
    }
}

fn applied(source: &str, result: &Reprinted) -> String {
    let mut text = source.to_owned();
    for edit in result.edits.iter().rev() {
        text.replace_range(edit.range.clone(), &edit.text);
    }
    text
}

/// Each comment is there once. It may be gone if it was in a deleted node, or ended its last line.
fn assert_comments_stay(before: &str, after: &str, deleted: &[Range<usize>], context: &str) {
    // Spans count in the text without a byte order mark or CR.
    let before = before.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (at, _) in before.match_indices("é <") {
        let label = &before[at..=at + before[at..].find('>').unwrap()];
        let is_deleted = deleted.iter().any(|node| {
            let gap = before.get(node.end..at).unwrap_or("code");
            node.contains(&at) || !gap.contains('\n') && gap.trim().len() <= "/*".len()
        });
        let count = after.matches(label).count();
        assert!(count == 1 || count == 0 && is_deleted, "{context}with {count} of {label}");
    }
}

impl Source {
    /// Makes a span count in the text as it was saved.
    pub fn count_as_saved(&self, span: &mut Span) {
        let Range { start, end } = self.saved_range(*span);
        (span.start, span.end) = (start as u32, end as u32);
    }
}
