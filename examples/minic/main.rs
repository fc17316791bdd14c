//! The language of `docs/tutorial.md`: assignments of sums and differences.

#[path = "../common/mod.rs"]
mod common;
mod evaluate;
mod grammar;
mod parser;
mod sample;
#[cfg(test)]
mod tests;
mod variables;

use std::io::Write;
use std::process::ExitCode;

use crate::common::{Error, Input, View};
use crate::evaluate::evaluate;
use crate::grammar::*;

/// Runs a program such as `x = 3+4; y = x-(1+2);`, and prints the value of each variable
#[derive(clap::Parser)]
#[command(name = "minic")]
struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print the variables that each assignment reads, found this way
    #[arg(long, value_name = "WAY", conflicts_with = "view")]
    variables: Option<Way>,
    #[command(flatten)]
    view: View,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Way {
    Fold,
    Search,
}

fn main() -> ExitCode {
    common::run(minic)
}

fn minic(arguments: Arguments, out: &mut dyn Write) -> Result<(), Error> {
    // The bundled program has no text: constructors build it.
    let source = arguments.input.read("sample", "")?;
    let program = match arguments.input.file {
        Some(_) => parser::parse(&source).map_err(|fault| source.report([fault]))?,
        None => sample::sample(),
    };

    if let Some(view) = arguments.view.of(&program) {
        writeln!(out, "{view}")?;
    } else if let Some(way) = arguments.variables {
        for Assign { name, value, .. } in &program.statements {
            let names = match way {
                Way::Fold => variables::by_fold(value),
                Way::Search => variables::by_search(value),
            };
            writeln!(out, "{name} reads {{{}}}", Vec::from_iter(names).join(", "))?;
        }
    } else {
        let values = evaluate(&program).map_err(|fault| source.report([fault]))?;
        values.iter().try_for_each(|(name, value)| writeln!(out, "{name} = {value}"))?;
    }
    Ok(())
}
