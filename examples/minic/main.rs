//! The language of the tutorial: assignments of sums and differences.

#[path = "../common/mod.rs"]
mod common;
mod grammar;
mod parser;

use std::io::Write;
use std::process::ExitCode;

use crate::common::{Error, Input, Source, View};
use crate::grammar::*;

/// Runs a program such as `x = 3+4; y = x-(1+2);`
#[derive(clap::Parser)]
#[command(name = "minic")]
struct Arguments {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    view: View,
}

fn main() -> ExitCode {
    common::run(minic)
}

fn minic(arguments: Arguments, out: &mut dyn Write) -> Result<(), Error> {
    let source: Source = arguments.input.read("sample.minic", include_str!("sample.minic"))?;
    let program: Program = parser::parse(&source).map_err(|fault| source.report([fault]))?;
    if let Some(view) = arguments.view.of(&program) {
        return Ok(writeln!(out, "{view}")?);
    }
    Ok(writeln!(out, "{}", program.dump().compact())?)
}
