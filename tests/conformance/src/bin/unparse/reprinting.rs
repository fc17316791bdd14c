//! Makes random edits to each file, and checks the reprinted text by its tree and its comments.

use std::collections::HashMap;
use std::ops::Range;

use ast_core::print::Style;
use fastrand::Rng;

use crate::edits::edit;
use crate::oracle::Oracle;
use crate::printer::Python;
use crate::python::*;
use crate::random::position;
use crate::{File, Outcome};

const EDIT_COUNTS: [usize; 2] = [1, 20];

/// A comment's line, column and text.
type Comment = (i64, i64, String);

#[derive(Default)]
struct Tally {
    files: usize,
    fell_back: usize,
    failed: usize,
}

pub fn check(files: impl Iterator<Item = File>, oracle: &mut Oracle) -> Outcome<()> {
    let mut tallies = EDIT_COUNTS.map(|_| Tally::default());
    let mut faults = 0;
    for File { path, text, mut tree } in files {
        let python = Python::of(&text);
        python.include_decorators(&text, &mut tree);
        let unchanged =
            python.reprint(&text, &tree, &tree, |edited| (edited == text).then(|| tree.clone()));
        if unchanged.map_err(|error| format!("{path}: {error}"))?.text != text {
            return Err(format!("{path}: an unchanged tree changes the text").into());
        }
        let comments: Vec<Comment> = oracle.ask(("comments", &text));
        // A file gets the same edits whichever others are taken.
        let rng = &mut Rng::with_seed(text.len() as u64);
        for (count, tally) in EDIT_COUNTS.into_iter().zip(&mut tallies) {
            let mut new = tree.clone();
            let deleted: Vec<_> = (0..count).flat_map(|_| edit(&mut new, rng)).flatten().collect();
            tally.files += 1;
            let mut last_parsed = None;
            let result = python.reprint(&text, &tree, &new, |text| {
                last_parsed = Some((text.to_owned(), oracle.parse(text)));
                last_parsed.as_ref()?.1.clone()
            });
            let result = match result {
                Ok(result) => result,
                Err(error) => {
                    eprintln!("{path}, {count} edits: {error}");
                    tally.failed += 1;
                    continue;
                }
            };
            tally.fell_back += usize::from(!result.fallbacks.is_empty());
            let is_parsed = |(text, _): &(String, _)| *text == result.text;
            let read =
                last_parsed.filter(is_parsed).map_or_else(|| oracle.parse(&result.text), |it| it.1);
            if !read.is_some_and(|read| read.content_eq(&new)) {
                eprintln!("{path}, {count} edits: the text has another tree");
                faults += 1;
            }
            if let Some(comment) = lost(&comments, oracle.ask(("comments", &result.text)), &deleted)
            {
                eprintln!("{path}, {count} edits: lost the comment {comment:?}");
                faults += 1;
            }
        }
    }
    for (count, Tally { files, fell_back, failed }) in EDIT_COUNTS.into_iter().zip(&tallies) {
        println!(
            "CPython: of {files} files with {count} edits each, {fell_back} fell back and {failed} failed"
        );
    }
    // An error is a right answer, but must stay rare.
    if faults > 0
        || tallies.iter().any(|tally| tally.files == 0 || tally.failed * 100 > tally.files)
    {
        return Err("a file was reprinted wrongly, or over 1% failed".into());
    }
    Ok(())
}

/// A comment that is gone, though it was neither in a deleted node nor after one on its last line.
fn lost<'a>(
    before: &'a [Comment],
    after: Vec<Comment>,
    deleted: &[Range<usize>],
) -> Option<&'a Comment> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    after.into_iter().for_each(|(_, _, text)| *counts.entry(text).or_default() += 1);
    let is_deleted = |(line, column, _): &Comment| {
        deleted
            .iter()
            .any(|node| node.start <= position(*line, *column) && position(*line, 0) <= node.end)
    };
    before.iter().filter(|comment| !is_deleted(comment)).find(|(_, _, text)| {
        let count = counts.entry(text.clone()).or_default();
        count.checked_sub(1).map(|left| *count = left).is_none()
    })
}
