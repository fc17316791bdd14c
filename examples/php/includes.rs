//! Finds and reads included files, and refuses those that would mean something else in place.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::common::{Diagnostic, Error, MAX_FILE_BYTES, MAX_NESTING, Source, Span};
use crate::language::*;

/// Enough stack to parse the deepest nesting, in a debug build.
const PARSER_STACK: usize = 2 << 20;

/// Where an `include` stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Top,
    Block,
    Namespace,
}

impl Site {
    /// The site of the statements inside `statement`, which stands here.
    pub fn inside(self, statement: &Statement) -> Site {
        let is_named = statement.as_namespace().is_some_and(|node| node.name.is_some());
        if is_named || self == Site::Namespace { Site::Namespace } else { Site::Block }
    }
}

/// The script and the files that it has included so far.
pub struct Files {
    /// Each file once, at its [`Source::file`].
    sources: Vec<Source>,
    numbers: HashMap<PathBuf, u32>,
    /// From the script down to the file being expanded.
    chain: Vec<Source>,
    /// Files that each include the next twice would otherwise expand exponentially.
    bytes_included: usize,
}

impl Files {
    pub fn new(script: Source) -> Self {
        let numbers = HashMap::from([(identity(&script.path), script.file)]);
        Files { sources: vec![script.clone()], numbers, chain: vec![script], bytes_included: 0 }
    }

    /// Each fault, in the file that has it.
    pub fn report(&self, faults: impl IntoIterator<Item = Diagnostic>) -> Error {
        Source::report_across(faults, |span| &self.sources[span.file as usize])
    }

    /// The statements of the file at `path`, which is relative to the file that includes it.
    pub fn open(&mut self, path: &str, span: Span, site: Site) -> Result<Vec<Statement>, Error> {
        let includer = self.chain.last().expect("the script stays open");
        let refuse = |why: &str| includer.error(span, format!("cannot expand {path:?}: {why}"));
        let path = includer.path.parent().unwrap_or(Path::new("")).join(path);

        let identity = identity(&path);
        let file = self.numbers.get(&identity).copied().unwrap_or(self.sources.len() as u32);
        if let Some(start) = self.chain.iter().position(|open| open.file == file) {
            let cycle = self.chain[start..].iter().map(|source| &source.path).chain([&path]);
            let cycle: Vec<String> = cycle.map(|path| path.display().to_string()).collect();
            return Err(refuse(&format!("it includes itself: {}", cycle.join(" -> "))));
        }
        if self.chain.len() > MAX_NESTING {
            return Err(refuse(&format!("includes are nested more than {MAX_NESTING} deep")));
        }
        let bytes = Source::read_bytes(&path).map_err(|error| refuse(&error.to_string()))?;
        self.bytes_included += bytes.len();
        if self.bytes_included > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(refuse(&format!("the included text passes the limit of {limit} MiB")));
        }

        let mut source = Source::decode(&path, &bytes)?;
        source.file = file;
        // This runs in a hook, which can count on only 1 MiB of stack.
        let script = stacker::maybe_grow(PARSER_STACK, PARSER_STACK, || parse(&source))
            .map_err(|fault| source.report([fault]))?;
        let statements = fit(script, site).map_err(refuse)?;
        if self.numbers.insert(identity, file).is_none() {
            self.sources.push(source.clone());
        }
        self.chain.push(source);
        Ok(statements)
    }

    pub fn close(&mut self) {
        self.chain.pop();
    }
}

/// The same for every path to one file. A path to no file fails later, when it is read.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// The statements that do at `site` what the script does as a file.
fn fit(script: Script, site: Site) -> Result<Vec<Statement>, &'static str> {
    if site == Site::Namespace || script.statements.iter().any(Statement::is_namespace) {
        return Err("its names would move to another namespace");
    }
    if script.visit(&mut FindReturn).is_break() {
        return Err("its `return` would leave more than the file");
    }
    let mut statements = script.statements;
    if site == Site::Block {
        if statements.find_all::<Class>().next().is_some() {
            return Err("it declares a class; include it at the top level");
        }
        // A function can be called before its declaration in a file, but not in a block.
        statements.sort_by_key(|statement| !statement.is_function());
    }
    Ok(statements)
}

/// Stops at the first `return` outside any function.
struct FindReturn;

impl Visit<'_, ControlFlow<()>> for FindReturn {
    fn pre_return(&mut self, _: &Return) -> ControlFlow<()> {
        ControlFlow::Break(())
    }

    fn children_function(&mut self, _: &Function) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn children_class(&mut self, _: &Class) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}
