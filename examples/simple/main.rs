//! The middle of a compiler for a small language like C, after GCC's passes on trees.

mod check;
#[path = "../common/mod.rs"]
mod common;
mod grammar;
mod inline;
mod interpreter;
mod lower;
mod neighbours;
mod parser;
mod printer;
mod raise;
mod rename;
mod returns;
mod scopes;
mod shorthand;
mod tail_calls;
#[cfg(test)]
mod tests;
mod tidy;
mod trace;

use std::io::Write;
use std::process::ExitCode;

use crate::common::{Error, Input, Outcome, View};
use crate::grammar::{simple, source};

/// Checks a program, lowers it to three-address form, applies passes to it, and prints it
#[derive(clap::Parser)]
#[command(name = "simple")]
struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The passes, in order, with commas between them
    #[arg(long, value_delimiter = ',', default_value = "inline,tidy")]
    passes: Vec<Pass>,
    /// Leave the program as it was written
    #[arg(long, conflicts_with = "passes")]
    source: bool,
    /// Run `main`, for at most ten million steps
    #[arg(long, conflicts_with_all = ["view", "neighbours"])]
    run: bool,
    /// List each statement with its previous and next
    #[arg(long, conflicts_with = "view")]
    neighbours: bool,
    /// List the calls that are the last thing that their function does
    #[arg(long, conflicts_with_all = ["view", "neighbours", "run"])]
    tail_calls: bool,
    #[command(flatten)]
    view: View,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Pass {
    /// Change nothing
    None,
    /// Inline small functions
    Inline,
    /// Delete dead statements and needless braces
    Tidy,
    /// Print variables as they are assigned
    Trace,
}

impl Pass {
    fn apply(self, program: simple::Program) -> simple::Program {
        match self {
            Pass::None => program,
            Pass::Inline => inline::inline(program),
            Pass::Tidy => tidy::tidy(program),
            Pass::Trace => trace::trace(program),
        }
    }
}

fn apply(passes: &[Pass], program: source::Program) -> source::Program {
    raise::raise(passes.iter().fold(lower::lower(program), |program, pass| pass.apply(program)))
}

fn main() -> ExitCode {
    common::run(compile)
}

fn compile(arguments: Arguments, out: &mut dyn Write) -> Result<(), Error> {
    let source = arguments.input.read("sample.simple", include_str!("sample.simple"))?;
    let mut program = parser::parse(&source).map_err(|fault| source.report([fault]))?;
    check::check(&mut program).map_err(|faults| source.report(faults))?;
    if !arguments.source {
        program = apply(&arguments.passes, program);
    }
    if arguments.run {
        let Outcome { output, result } = interpreter::run(&program);
        write!(out, "{output}")?;
        result.map_err(|fault| source.report([fault]))
    } else if arguments.neighbours {
        Ok(write!(out, "{}", neighbours::list(&program))?)
    } else if arguments.tail_calls {
        Ok(write!(out, "{}", tail_calls::list(&program))?)
    } else if let Some(view) = arguments.view.of(&program) {
        Ok(writeln!(out, "{view}")?)
    } else {
        Ok(write!(out, "{}", printer::print(&program))?)
    }
}
