//! Replaces `include "file";` with the statements of that file.
//!
//! Statements only ever stand in lists, so the hook may return any number of them, as a `Splice`.
//! It can fail, so this is a `TryTransform`. An `include` of a computed path is left as it is.

use ast_core::{Splice, ast_match};

use crate::common::{Error, Span};
use crate::includes::{Files, Site};
use crate::language::*;

pub fn expand_includes(script: Script, files: &mut Files) -> Result<Script, Error> {
    script.try_transform(&mut ExpandIncludes { files, site: Site::Top })
}

struct ExpandIncludes<'a> {
    files: &'a mut Files,
    site: Site,
}

impl TryTransform for ExpandIncludes<'_> {
    type Error = Error;

    fn post_include(&mut self, node: Box<Include>) -> Result<Splice<Statement>, Error> {
        ast_match!(match node {
            Include { path: Str(path), span } => Ok(self.expand(&path, span)?.into()),
            other => Ok(other.into()),
        })
    }

    // What may be included depends on the statements around the `include`.
    fn children_statement(&mut self, node: Statement) -> Result<Statement, Error> {
        let outer = self.site;
        self.site = outer.inside(&node);
        let node = node.try_transform_children(self)?;
        self.site = outer;
        Ok(node)
    }
}

impl ExpandIncludes<'_> {
    fn expand(&mut self, path: &str, span: Span) -> Result<Vec<Statement>, Error> {
        let included = self.files.open(path, span, self.site)?;
        // What a `post` hook returns is not walked again, so walk it here for its own includes.
        let statements = included.try_transform(self)?;
        self.files.close();
        Ok(statements)
    }
}
