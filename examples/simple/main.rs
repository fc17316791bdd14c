//! The middle of a compiler for a small language like C, after GCC's passes on trees.

mod check;
#[path = "../common/mod.rs"]
mod common;
mod grammar;
mod inline;
mod interpreter;
mod loops;
mod neighbours;
mod parser;
mod printer;
mod rename;
mod returns;
mod scopes;
mod shorthand;
#[cfg(test)]
mod tests;
mod three_address;
mod tidy;
mod trace;

use std::io::Write;
use std::process::ExitCode;

use crate::common::{Error, Input, Outcome, View};
use crate::grammar::*;

/// Checks a program, applies passes to it, and prints it
#[derive(clap::Parser)]
#[command(name = "simple")]
struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The passes, in order, with commas between them
    #[arg(long, value_delimiter = ',', default_value = "lower,inline,tidy")]
    passes: Vec<Pass>,
    /// Run `main`, for at most ten million steps
    #[arg(long, conflicts_with_all = ["view", "neighbours"])]
    run: bool,
    /// List each statement with its previous and next
    #[arg(long, conflicts_with = "view")]
    neighbours: bool,
    #[command(flatten)]
    view: View,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Pass {
    /// Change nothing
    None,
    /// Lower loops and expressions to three-address form
    Lower,
    /// Inline small functions
    Inline,
    /// Delete dead statements and needless braces
    Tidy,
    /// Print variables as they are assigned
    Trace,
}

impl Pass {
    fn apply(self, program: Program) -> Program {
        match self {
            Pass::None => program,
            Pass::Lower => three_address::lower(loops::lower(program)),
            Pass::Inline => inline::inline(program),
            Pass::Tidy => tidy::tidy(program),
            Pass::Trace => trace::trace(program),
        }
    }
}

fn main() -> ExitCode {
    common::run(compile)
}

fn compile(arguments: Arguments, out: &mut dyn Write) -> Result<(), Error> {
    let source = arguments.input.read("sample.simple", include_str!("sample.simple"))?;
    let mut program = parser::parse(&source).map_err(|fault| source.report([fault]))?;
    check::check(&mut program).map_err(|faults| source.report(faults))?;
    for pass in arguments.passes {
        program = pass.apply(program);
    }
    if arguments.run {
        let Outcome { output, result } = interpreter::run(&program);
        write!(out, "{output}")?;
        result.map_err(|fault| source.report([fault]))
    } else if arguments.neighbours {
        Ok(write!(out, "{}", neighbours::list(&program))?)
    } else if let Some(view) = arguments.view.of(&program) {
        Ok(writeln!(out, "{view}")?)
    } else {
        Ok(write!(out, "{}", printer::print(&program))?)
    }
}
