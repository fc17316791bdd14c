//! `ast_match!` accepts arms without a catch-all only if no random tree falls through them, and it
//! accepts all that cover by the manual's rule.
//!
//! The choices are the generator's. Each production has the fields `op`, `flag` and `next`.

use fastrand::Rng;

use crate::generator::{self, Description};
use crate::package::Package;
use crate::source::each;

const OPS: [&str; 3] = ["Op::Add", "Op::Sub", "Op::Mul"];
const MATCHES_PER_GRAMMAR: usize = 20;

#[derive(Clone, Copy)]
enum Head {
    Production(usize),
    Variant { choice: usize, member: usize },
}

/// A pattern for the field `next`, which is an `Option<Box<N0>>`.
#[derive(Clone, Copy)]
enum Next {
    Any,
    Is { some: bool },
    Holds(Head),
}

#[derive(Clone, Copy)]
struct Arm {
    head: Head,
    /// A bit for each of [`OPS`] that the arm takes.
    ops: u8,
    flag: Option<bool>,
    next: Next,
    has_guard: bool,
}

impl Head {
    fn pattern(self) -> String {
        match self {
            Head::Production(node) => format!("N{node} {{ .. }}"),
            Head::Variant { choice, member } => format!("N{choice}::N{member}(_)"),
        }
    }
}

impl Arm {
    fn whole(head: Head) -> Self {
        Arm { head, ops: 0b111, flag: None, next: Next::Any, has_guard: false }
    }

    fn source(&self) -> String {
        let guard = if self.has_guard { "if false" } else { "" };
        let Head::Production(node) = self.head else {
            return format!("{} {guard} => (),", self.head.pattern());
        };
        let ops = (0..3).filter(|op| self.ops >> op & 1 == 1).map(|op| OPS[op]);
        let ops = if self.ops == 0b111 { "_".to_owned() } else { Vec::from_iter(ops).join("|") };
        let flag = self.flag.map_or("_".to_owned(), |flag| flag.to_string());
        let next = match self.next {
            Next::Any => "_".to_owned(),
            Next::Is { some } => if some { "Some(_)" } else { "None" }.to_owned(),
            Next::Holds(head) => format!("Some({})", head.pattern()),
        };
        format!("N{node} {{ op: {ops}, flag: {flag}, next: {next} }} {guard} => (),")
    }

    /// Whether the arm counts, and takes the production with these fields.
    fn takes(&self, node: usize, op: u8, flag: bool, has_next: bool) -> bool {
        let takes_next = match self.next {
            Next::Any => true,
            Next::Is { some } => some == has_next,
            Next::Holds(_) => false,
        };
        matches!(self.head, Head::Production(own) if own == node)
            && !self.has_guard
            && self.ops >> op & 1 == 1
            && self.flag.is_none_or(|own| own == flag)
            && takes_next
    }
}

/// The manual's rule: whether the arms that count take every value of `node`.
fn cover(grammar: &Description, arms: &[Arm], node: usize) -> bool {
    let members = &grammar.0[node].members;
    if members.is_empty() {
        let is_taken = |n: u8| arms.iter().any(|arm| arm.takes(node, n / 4, n & 1 > 0, n & 2 > 0));
        return (0..12).all(is_taken);
    }
    members.iter().all(|&held| {
        let is_variant = |arm: &Arm| {
            matches!(arm.head, Head::Variant { choice, member } if (choice, member) == (node, held))
        };
        arms.iter().any(|arm| is_variant(arm) && !arm.has_guard) || cover(grammar, arms, held)
    })
}

/// A random head that can match an `N0`.
fn random_head(grammar: &Description, rng: &mut Rng) -> Head {
    let mut node = 0;
    while let Some(&member) = rng.choice(&grammar.0[node].members) {
        if rng.u8(..3) == 0 {
            return Head::Variant { choice: node, member };
        }
        node = member;
    }
    Head::Production(node)
}

/// Adds arms that cover `node`.
fn add_cover(grammar: &Description, node: usize, rng: &mut Rng, arms: &mut Vec<Arm>) {
    let members = &grammar.0[node].members;
    if members.is_empty() && !cover(grammar, arms, node) {
        add_split(Arm::whole(Head::Production(node)), rng, arms);
    }
    for &member in members {
        match rng.u8(..3) {
            0 => arms.push(Arm::whole(Head::Variant { choice: node, member })),
            _ => add_cover(grammar, member, rng, arms),
        }
    }
}

/// Adds `arm`, or several arms that together take the same values.
fn add_split(arm: Arm, rng: &mut Rng, arms: &mut Vec<Arm>) {
    let some_ops = arm.ops & rng.u8(..);
    let halves = match (rng.u8(..6), arm.flag, arm.next) {
        (0 | 1, ..) if some_ops != 0 && some_ops != arm.ops => {
            [some_ops, arm.ops ^ some_ops].map(|ops| Arm { ops, ..arm })
        }
        (2, None, _) => [true, false].map(|flag| Arm { flag: Some(flag), ..arm }),
        (3, _, Next::Any) => [true, false].map(|some| Arm { next: Next::Is { some }, ..arm }),
        _ => return arms.push(arm),
    };
    halves.into_iter().for_each(|half| add_split(half, rng, arms));
}

/// Arms that cover, with a few more, and in half of the cases with one removed or made narrower.
fn random_arms(grammar: &Description, rng: &mut Rng) -> Vec<Arm> {
    let mut arms = Vec::new();
    add_cover(grammar, 0, rng, &mut arms);
    for _ in 0..rng.u8(..3) {
        let next = Next::Holds(random_head(grammar, rng));
        let next = if rng.bool() { next } else { Next::Any };
        arms.push(Arm { ops: rng.u8(1..7), next, ..Arm::whole(random_head(grammar, rng)) });
    }
    let victim = rng.usize(..arms.len());
    match (rng.u8(..6), arms[victim].head) {
        (0, _) => drop(arms.remove(victim)),
        (1, _) => arms[victim].has_guard = true,
        (2 | 3, Head::Production(_)) => arms[victim].next = Next::Holds(random_head(grammar, rng)),
        _ => {}
    }
    rng.shuffle(&mut arms);
    arms
}

/// The grammar's module, and for each node a function such as `n0` that makes a random one.
fn declarations(seed: u64, grammar: &Description) -> String {
    let (mut items, mut makers) = (String::new(), String::new());
    for (n, node) in grammar.0.iter().enumerate() {
        let value = if node.members.is_empty() {
            items +=
                &format!("pub struct N{n} {{ op: Op, flag: Box<bool>, next: Option<Box<N0>> }}");
            let op = format!("[{}][pick(3)]", OPS.join(","));
            format!("N{n}::new({op}, Box::new(pick(2) == 0), (pick(2) == 0).then(|| n0().into()))")
        } else {
            let variants = each(&node.members, |m| format!("N{m}(N{m}),"));
            items += &format!("pub enum N{n} {{ {variants} }}");
            let arms = each(node.members.iter().enumerate(), |(at, m)| {
                format!("{at} => N{n}::N{m}(n{m}().into()),")
            });
            format!("match pick({}) {{ {arms} _ => unreachable!() }}", node.members.len())
        };
        makers += &format!("pub fn n{n}() -> N{n} {{ {value} }}");
    }
    format!(
        "#[ast_core::grammar(api())] mod g{seed} {{ \
         use super::pick; pub enum Op {{ Add, Sub, Mul }} {items} {makers} }}"
    )
}

/// The first line of a program, apart from the grammars.
const PRELUDE: &str = "#![allow(unused)] \
    thread_local!(static STATE: std::cell::Cell<u64> = const { std::cell::Cell::new(1) }); \
    fn pick(count: usize) -> usize { \
        STATE.set(STATE.get().wrapping_mul(6364136223846793005).wrapping_add(1)); \
        (STATE.get() >> 40) as usize % count \
    }";

struct Case {
    /// One line: a function that runs the match on random trees.
    function: String,
    covers: bool,
}

/// A program whose line `n + 2` holds the case `n`, or is empty.
fn program(grammars: &str, cases: &[Option<&Case>]) -> String {
    let functions = each(cases.iter().enumerate(), |(n, case)| match case {
        Some(case) => format!("fn case{n}() {}\n", case.function),
        None => "\n".to_owned(),
    });
    let present = cases.iter().enumerate().filter(|(_, case)| case.is_some());
    let calls = each(present, |(n, _)| format!("case{n}();"));
    format!("{PRELUDE} {grammars}\n{functions}fn main() {{ {calls} }}")
}

/// The case that a compiler's error is in.
fn case_of(error: &str) -> usize {
    assert!(["not cover", "non-exhaustive"].iter().any(|text| error.contains(text)), "{error}");
    let (_, position) = error.split_once("_0.rs:").unwrap();
    position.split(':').next().unwrap().parse::<usize>().unwrap() - 2
}

#[test]
fn arms_are_accepted_if_they_cover_and_then_never_fall_through() {
    let count = std::env::var("GRAMMARS").map_or(12, |count| count.parse().unwrap());
    let (mut grammars, mut cases) = (String::new(), Vec::new());
    for seed in 0..count {
        let (grammar, mut rng) = (generator::grammar(seed), Rng::with_seed(seed));
        grammars += &declarations(seed, &grammar);
        for _ in 0..MATCHES_PER_GRAMMAR {
            let arms = random_arms(&grammar, &mut rng);
            let tree = rng.choice(["n0()", "&n0()", "&mut n0()", "Box::new(n0())"]).unwrap();
            let function = format!(
                "{{ use g{seed}::*; for _ in 0..3000 {{ ast_core::ast_match!(match {tree} {{ {} }}) }} }}",
                each(&arms, Arm::source)
            );
            cases.push(Case { function, covers: cover(&grammar, &arms, 0) });
        }
    }

    let mut accepted = Vec::from_iter(cases.iter().map(Some));
    for error in Package::new("coverage", [program(&grammars, &accepted)]).failures().concat() {
        let case = case_of(&error);
        assert!(!cases[case].covers, "arms that cover were refused:\n{error}");
        accepted[case] = None;
    }
    let accepted_count = accepted.iter().flatten().count();
    let is_mixed = (cases.len() / 4..cases.len() * 7 / 8).contains(&accepted_count);
    assert!(is_mixed, "{accepted_count} of {} were accepted", cases.len());
    Package::new("coverage", [program(&grammars, &accepted)]).run();
}
