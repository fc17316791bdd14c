//! Lowers a language with five kinds of sugar to one that is derived from it, and has none.

#[path = "../common/mod.rs"]
mod common;
mod grammar;
mod interpreter;
mod machine;
mod parser;
mod passes;
mod printer;
#[cfg(test)]
mod tests;
mod value;

use std::io::Write;
use std::process::ExitCode;

use crate::common::{Error, Input, Outcome, View};

/// Prints a program without its sugar
#[derive(clap::Parser)]
#[command(name = "desugar")]
struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Run the program, for at most ten million steps
    #[arg(long, conflicts_with = "view")]
    run: bool,
    #[command(flatten)]
    view: View,
}

fn main() -> ExitCode {
    common::run(compile)
}

fn compile(arguments: Arguments, out: &mut dyn Write) -> Result<(), Error> {
    let source = arguments.input.read("sample.sweet", include_str!("sample.sweet"))?;
    let program = passes::desugar(parser::parse(&source).map_err(|fault| source.report([fault]))?);
    if arguments.run {
        let Outcome { output, result } = interpreter::run(&program);
        write!(out, "{output}")?;
        return result.map_err(|fault| source.report([fault]));
    }
    match arguments.view.of(&program) {
        Some(view) => Ok(writeln!(out, "{view}")?),
        None => Ok(write!(out, "{}", printer::print(&program))?),
    }
}
