//! Counts allocations. It is a program of its own, because counting would slow the timed runs.

use std::alloc::System;

use ast_benches::options::Options;
use ast_benches::script::{constants, lifecycle};
use ast_benches::table::Table;
use ast_benches::work::Meter;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, Stats, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let options = Options::read(&[], &[]);
    let columns = ["Bytes kept".into(), "Allocations".into()];
    let mut table = Table::new("memory", "Per node", columns);
    for work in [&lifecycle::BUILD, &lifecycle::CLONE, &constants::AGAIN] {
        let (tokens, nodes) = (work.source)(if options.is_check { 2000 } else { 1_000_000 });
        let [usual, ours] = [0, 1].map(|index| {
            let ((title, contender), mut stats) = (work.contenders[index], Stats::default());
            let answer = contender(
                &tokens,
                Meter(&mut |part| {
                    let region = Region::new(ALLOCATOR);
                    part();
                    stats = region.change();
                }),
            );
            let cells = [
                format!("{:.1}", kept(stats) as f64 / nodes as f64),
                format!("{:.2}", stats.allocations as f64 / nodes as f64),
            ];
            table.row(&format!("{}: {title}", work.title), cells);
            (answer, stats)
        });
        assert_eq!(ours.0, usual.0, "{}: the trees differ", work.title);
        assert!(kept(ours.1) <= kept(usual.1), "{}: ours keeps more bytes", work.title);
        if work.word == constants::AGAIN.word {
            assert_eq!(ours.1, Stats::default(), "a transform that changes nothing allocates");
        }
    }
    table.publish(&options);
}

fn kept(stats: Stats) -> usize {
    stats.bytes_allocated - stats.bytes_deallocated
}
