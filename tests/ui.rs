//! Programs that must compile, in `ui/pass`, and mistakes with the errors that they must give.
//!
//! `UI=<topic>` runs one folder, and `TRYBUILD=overwrite` records its errors.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn topics(folder: &str) -> Vec<PathBuf> {
    let only = env::var_os("UI");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.is_dir() && only.as_ref().is_none_or(|only| path.ends_with(only)))
        .collect()
}

/// The errors in `ui/rustc` are partly in the compiler's words, which change between versions.
fn is_recorded_version() -> bool {
    let version = Command::new("rustc").arg("--version").output().unwrap().stdout;
    version.starts_with(format!("rustc {}.", include_str!("ui/rustc/VERSION").trim()).as_bytes())
}

/// A grammar file is found beside the manifest, which for these cases is one that trybuild writes.
fn copy_grammar_files() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let project = target.join("tests/trybuild").join(env!("CARGO_PKG_NAME"));
    fs::create_dir_all(&project).unwrap();
    for entry in fs::read_dir("tests/ui/files/grammars").unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), project.join(entry.file_name())).unwrap();
    }
}

#[test]
fn ui() {
    copy_grammar_files();
    let mut folders = topics("tests/ui");
    folders.retain(|folder| folder != Path::new("tests/ui/rustc"));
    if is_recorded_version() {
        folders.extend(topics("tests/ui/rustc"));
    } else {
        eprintln!("skipping tests/ui/rustc, which was recorded with another version of Rust");
    }
    let cases = trybuild::TestCases::new();
    for folder in folders {
        if folder.ends_with("pass") {
            cases.pass(folder.join("*.rs"));
        } else {
            cases.compile_fail(folder.join("*.rs"));
        }
    }
}
