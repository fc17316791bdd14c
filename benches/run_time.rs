//! Times each job against hand-written code. Words narrow the run, as in `fold 10000`.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use ast_benches::options::Options;
use ast_benches::samples::Samples;
use ast_benches::script::{
    constants, count, lifecycle, lint, lower, patterns, print, rename, statements,
};
use ast_benches::table::{Table, grouped};
use ast_benches::work::{Meter, Work};
use ast_benches::{arithmetic, repeats, reprint};
use nix::time::ClockId;

const COLUMNS: [&str; 4] = ["10000", "100000", "1000000", "instructions"];
const SMALLEST: usize = 10_000;
/// Set for the copy of this program that runs under callgrind.
const COUNTED: &str = "AST_BENCHES_COUNTED";

fn main() {
    let script = [
        &count::WORK,
        &rename::WORK,
        &constants::WORK,
        &statements::WORK,
        &statements::WITH_CLOSURES,
        &lint::ONE,
        &lint::FIVE,
        &lint::FIFTY,
        &patterns::WORK,
        &lower::WORK,
        &print::WORK,
        &lifecycle::BUILD,
        &lifecycle::CLONE,
        &lifecycle::DROP,
    ];
    let arithmetic = [&arithmetic::COUNT, &arithmetic::FOLD];
    let words = script.iter().map(|work| work.word).chain(arithmetic.map(|work| work.word));
    let words = Vec::from_iter(words.chain([reprint::WORK.word, repeats::WORK.word]));
    let options = Options::read(&words, &COLUMNS);
    for word in options.select(&words, |word| word) {
        script.iter().filter(|work| work.word == word).for_each(|work| report(work, &options));
        arithmetic.iter().filter(|work| work.word == word).for_each(|work| report(work, &options));
        if word == reprint::WORK.word {
            report(&reprint::WORK, &options);
        }
        if word == repeats::WORK.word {
            report(&repeats::WORK, &options);
        }
    }
}

fn report<Token>(work: &Work<Token>, options: &Options) {
    if env::var_os(COUNTED).is_some() {
        let (tokens, _) = (work.source)(SMALLEST);
        // A thread's first check asks the system for its stack, which is no part of a walk.
        ast_core::ensure_stack(|| ());
        for (_, contender) in work.contenders {
            settle_heap();
            contender(&tokens, Meter(&mut counted_by_callgrind));
        }
        return;
    }
    let columns =
        if options.is_check { vec!["2000"] } else { options.select(&COLUMNS, |column| column) };
    let (titles, columns): (Vec<String>, Vec<Vec<String>>) = columns
        .iter()
        .map(|column| match column.parse() {
            Ok(nodes) => (format!("{} nodes", grouped(nodes)), times(work, nodes, options)),
            Err(_) => ("Instructions".to_owned(), instructions(work)),
        })
        .unzip();
    let mut table = Table::new(&format!("run {}", work.word), work.title, titles);
    for (row, (title, _)) in work.contenders.iter().enumerate() {
        table.row(title, columns.iter().map(|cells| cells.get(row).map_or("", |cell| cell).into()));
    }
    table.publish(options);
}

/// The baseline's time per node, and then the ratios to it.
fn times<Token>(work: &Work<Token>, size: usize, options: &Options) -> Vec<String> {
    let (tokens, nodes) = (work.source)(size);
    // uniplate, always last, would take longer on the larger trees than all else together.
    let contenders = work.contenders.iter();
    let count =
        contenders.filter(|(title, _)| size <= SMALLEST || !title.starts_with("uniplate")).count();
    let expected = work.contenders[0].1(&tokens, Meter(&mut |part| part()));
    assert_ne!(expected, 0, "{} finds nothing to do", work.word);
    let rounds = options.rounds((5_000_000 / size).max(9));
    let samples = Samples::interleaved(count, rounds, |index| {
        let ((title, contender), mut seconds) = (work.contenders[index], 0.0);
        settle_heap();
        let answer = contender(
            &tokens,
            Meter(&mut |part| {
                let start = cpu_time();
                part();
                seconds = (cpu_time() - start).as_secs_f64();
            }),
        );
        assert_eq!(answer, expected, "{}: {title} differs from the baseline", work.word);
        seconds
    });
    let baseline = format!("{:.1} ns", samples[0].median() * 1e9 / nodes as f64);
    [baseline].into_iter().chain(samples[1..].iter().map(|own| own.ratio_to(&samples[0]))).collect()
}

/// Unlike the wall clock, this stands still while another program has the core.
fn cpu_time() -> Duration {
    ClockId::CLOCK_THREAD_CPUTIME_ID.now().expect("the system has this clock").into()
}

/// A large request makes glibc merge the small blocks that the last tree left, so that the next
/// one is laid out in the order of its allocations, whoever ran before.
fn settle_heap() {
    drop(black_box(Vec::<u8>::with_capacity(100_000)));
}

#[inline(never)]
fn counted_by_callgrind(part: &mut dyn FnMut()) {
    part();
    // A tail call would leave this frame before the part runs.
    black_box(());
}

/// The baseline's instructions per node, and then the ratios to it. The profiles are left in
/// `target/tmp`, one for each row.
fn instructions<Token>(work: &Work<Token>) -> Vec<String> {
    let profile = Path::new(env!("CARGO_TARGET_TMPDIR")).join(work.word);
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--dump-instr=yes", "--toggle-collect=*counted_by_callgrind"])
        .arg("--dump-after=run_time::counted_by_callgrind")
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(env::current_exe().expect("the program has a path"))
        .arg(work.word)
        .env(COUNTED, "1")
        .output()
        .expect("counting instructions needs valgrind; name the sizes to run without it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let counts: Vec<f64> = (1..=work.contenders.len())
        .map(|row| {
            let text = fs::read_to_string(profile.with_extension(row.to_string()))
                .expect("callgrind writes a profile for each row");
            let total = text.lines().find_map(|line| line.strip_prefix("totals: "));
            total.and_then(|total| total.parse().ok()).expect("a profile has a total")
        })
        .collect();
    let baseline = format!("{:.1}", counts[0] / (work.source)(SMALLEST).1 as f64);
    let ratios = counts[1..].iter().map(|count| format!("{:.2}", count / counts[0]));
    [baseline].into_iter().chain(ratios).collect()
}
