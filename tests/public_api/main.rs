//! The public items of `ast-core`, and those generated for `fixture.rs` and `in_place.rs` in
//! `tests/crates`, are the ones in `listing.txt`.
//!
//! `PUBLIC_API=extend` records additions. `PUBLIC_API=overwrite` records breaks as well.

mod page;
mod signature;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const LISTING: &str = "tests/public_api/listing.txt";

/// rustdoc's HTML is no stable format.
fn is_recorded_version() -> bool {
    let version = Command::new("rustc").arg("--version").output().unwrap().stdout;
    version.starts_with(format!("rustc {}.", include_str!("../ui/rustc/VERSION").trim()).as_bytes())
}

/// Documents both crates, and returns the folder of the pages.
fn document() -> PathBuf {
    let project = Path::new(env!("CARGO_TARGET_TMPDIR")).join("public_api");
    let pages = project.join("target/doc");
    // rustdoc leaves the page of an item that is gone.
    let _ = fs::remove_dir_all(&pages);
    fs::create_dir_all(project.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = 'user'\nedition = '2024'\n[workspace]\n\
         [dependencies]\nast-core = {{ path = '{ROOT}/ast-core', features = ['arbitrary', 'serde'] }}\n"
    );
    let library = format!(
        "extern crate alloc;\nuse ast_core as runtime;\n\
         #[path = r\"{ROOT}/tests/crates/fixture.rs\"]\npub mod fixture;\n\
         #[path = r\"{ROOT}/tests/crates/in_place.rs\"]\npub mod in_place;\n"
    );
    fs::write(project.join("Cargo.toml"), manifest).unwrap();
    fs::write(project.join("src/lib.rs"), library).unwrap();
    fs::copy("Cargo.lock", project.join("Cargo.lock")).unwrap();
    // One after the other, since rustdoc links only to the crates that it finds documented.
    for package in ["ast-core", "user"] {
        let output = Command::new(env!("CARGO"))
            .args(["doc", "--offline", "--no-deps", "--target-dir", "target", "--package", package])
            .current_dir(&project)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    pages
}

fn list_module(folder: &Path, module: &str, lines: &mut BTreeSet<String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let file = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            list_module(&path, &format!("{module}::{file}"), lines);
        } else if let Some(page) = file.strip_suffix(".html") {
            lines.extend(page::lines(module, page, &fs::read_to_string(&path).unwrap()));
        }
    }
}

/// What was lost, and what implementors of a recorded trait would now have to write.
fn breaks(recorded: &BTreeSet<String>, current: &BTreeSet<String>) -> Vec<String> {
    let lost = recorded.difference(current).map(|line| format!("- {line}"));
    let demanded = current.difference(recorded).filter(|line| {
        line.split_once(" | required ").is_some_and(|(item, _)| {
            recorded.iter().any(|old| old.starts_with(&format!("{item} | ")))
        })
    });
    lost.chain(demanded.map(|line| format!("+ {line}"))).collect()
}

#[test]
fn the_public_items_are_the_recorded_ones() {
    if !is_recorded_version() {
        eprintln!("skipping {LISTING}, which was recorded with another version of Rust");
        return;
    }
    let pages = document();
    let mut current = BTreeSet::new();
    list_module(&pages.join("ast_core"), "ast_core", &mut current);
    list_module(&pages.join("user/fixture"), "fixture", &mut current);
    list_module(&pages.join("user/in_place"), "in_place", &mut current);
    let recorded: BTreeSet<_> =
        fs::read_to_string(LISTING).unwrap().lines().map(String::from).collect();

    let breaks = breaks(&recorded, &current);
    let added: Vec<_> = current.difference(&recorded).map(|line| format!("+ {line}")).collect();
    let mode = env::var("PUBLIC_API").unwrap_or_default();
    assert!(
        breaks.is_empty() || mode == "overwrite",
        "BREAK: programs may rely on these (see docs/stability.md):\n{}\n\nAll additions:\n{}",
        breaks.join("\n"),
        added.join("\n")
    );
    if mode == "extend" || mode == "overwrite" {
        fs::write(LISTING, current.into_iter().map(|line| line + "\n").collect::<String>())
            .unwrap();
    } else {
        assert!(
            added.is_empty(),
            "ADDED: promise these with PUBLIC_API=extend:\n{}",
            added.join("\n")
        );
    }
}

#[test]
fn a_lost_line_and_a_new_required_method_are_breaks() {
    let set = |lines: &[&str]| lines.iter().map(|line| line.to_string()).collect();
    let recorded = set(&["A | trait A", "A | fn lost()"]);
    let current =
        set(&["A | trait A", "A | fn new()", "A | required fn f()", "B | required fn g()"]);
    assert_eq!(breaks(&recorded, &current), ["- A | fn lost()", "+ A | required fn f()"]);
}
