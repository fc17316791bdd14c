//! The guard on stacks of every size and owner: threads, `stacker`'s segments and coroutines.

use std::cell::{Cell, RefCell};
use std::hint::black_box;
use std::process::Command;
use std::{env, thread};

use ast_core::__private::stack_is_low;
use ast_core::{Subtree, ensure_stack};
use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};
use serde::Deserialize;

use crate::depth::{chain, on_small_stack};
use crate::language::*;

const KIB: usize = 1 << 10;
const MIB: usize = 1 << 20;
const DEPTH: usize = 50_000;

fn on_thread(size: usize, work: impl FnOnce() + Send + 'static) {
    thread::Builder::new().stack_size(size).spawn(work).unwrap().join().unwrap();
}

/// Walks a chain, with `around` about the rest of the walk at each level, and `bottom` at its end.
fn walk(depth: usize, around: &dyn Fn(&mut dyn FnMut()), bottom: &dyn Fn()) {
    struct Pass<'a>(&'a dyn Fn(&mut dyn FnMut()), &'a dyn Fn(), usize);
    impl Visit<'_> for Pass<'_> {
        fn children_deref(&mut self, node: &Deref) {
            (self.0)(&mut || node.visit_children(self));
            self.2 += 1;
        }

        fn pre_nil(&mut self, _: &Nil) {
            (self.1)();
        }
    }
    let mut pass = Pass(around, bottom, 0);
    chain(Expr::from(Nil), depth, |inner| Deref(inner).into()).visit(&mut pass);
    assert_eq!(pass.2, depth);
}

fn walk_to(depth: usize, bottom: &dyn Fn()) {
    walk(depth, &|rest| rest(), bottom);
}

/// Uses `bytes` of stack, with `guard` about each step.
#[inline(never)]
fn burn(bytes: usize, guard: fn(&mut dyn FnMut())) {
    let mut frame = [0u8; 16 * KIB];
    black_box(&mut frame);
    if let Some(rest) = bytes.checked_sub(frame.len()) {
        guard(&mut || burn(rest, guard));
    }
    black_box(&frame);
}

fn burn_unguarded(bytes: usize) {
    burn(bytes, |rest| rest());
}

fn burn_under_stacker() {
    burn(12 * MIB, |rest| stacker::maybe_grow(64 * KIB, MIB, rest));
}

fn coroutine(size: usize, work: impl FnOnce(&Yielder<(), ()>) + 'static) -> Coroutine<(), (), ()> {
    Coroutine::with_stack(DefaultStack::new(size).unwrap(), |yielder, ()| work(yielder))
}

/// It is suspended at each level.
fn stepping_walk(size: usize, depth: usize) -> Coroutine<(), (), ()> {
    coroutine(size, move |yielder| {
        let step = |rest: &mut dyn FnMut()| {
            yielder.suspend(());
            rest();
        };
        walk(depth, &step, &|| {});
    })
}

fn take_turns(mut walks: Vec<Coroutine<(), (), ()>>) {
    while !walks.is_empty() {
        walks.retain_mut(|walk| walk.resume(()).as_yield().is_some());
    }
}

#[test]
fn a_thread_of_any_size_will_do() {
    for size in [16 * KIB, 64 * KIB, MIB, MIB + 128 * KIB, 8 * MIB] {
        on_thread(size, || walk_to(DEPTH, &|| burn_unguarded(900 * KIB)));
    }
}

#[test]
fn only_the_first_walk_of_a_thread_takes_the_cold_path() {
    on_thread(2 * MIB, || {
        assert!(stack_is_low());
        walk_to(DEPTH, &|| {});
        assert!(!stack_is_low());
    });
}

#[test]
fn a_hook_keeps_a_large_stack() {
    fn needs_much() {
        for depth in [1, 100, 1000, 10_000] {
            walk_to(depth, &|| burn_unguarded(20 * MIB));
        }
    }
    on_thread(64 * MIB, needs_much);
    on_small_stack(|| stacker::grow(64 * MIB, needs_much));
    // Only Windows knows the size of a coroutine's stack.
    if cfg!(windows) {
        on_small_stack(|| take_turns(vec![coroutine(64 * MIB, |_| needs_much())]));
    }
}

/// At a segment for each level, these would take hundreds of gigabytes.
#[test]
fn hooks_that_use_stacker_share_its_segments() {
    for (red_zone, size) in [(32 * KIB, 128 * KIB), (128 * KIB, 2 * MIB), (8 * MIB, 16 * MIB)] {
        on_small_stack(move || {
            let jumps = RefCell::new((0, 0));
            let around = |rest: &mut dyn FnMut()| {
                let here = (&raw const rest).addr();
                jumps.replace_with(|(last, count)| {
                    (here, *count + usize::from(here.abs_diff(*last) > 16 * KIB))
                });
                stacker::maybe_grow(red_zone, size, rest);
            };
            walk(DEPTH, &around, &|| {});
            assert!(jumps.borrow().1 < 100, "{jumps:?}");
        });
    }
}

#[test]
fn stacker_overflows_no_segment_above_or_below_the_thread() {
    for frees_room_above in [false, true] {
        let mut above = Some(DefaultStack::new(64 * MIB).unwrap());
        on_thread(300 * KIB, move || {
            above.take_if(|_| frees_room_above);
            // The later of these get more of the thread's stack, like the items of a wide list.
            for _ in 0..20 {
                walk_to(3000, &burn_under_stacker);
            }
        });
    }
}

#[test]
fn serde_stacker_reads_a_deep_tree() {
    #[derive(Deserialize)]
    struct Nest(Vec<Subtree<Nest>>);
    on_small_stack(|| {
        let text = "[".repeat(DEPTH) + &"]".repeat(DEPTH);
        let mut json = serde_json::Deserializer::from_str(&text);
        json.disable_recursion_limit();
        let nest = Nest::deserialize(serde_stacker::Deserializer::new(&mut json)).unwrap();
        let levels = std::iter::successors(Some(&nest), |nest| nest.0.first().map(|it| &**it));
        assert_eq!(levels.count(), DEPTH);
    });
}

#[test]
fn a_coroutine_holds_a_deep_walk_and_leaves_stacker_as_it_was() {
    on_small_stack(|| {
        let before = stacker::remaining_stack();
        for size in [64 * KIB, 128 * KIB, MIB, 8 * MIB] {
            take_turns(vec![stepping_walk(size, DEPTH)]);
            assert_eq!(stacker::remaining_stack(), before);
        }
        walk_to(DEPTH, &burn_under_stacker);
    });
}

/// These stay on their own stacks. `stacker` does not support suspending on one of its segments.
#[test]
fn shallow_walks_take_turns_and_end_in_any_order() {
    on_small_stack(|| {
        let walks = [2, 4, 1, 5, 3].map(|n| stepping_walk(MIB, n * 4));
        take_turns(walks.into());
        assert!((128 * KIB..2 * MIB).contains(&stacker::remaining_stack().unwrap()));
        walk_to(DEPTH, &burn_under_stacker);
    });
}

/// The loops of `Vec` itself cannot move to a segment as a whole.
#[test]
fn a_wide_list_at_the_edge_is_cloned_and_dropped_with_few_segments() {
    thread_local! {
        static LAST_ADDRESS: Cell<Option<usize>> = const { Cell::new(None) };
        static SWITCHES: Cell<usize> = const { Cell::new(0) };
    }
    /// Counts how often it is cloned or dropped on another stack than the one before.
    struct Probe;
    impl Probe {
        fn note(&self) {
            let here = (&raw const self).addr();
            let last = LAST_ADDRESS.replace(Some(here)).unwrap_or(here);
            SWITCHES.set(SWITCHES.get() + usize::from(here.abs_diff(last) > 16 * KIB));
        }
    }
    impl Clone for Probe {
        fn clone(&self) -> Self {
            self.note();
            Probe
        }
    }
    impl Drop for Probe {
        fn drop(&mut self) {
            self.note();
        }
    }
    /// Its frame is larger than a level's, so that the edge can fall inside it even when optimised.
    #[inline(never)]
    fn clone_and_drop() -> usize {
        let frame = black_box([0u8; KIB]);
        let item = || (Probe, Subtree::new(Subtree::new(Probe)));
        let list: Vec<_> = std::iter::repeat_with(item).take(500).collect();
        drop([black_box(&list).clone(), list]);
        black_box(&frame);
        SWITCHES.get()
    }
    #[inline(never)]
    fn below(levels: usize) -> usize {
        let frame = black_box([0u8; 256]);
        let switches = ensure_stack(|| match levels {
            0 => clone_and_drop(),
            _ => below(levels - 1),
        });
        black_box(&frame);
        switches
    }
    let on_new_thread = |levels| {
        let thread = thread::Builder::new().stack_size(256 * KIB);
        thread.spawn(move || below(levels)).unwrap().join().unwrap()
    };
    // At some of these depths, the list is just above the edge and its items are below it.
    let most = (0..200).map(on_new_thread).max().unwrap();
    assert!((1..50).contains(&most), "{most}");
}

#[test]
fn a_freed_stack_is_forgotten() {
    on_small_stack(|| {
        // The small stacks tend to be mapped where the large one was.
        for size in [8 * MIB, 64 * KIB, 2 * MIB, 128 * KIB] {
            stacker::grow(size, || walk_to(100, &|| {}));
            take_turns(vec![stepping_walk(64 * KIB, 5000)]);
            stacker::grow(size, || walk_to(DEPTH, &|| {}));
        }
    });
}

#[test]
fn large_frames_are_guarded_in_a_coroutine() {
    fn descend(levels: usize) {
        let frame = black_box([0u8; 100 * KIB]);
        ensure_stack(|| levels.checked_sub(1).map(descend));
        black_box(&frame);
    }
    take_turns(vec![coroutine(MIB, |_| descend(200))]);
}

#[test]
fn a_thread_local_can_drop_a_deep_tree() {
    thread_local! {
        static EARLY: RefCell<Option<Expr>> = const { RefCell::new(None) };
        static LATE: RefCell<Option<Expr>> = const { RefCell::new(None) };
    }
    on_small_stack(|| {
        // One is set before the guard's first use and one after, since destructors run in order.
        let deep = || Some(chain(Expr::from(Nil), 4 * DEPTH, |inner| Deref(inner).into()));
        EARLY.set(deep());
        take_turns(vec![stepping_walk(MIB, DEPTH)]);
        LATE.set(deep());
    });
}

#[test]
fn a_gibibyte_of_stack_gets_one_hint() {
    fn descend(levels: usize) {
        #[inline(never)]
        fn step(levels: usize) {
            let frame = std::mem::MaybeUninit::<[u8; 512 * KIB]>::uninit();
            black_box(&frame);
            descend(levels);
            black_box(&frame);
        }
        ensure_stack(|| levels.checked_sub(1).map(step));
    }
    if let Ok(levels) = env::var("HINT_LEVELS") {
        return (0..2).for_each(|_| descend(levels.parse().unwrap()));
    }
    for (levels, hints) in [("200", 0), ("1700", 1)] {
        let child = Command::new(env::current_exe().unwrap())
            .arg("a_gibibyte_of_stack_gets_one_hint")
            .env("HINT_LEVELS", levels)
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&child.stderr);
        assert!(child.status.success(), "{stderr}");
        assert_eq!(stderr.matches("visit_children").count(), hints, "{stderr}");
    }
}
