//! A grammar writes and reads what the same plain enum does, and reads what version 0.1.0 stored.
//!
//! This compiles a seeded sample of the cases, all of them with `SERDE_CASES=all`, or those
//! whose names contain any other value.

mod cases;
mod source;

use cases::Case;

const SAMPLE: usize = 40;
const CASES_IN_A_PROGRAM: usize = 120;

#[test]
fn grammars_agree_with_plain_enums_and_with_stored_data() {
    let mut cases = cases::all();
    match std::env::var("SERDE_CASES").as_deref() {
        Ok("all") => {}
        Ok("stored") => cases.retain(Case::compiled_at_first_release),
        Ok(part) => cases.retain(|case| case.name().contains(part)),
        Err(_) => cases = fastrand::Rng::with_seed(0).choose_multiple(cases, SAMPLE),
    }
    assert!(!cases.is_empty(), "no case has that name");
    let programs = trybuild::TestCases::new();
    for (number, cases) in cases.chunks(CASES_IN_A_PROGRAM).enumerate() {
        let path = format!("{}/serde_differential_{number}.rs", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, source::program(cases)).unwrap();
        programs.pass(path);
    }
}

#[test]
fn all_stored_data_belongs_to_a_case() {
    let names: Vec<String> = cases::all().iter().map(Case::name).collect();
    let stored = include_str!("stored.txt").lines().filter_map(|line| line.split_once(' '));
    let orphans: Vec<_> = stored.filter(|(name, _)| !names.iter().any(|it| it == name)).collect();
    assert_eq!(orphans, []);
}
