//! The arguments that every example takes, and how it ends.

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use ast_core::Queryable;
use ast_core::reflect::AnyNodeRef;

use super::{Error, MAX_FILE_BYTES, MAX_NESTING, Source};

#[derive(clap::Args)]
#[command(after_help = format!(
    "A file is UTF-8, at most {} MiB, and nested at most {MAX_NESTING} deep.",
    MAX_FILE_BYTES >> 20,
))]
pub struct Input {
    /// The program to read [default: a bundled one]
    pub file: Option<PathBuf>,
}

impl Input {
    /// The file that was named, or else the bundled program.
    pub fn read(&self, bundled_name: &str, bundled_text: &str) -> Result<Source, Error> {
        match &self.file {
            Some(path) => Source::read(path),
            None => Ok(Source::new(bundled_name, bundled_text)),
        }
    }
}

#[derive(clap::Args)]
#[group(id = "view", multiple = false)]
pub struct View {
    /// Print the tree as indented text
    #[arg(long)]
    pub dump: bool,
    /// Print the tree as a Graphviz graph
    #[arg(long)]
    pub dot: bool,
    /// Print the tree as a web page
    #[arg(long)]
    pub html: bool,
}

impl View {
    /// The tree in the form that was asked for, if one was.
    pub fn of<'a, R: AnyNodeRef<'a>, Via>(
        &self,
        tree: impl Queryable<'a, R, Via>,
    ) -> Option<String> {
        if self.dump {
            Some(tree.dump().to_string())
        } else if self.dot {
            Some(tree.to_dot().to_string())
        } else {
            self.html.then(|| tree.to_html().to_string())
        }
    }
}

/// Runs an example with its arguments and standard output, and reports its error.
pub fn run<A: clap::Parser>(example: fn(A, &mut dyn Write) -> Result<(), Error>) -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let result = example(A::parse(), &mut out);
    match result.and(out.flush().map_err(Error::Output)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, `head` say, has all that it wants.
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            // There is nowhere left to report a failure of this.
            let _ = writeln!(io::stderr(), "{error}");
            ExitCode::FAILURE
        }
    }
}
