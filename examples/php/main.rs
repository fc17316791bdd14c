//! Passes over PHP, after those of the phc compiler. `language` states the subset that is read.
//!
//! ```text
//! cargo run --example php -- --expand-includes --mark-database-functions [FILE]
//! ```

#[path = "../common/mod.rs"]
mod common;
mod functions;
mod includes;
mod language;
mod lint;
mod passes;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::io::Write;
use std::process::ExitCode;

use logos::Logos;

use crate::common::{Error, Input, Source, Token, Tokens, View};
use crate::functions::{FullName, Functions};
use crate::includes::Files;
use crate::language::lexer::{Lexeme, is_keyword, is_reserved};
use crate::language::*;
use crate::lint::lint;
use crate::passes::comment_branches::comment_branches;
use crate::passes::count_statements::count_statements;
use crate::passes::expand_includes::expand_includes;
use crate::passes::mark_database_functions::mark_database_functions;
use crate::passes::rename_calls::rename_calls;

/// The bundled script keeps its real path, so that its includes are found.
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/php/samples/shop.php");

#[derive(clap::Parser)]
#[command(name = "php", about = format!(
    "Runs the passes named, in the order below, and prints the script.\n\n{SUBSET}"
))]
struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Replace each `include "file";` with that file, found beside the one that includes it
    #[arg(long)]
    expand_includes: bool,
    /// Report likely mistakes instead of printing the script, and exit with 1 if there are any
    #[arg(long, conflicts_with_all = [
        "rename_calls", "mark_database_functions", "comment_branches", "count", "tokens", "view",
        "layout",
    ])]
    lint: bool,
    /// Make the calls of the function OLD call NEW, in the same namespace
    #[arg(long, value_name = "OLD=NEW", value_parser = renaming)]
    rename_calls: Vec<(FullName, String)>,
    /// Add _DB to the name of each function that calls dbx_*
    #[arg(long)]
    mark_database_functions: bool,
    /// Put a comment at the head of each branch of an `if`
    #[arg(long)]
    comment_branches: bool,
    /// Print the number of statements
    #[arg(long, conflicts_with_all = ["view", "layout"])]
    count: bool,
    /// Print the tokens, and run no pass
    #[arg(long, conflicts_with_all = ["view", "count", "layout"])]
    tokens: bool,
    #[command(flatten)]
    layout: Layout,
    #[command(flatten)]
    view: View,
}

fn main() -> ExitCode {
    common::run(php)
}

fn php(arguments: Arguments, out: &mut dyn Write) -> Result<(), Error> {
    let source = arguments.input.read(SAMPLE, include_str!("samples/shop.php"))?;
    if arguments.tokens {
        return print_tokens(&source, out);
    }

    let mut script = parse(&source).map_err(|fault| source.report([fault]))?;
    let mut files = Files::new(source.clone());
    if arguments.expand_includes {
        script = expand_includes(script, &mut files)?;
    }
    if arguments.lint {
        let findings = lint(&script);
        return if findings.is_empty() { Ok(()) } else { Err(files.report(findings)) };
    }
    if !arguments.rename_calls.is_empty() {
        let functions = Functions::of(&script);
        rename_calls(&mut script, &functions, &HashMap::from_iter(arguments.rename_calls));
    }
    if arguments.mark_database_functions {
        mark_database_functions(&mut script).map_err(|fault| files.report([fault]))?;
    }
    if arguments.comment_branches {
        comment_branches(&mut script);
    }

    if arguments.count {
        writeln!(out, "{}", count_statements(&script))?;
    } else if arguments.view.dump {
        writeln!(out, "{}", script.dump().prefix(|node| format!("[{:03}]", node.span().line)))?;
    } else if let Some(view) = arguments.view.of(&script) {
        writeln!(out, "{view}")?;
    } else {
        write!(out, "{}", arguments.layout.show(&source, &script)?)?;
    }
    Ok(())
}

fn print_tokens(source: &Source, out: &mut dyn Write) -> Result<(), Error> {
    let tokens: Tokens<'_, Lexeme> = Tokens::lex(source).map_err(|fault| source.report([fault]))?;
    for Token { kind, text, span } in tokens.list {
        writeln!(out, "[{:03}] {kind:?} {text:?}", span.line)?;
    }
    Ok(())
}

fn renaming(argument: &str) -> Result<(FullName, String), &'static str> {
    let is_name = |text: &str| {
        let is_one_token = Lexeme::lexer(text).spanned().eq([(Ok(Lexeme::Name), 0..text.len())]);
        is_one_token && !is_keyword(text) && !is_reserved(text)
    };
    match argument.split_once('=') {
        Some((old, new)) if is_name(old) && is_name(new) && !new.contains('\\') => {
            Ok((FullName::new(None, old), new.to_owned()))
        }
        _ => Err(r"write two function names, as in `old=new` or `Shop\old=new`"),
    }
}
