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
        ("**`Visit`**, fifty walks", |tokens, meter| {
            lint_by_list(tokens, meter, |tree, rules| {
                rules.iter_mut().for_each(|rule| tree.visit(&mut **rule));
            })
        }),
        ("**`Observe`**, a slice", |tokens, meter| {
            lint_by_list(tokens, meter, |tree, rules| tree.observe(rules))
        }),
    ],
};

type Rules = (ShortName, LongCall, ConstantCondition, DoubleNegation, BreakOutsideLoop);

trait Rule: for<'ast> Visit<'ast> + for<'ast> Observe<'ast> {
    fn findings(&self) -> usize;
}

fn listed(rules: Rules) -> [Box<dyn Rule>; 5] {
    [Box::new(rules.0), Box::new(rules.1), Box::new(rules.2), Box::new(rules.3), Box::new(rules.4)]
}

/// An answer in which each rule has its own weight.
fn answer(rules: &[Box<dyn Rule>]) -> u64 {
    (1..).zip(rules).map(|(weight, rule)| weight * rule.findings() as u64).sum()
}

fn lint(tokens: &[Token], meter: Meter<'_>, run: fn(&Program, &mut Rules)) -> u64 {
    let (tree, mut rules) = (observed::parse(tokens), Rules::default());
    meter.measure(|| run(&tree, &mut rules));
    answer(&listed(rules))
}

fn lint_by_list(
    tokens: &[Token],
    meter: Meter<'_>,
    run: fn(&Program, &mut [Box<dyn Rule>]),
) -> u64 {
    let tree = observed::parse(tokens);
    let mut rules = Vec::from_iter((0..10).flat_map(|_| listed(Rules::default())));
    meter.measure(|| run(&tree, &mut rules));
    answer(&rules)
}

/// Rules that look at one node, and so read the same in both traits.
macro_rules! local_rules {
    ($($rule:ident: $hook:ident($node:ident: $ty:ty) => $test:expr;)*) => {$(
        #[derive(Default)]
        struct $rule(usize);

        impl Visit<'_> for $rule {
            fn $hook(&mut self, $node: &$ty) {
                self.0 += usize::from($test);
            }
        }

        impl Observe<'_> for $rule {
            fn $hook(&mut self, $node: &$ty, _: &At<'_, '_>) {
                self.0 += usize::from($test);
            }
        }

        impl Rule for $rule {
            fn findings(&self) -> usize {
                self.0
            }
        }
    )*};
}
local_rules! {
    ShortName: pre_var(node: Var) => node.name.len() < 6;
    LongCall: pre_call(node: Call) => node.args.len() > 1;
    ConstantCondition: pre_if(node: If) => node.cond.is_bool() || node.cond.is_num();
    DoubleNegation: pre_negate(node: Negate) => node.operand.is_negate();
}

#[derive(Default)]
struct BreakOutsideLoop {
    loops: usize,
    findings: usize,
}

impl Visit<'_> for BreakOutsideLoop {
    fn pre_while(&mut self, _: &While) {
        self.loops += 1;
    }

    fn post_while(&mut self, _: &While) {
        self.loops -= 1;
    }

    fn pre_break(&mut self, _: &Break) {
        self.findings += usize::from(self.loops == 0);
    }
}

impl Observe<'_> for BreakOutsideLoop {
    fn pre_break(&mut self, _: &Break, at: &At<'_, '_>) {
        self.findings += usize::from(!at.ancestors().any(|above| above.kind() == Kind::While));
    }
}

impl Rule for BreakOutsideLoop {
    fn findings(&self) -> usize {
        self.findings
    }
}
