//! Lint rules, each in a walk of its own or all in one.

use super::ours::observed::{self, *};
use super::tokens::{Token, without_closures};
use crate::work::{Meter, Work};

pub static ONE: Work<Token> = Work {
    word: "rule",
    title: "One rule",
    source: without_closures,
    contenders: &[
        ("**`Visit`**", |tokens, meter| {
            lint(tokens, meter, |tree, rules| tree.visit(&mut rules.0))
        }),
        ("**`Observe`**", |tokens, meter| {
            lint(tokens, meter, |tree, rules| tree.observe(&mut rules.0))
        }),
    ],
};

pub static FIVE: Work<Token> = Work {
    word: "rules",
    title: "Five rules",
    source: without_closures,
    contenders: &[
        ("**`Visit`**, five walks", |tokens, meter| {
            lint(tokens, meter, |tree, rules| {
                tree.visit(&mut rules.0);
                tree.visit(&mut rules.1);
                tree.visit(&mut rules.2);
                tree.visit(&mut rules.3);
                tree.visit(&mut rules.4);
            })
        }),
        ("**`Observe`**, a tuple", |tokens, meter| {
            lint(tokens, meter, |tree, rules| tree.observe(rules))
        }),
    ],
};

pub static FIFTY: Work<Token> = Work {
    word: "dyn",
    title: "Fifty `dyn` rules",
    source: without_closures,
    contenders: &[
        ("**`Visit`**, fifty walks", |tokens, meter| lint_by_list::<Rules>(tokens, meter, in_turn)),
        ("**`Visit`**, fifty walks with `#[prune]`", |tokens, meter| {
            lint_by_list::<Rules<true>>(tokens, meter, in_turn)
        }),
        ("**`Observe`**, a slice", |tokens, meter| lint_by_list::<Rules>(tokens, meter, together)),
        ("**`Observe`**, a slice with `#[prune]`", |tokens, meter| {
            lint_by_list::<Rules<true>>(tokens, meter, together)
        }),
    ],
};

fn in_turn(tree: &Program, rules: &mut [Box<dyn Rule>]) {
    rules.iter_mut().for_each(|rule| tree.visit(&mut **rule));
}

fn together(tree: &Program, rules: &mut [Box<dyn Rule>]) {
    tree.observe(rules);
}

type Rules<const PRUNED: bool = false> = (
    ShortName<PRUNED>,
    LongCall<PRUNED>,
    ConstantCondition<PRUNED>,
    DoubleNegation<PRUNED>,
    BreakOutsideLoop<PRUNED>,
);

trait Rule: for<'ast> Visit<'ast> + for<'ast> Observe<'ast> {
    fn findings(&self) -> usize;
}

trait RuleSet: Default {
    fn listed(self) -> [Box<dyn Rule>; 5];
}

impl<A, B, C, D, E> RuleSet for (A, B, C, D, E)
where
    Self: Default,
    A: Rule + 'static,
    B: Rule + 'static,
    C: Rule + 'static,
    D: Rule + 'static,
    E: Rule + 'static,
{
    fn listed(self) -> [Box<dyn Rule>; 5] {
        [Box::new(self.0), Box::new(self.1), Box::new(self.2), Box::new(self.3), Box::new(self.4)]
    }
}

/// An answer in which each rule has its own weight.
fn answer(rules: &[Box<dyn Rule>]) -> u64 {
    (1..).zip(rules).map(|(weight, rule)| weight * rule.findings() as u64).sum()
}

fn lint(tokens: &[Token], meter: Meter<'_>, run: fn(&Program, &mut Rules)) -> u64 {
    let (tree, mut rules) = (observed::parse(tokens), <Rules>::default());
    meter.measure(|| run(&tree, &mut rules));
    answer(&rules.listed())
}

fn lint_by_list<Set: RuleSet>(
    tokens: &[Token],
    meter: Meter<'_>,
    run: fn(&Program, &mut [Box<dyn Rule>]),
) -> u64 {
    let tree = observed::parse(tokens);
    let mut rules = Vec::from_iter((0..10).flat_map(|_| Set::default().listed()));
    meter.measure(|| run(&tree, &mut rules));
    answer(&rules)
}

/// Implements a rule twice: as it stands, and with `#[prune]`.
macro_rules! rule {
    ($rule:ident, visit $visit:tt, observe $observe:tt) => {
        rule!($rule, false, [], $visit, $observe);
        rule!($rule, true, [#[ast_core::prune]], $visit, $observe);
    };
    ($rule:ident, $pruned:tt, [$(#[$prune:meta])?], $visit:tt, $observe:tt) => {
        $(#[$prune])?
        impl Visit<'_> for $rule<$pruned> $visit

        $(#[$prune])?
        impl Observe<'_> for $rule<$pruned> $observe

        impl Rule for $rule<$pruned> {
            fn findings(&self) -> usize {
                self.findings
            }
        }
    };
}

/// Rules that look at one node, and so read the same in both traits.
macro_rules! local_rules {
    ($($rule:ident: $hook:ident($node:ident: $ty:ty) => $test:expr;)*) => {$(
        #[derive(Default)]
        struct $rule<const PRUNED: bool> {
            findings: usize,
        }

        rule!($rule, visit {
            fn $hook(&mut self, $node: &$ty) {
                self.findings += usize::from($test);
            }
        }, observe {
            fn $hook(&mut self, $node: &$ty, _: &At<'_, '_>) {
                self.findings += usize::from($test);
            }
        });
    )*};
}
local_rules! {
    ShortName: pre_var(node: Var) => node.name.len() < 6;
    LongCall: pre_call(node: Call) => node.args.len() > 1;
    ConstantCondition: pre_if(node: If) => node.cond.is_bool() || node.cond.is_num();
    DoubleNegation: pre_negate(node: Negate) => node.operand.is_negate();
}

#[derive(Default)]
struct BreakOutsideLoop<const PRUNED: bool> {
    loops: usize,
    findings: usize,
}

rule!(BreakOutsideLoop, visit {
    fn pre_while(&mut self, _: &While) {
        self.loops += 1;
    }

    fn post_while(&mut self, _: &While) {
        self.loops -= 1;
    }

    fn pre_break(&mut self, _: &Break) {
        self.findings += usize::from(self.loops == 0);
    }
}, observe {
    fn pre_break(&mut self, _: &Break, at: &At<'_, '_>) {
        self.findings += usize::from(!at.ancestors().any(|above| above.kind() == Kind::While));
    }
});
