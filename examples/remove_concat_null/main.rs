//! Reads PHP, removes concatenation with the empty string, and prints PHP.
//!
//! The pass is in `pass.rs`, and the grammar in `../php/language/grammar.rs`.

#[path = "../common/mod.rs"]
mod common;
#[path = "../php/language/mod.rs"]
mod language;
mod pass;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::process::ExitCode;

use crate::common::{Error, Input, View};
use crate::language::*;
use crate::pass::RemoveConcatNull;

#[derive(clap::Parser)]
#[command(name = "remove_concat_null", about = format!(
    "Removes concatenation with the empty string from a PHP script. That also drops a conversion \
    to\nstring: 5 . \"\" becomes 5.\n\n{SUBSET}"
))]
struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Skip the pass, to see the script as it was parsed
    #[arg(long)]
    before: bool,
    #[command(flatten)]
    layout: Layout,
    #[command(flatten)]
    view: View,
}

fn main() -> ExitCode {
    common::run(remove_concat_null)
}

fn remove_concat_null(arguments: Arguments, out: &mut dyn Write) -> Result<(), Error> {
    let source = arguments.input.read("sample.php", include_str!("sample.php"))?;
    let mut script = parse(&source).map_err(|fault| source.report([fault]))?;
    if !arguments.before {
        script = script.transform(&mut RemoveConcatNull);
    }
    match arguments.view.of(&script) {
        Some(view) => writeln!(out, "{view}")?,
        None => write!(out, "{}", arguments.layout.show(&source, &script)?)?,
    }
    Ok(())
}
