//! On random grammars, every API runs the hooks that the manual says, in its order and with its
//! results.
//!
//! `source.rs` writes a program with the grammars and a pass for each API. The rest of that program
//! is in `program/`: each hook hands its node to a script, which records it and decides what to
//! return, and an interpreter of the manual's rules must get the same record from the same script.
//!
//! To add an API, write its pass in `source.rs`, its rules in `program/interpreter.rs`, and a
//! comparison of the two in `program/compare.rs`.

mod coverage;
#[allow(dead_code, reason = "the macro's own tests use the rest")]
#[path = "../../ast-derive/src/tests/generator.rs"]
mod generator;
mod in_place;
mod lowerings;
#[allow(dead_code, reason = "the rulebook uses the rest")]
#[path = "../rulebook/package.rs"]
mod package;
#[allow(dead_code, reason = "the program uses the rest")]
mod rules;
mod source;

use std::{env, fs};

#[test]
fn every_api_follows_the_manual() {
    let count = env::var("GRAMMARS").map_or(24, |count| count.parse().unwrap());
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/random_grammars.rs");
    fs::write(path, source::program(count)).unwrap();
    let lowerings = concat!(env!("CARGO_TARGET_TMPDIR"), "/random_lowerings.rs");
    fs::write(lowerings, lowerings::program(count.div_ceil(2))).unwrap();
    let both_ways = concat!(env!("CARGO_TARGET_TMPDIR"), "/random_in_place.rs");
    fs::write(both_ways, in_place::program(count.div_ceil(3))).unwrap();
    let cases = trybuild::TestCases::new();
    cases.pass(path);
    cases.pass(lowerings);
    cases.pass(both_ways);
}
