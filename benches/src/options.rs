//! The command line: words that narrow a run, and a few flags.

use std::{env, process};

pub struct Options {
    /// Under `cargo test`, everything runs once, small, for its answers alone.
    pub is_check: bool,
    /// Whether tables replace those in the pages.
    pub records: bool,
    rounds: Option<usize>,
    words: Vec<String>,
}

impl Options {
    /// Reads the command line, whose words name `tables`, or `parts` of each: rows and columns.
    pub fn read(tables: &[&str], parts: &[&str]) -> Self {
        let known = [tables, parts].concat();
        let refuse = |problem: &str| -> ! {
            eprintln!("{problem}\nflags: --record, --rounds=N\nwords: {}", known.join(", "));
            process::exit(2)
        };
        let mut options =
            Options { is_check: true, records: false, rounds: None, words: Vec::new() };
        for argument in env::args().skip(1) {
            if let Some(rounds) = argument.strip_prefix("--rounds=") {
                let rounds = rounds.parse().ok().filter(|rounds| *rounds > 0);
                options.rounds = rounds.or_else(|| refuse("`--rounds` takes a positive number"));
                continue;
            }
            match argument.as_str() {
                "--bench" => options.is_check = false,
                "--record" => options.records = true,
                word if known.contains(&word) => options.words.push(argument),
                _ => refuse(&format!("`{argument}` is not an argument of this benchmark")),
            }
        }
        if options.records && (options.is_check || parts.iter().any(|part| options.has(part))) {
            refuse("`--record` needs whole tables from `cargo bench`");
        }
        options
    }

    pub fn rounds(&self, default: usize) -> usize {
        self.rounds.unwrap_or(if self.is_check { 1 } else { default })
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|given| given == word)
    }

    /// The items of `all` that the command line names, or all of them if it names none.
    pub fn select<T: Copy>(&self, all: &[T], word: impl Fn(T) -> &'static str) -> Vec<T> {
        let named: Vec<T> = all.iter().copied().filter(|item| self.has(word(*item))).collect();
        if named.is_empty() { all.to_vec() } else { named }
    }
}
