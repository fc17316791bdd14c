mod includes;
mod language;
mod layout;
mod lint;
mod passes;
mod round_trip;

use crate::common::testing::{Folder, output};
use crate::php;

/// The output without its `<?php`, or the error. The first file is the script.
fn run_in_folder(flags: &[&str], files: &[(&str, &str)]) -> Result<String, String> {
    let folder = Folder::new();
    let write = |(name, code): &(&str, &str)| folder.file(name, format!("<?php\n{code}"));
    let paths: Vec<_> = files.iter().map(write).collect();
    match output(php, &[flags, &[&paths[0]]].concat()) {
        Ok(text) => Ok(text.trim_start_matches("<?php\n").trim_end().to_owned()),
        Err(error) => Err(folder.hidden_in(&error)),
    }
}

/// The same, with only the first line of an error.
fn run_files(flags: &[&str], files: &[(&str, &str)]) -> Result<String, String> {
    run_in_folder(flags, files).map_err(|error| error.lines().next().unwrap().to_owned())
}

fn run(flags: &[&str], code: &str) -> Result<String, String> {
    run_files(flags, &[("a.php", code)])
}

/// The output with each run of white space as one space.
fn flat(result: Result<String, String>) -> String {
    result.unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}
