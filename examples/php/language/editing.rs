//! Prints a changed script afresh, or as an edit of its source.

use std::time::Duration;

use ast_core::print::Style;
use similar::TextDiff;

use super::{Php, Script, parse};
use crate::common::{Error, Source};

/// After this long, a diff settles for larger hunks.
const DIFF_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[group(id = "layout", conflicts_with = "view")]
pub struct Layout {
    /// Print the source with only the changes made, keeping its comments and layout
    #[arg(long)]
    keep_layout: bool,
    /// Print those changes as a unified diff
    #[arg(long)]
    diff: bool,
}

impl Layout {
    /// The output for `new`, which passes made of the script in `source`.
    pub fn show(&self, source: &Source, new: &Script) -> Result<String, Error> {
        if !self.keep_layout && !self.diff {
            return Ok(Php::default().print(new));
        }
        let edited = edit(source, new)?;
        if !self.diff {
            return Ok(edited);
        }
        let path = source.path.display().to_string();
        let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(source.saved(), &edited);
        Ok(diff.unified_diff().header(&path, &path).to_string())
    }
}

fn edit(source: &Source, new: &Script) -> Result<String, Error> {
    // An empty file is the one script that has no `<?php`.
    if source.text().is_empty() && new.statements.is_empty() {
        return Ok(source.saved().to_owned());
    }
    let old = parse(source).map_err(|fault| source.report([fault]))?;
    let parse = |text: &str| parse(&Source::new(&source.path, text)).ok();
    match (Php { source: Some(source) }).reprint(source.saved(), &old, new, parse) {
        Ok(reprinted) => Ok(reprinted.text),
        Err(error) => Err(Error::Input(format!(
            "{}: error: {error}\nwithout --keep-layout and --diff, the script is printed afresh",
            source.path.display()
        ))),
    }
}
