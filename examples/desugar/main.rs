//! Five passes, each of which rewrites one kind of sugar in simpler terms.

mod chain;
#[path = "../common/mod.rs"]
mod common;
mod compound;
mod grammar;
mod infix;
mod interpreter;
mod parser;
mod printer;
mod subscripts;
#[cfg(test)]
mod tests;
mod value;
mod while_else;

use std::io::Write;
use std::process::ExitCode;

use crate::common::{Error, Input, Outcome, View};
use crate::grammar::*;

/// Prints a program without its sugar
#[derive(clap::Parser)]
#[command(name = "desugar")]
struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Skip the passes
    #[arg(long)]
    keep_sugar: bool,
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
    let mut program = parser::parse(&source).map_err(|fault| source.report([fault]))?;
    if !arguments.keep_sugar {
        program = desugar(program);
    }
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

fn desugar(program: Program) -> Program {
    let program = infix::to_calls(program);
    let program = subscripts::nest(program);
    let program = compound::expand(program);
    let program = chain::split(program);
    while_else::to_if(program)
}
