//! Prints and reprints Python, and has CPython check each result.
//!
//! The arguments are `print` or `reprint`, and N to take every Nth file of the standard library.

#[path = "../../../../../examples/common/edits.rs"]
mod edits;
mod expressions;
mod literals;
mod oracle;
mod printer;
#[allow(dead_code, reason = "its passes are for the other check")]
#[path = "../cpython/python.rs"]
mod python;
mod random;
mod reprinting;

use std::env;
use std::error::Error;

use ast_core::print::{Style, assert_round_trip};
use fastrand::Rng;

use self::oracle::Oracle;
use self::printer::Python;
use self::python::*;

const RANDOM_EXPRESSIONS: u64 = 20_000;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A file of the standard library.
struct File {
    path: String,
    text: String,
    tree: Mod,
}

fn main() -> Outcome<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [job, every] = &arguments[..] else { return Err("write `print N` or `reprint N`".into()) };
    let mut oracle = Oracle::start()?;
    let paths: Vec<String> = oracle.ask(("files", every.parse::<usize>()?));
    let mut reader = Oracle::start()?;
    let files = paths.into_iter().filter_map(move |path| {
        let text = reader.ask::<Option<String>>(("read", &path))?;
        let tree = reader.parse(&text).unwrap_or_else(|| panic!("{path} parses only as bytes"));
        Some(File { path, text, tree })
    });
    match job.as_str() {
        "print" => {
            print_library(files, &mut oracle).map(|()| print_random_expressions(&mut oracle))
        }
        "reprint" => reprinting::check(files, &mut oracle),
        _ => Err(format!("`{job}` is neither `print` nor `reprint`").into()),
    }
}

fn print_library(files: impl Iterator<Item = File>, oracle: &mut Oracle) -> Outcome<()> {
    let (mut same, mut all) = (0, 0);
    for File { path, text, tree } in files {
        all += 1;
        if oracle.ask(("have_same_dump", text, Python::default().print(&tree))) {
            same += 1;
        } else {
            eprintln!("{path}: the printed text has another `ast.dump`");
        }
    }
    println!("CPython: {same} of {all} files print with the same `ast.dump`");
    if all > 0 && same == all { Ok(()) } else { Err("a file was misprinted".into()) }
}

fn print_random_expressions(oracle: &mut Oracle) {
    for seed in 0..RANDOM_EXPRESSIONS {
        let value = random::expr(&mut Rng::with_seed(seed), 4);
        let tree: Mod = ModModule::new(vec![StmtExpr::new(value).into()], vec![]).into();
        assert_round_trip!(Python::default(), &tree, |text| oracle.parse(text));
    }
    println!("CPython: {RANDOM_EXPRESSIONS} random expressions parse back as they were");
}
