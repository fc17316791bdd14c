//! A list of `dyn` observers calls only those that have a hook, and nothing else changes.

use std::cell::{Cell, RefCell};

use ast_core::__private::observe::HookId;
use ast_core::prune;
use fastrand::Rng;

use crate::language::*;

type Log = RefCell<Vec<(u64, &'static str)>>;

/// Writes each call to a log that all the rules share, and skips at random.
struct Recorder<'log> {
    number: u64,
    rng: Rng,
    log: &'log Log,
}

impl Recorder<'_> {
    fn record(&mut self, hook: &'static str, at: &At<'_, '_>) {
        self.log.borrow_mut().push((self.number, hook));
        if self.rng.u8(..6) == 0 {
            at.skip_children();
        }
    }
}

type Rule<'log> = Box<dyn for<'ast> Observe<'ast> + 'log>;

/// Declares each rule with `#[prune]` and without, and a function that picks one.
macro_rules! rules {
    ($($rule:ident { $($hook:ident: $node:ty),* })*) => {
        $(struct $rule<'log, const PRUNED: bool>(Recorder<'log>);

        impl Observe<'_> for $rule<'_, false> {
            $(fn $hook(&mut self, _: $node, at: &At<'_, '_>) { self.0.record(stringify!($hook), at) })*
        }

        #[prune]
        impl Observe<'_> for $rule<'_, true> {
            $(fn $hook(&mut self, _: $node, at: &At<'_, '_>) { self.0.record(stringify!($hook), at) })*
        })*

        fn rule<'log>(kind: usize, is_pruned: bool, recorder: Recorder<'log>) -> Rule<'log> {
            let makers: &[fn(Recorder<'log>) -> Rule<'log>] = match is_pruned {
                true => &[$(|recorder| Box::new($rule::<true>(recorder))),*],
                false => &[$(|recorder| Box::new($rule::<false>(recorder))),*],
            };
            makers[kind % makers.len()](recorder)
        }
    };
}
rules! {
    Loops { pre_while: &While, post_while: &While }
    AfterVariables { post_var: &Var }
    Choices { pre_stmt: &Stmt, post_literal: &Literal }
    Types { pre_body: &Vec<Stmt>, post_symbol: &Symbol, pre_binder: &Symbol }
    Entering { enter_node: NodeRef<'_>, post_call: &Call }
    Leaving { leave_node: NodeRef<'_>, pre_nil: &Nil }
}

#[test]
fn pruning_and_nesting_change_no_call_nor_their_order() {
    let mut calls = 0;
    for (seed, program) in (0..).zip(programs()) {
        let log = Log::default();
        let rules = |is_pruned: fn(u64) -> bool| {
            let mut rng = Rng::with_seed(seed);
            [0, 1, 2, 3, 4, 5].map(|number| {
                let recorder = Recorder { number, rng: rng.fork(), log: &log };
                rule(rng.usize(..100), is_pruned(number), recorder)
            })
        };
        program.observe(&mut <(_, _, _, _, _, _)>::from(rules(|_| false)));
        let expected = log.take();
        calls += expected.len();

        program.observe(&mut rules(|_| true));
        assert_eq!(log.take(), expected, "seed {seed}");
        program.observe(&mut rules(|number| number % 3 != 1));
        assert_eq!(log.take(), expected, "seed {seed}");
        let [a, b, c, d, e, f] = rules(|_| true);
        program.observe(&mut vec![(a, vec![]), (b, vec![c, d]), (e, vec![f])]);
        assert_eq!(log.take(), expected, "seed {seed}");
    }
    assert!(calls > 5000, "only {calls} calls");
}

/// Gives the answers of a pruned rule, but counts how often it is asked and called.
#[derive(Default)]
struct Spy {
    questions: Cell<usize>,
    entered: Vec<Kind>,
    left: Vec<Kind>,
}

struct BeforeBreaks;

use Observe as Renamed;

#[prune]
impl Renamed<'_> for BeforeBreaks {
    fn pre_break(&mut self, _: &Break, _: &At<'_, '_>) {}
}

impl Observe<'_> for Spy {
    fn enter_node(&mut self, node: NodeRef<'_>, _: &At<'_, '_>) {
        self.entered.push(node.kind());
    }

    fn leave_node(&mut self, node: NodeRef<'_>, _: &At<'_, '_>) {
        self.left.push(node.kind());
    }

    fn __has(&self, hook: HookId) -> bool {
        self.questions.set(self.questions.get() + 1);
        BeforeBreaks.__has(hook)
    }
}

#[test]
fn a_rule_is_asked_once_for_each_hook_that_runs_and_called_only_for_its_own() {
    let statements: Vec<Stmt> = vec![Break::new().into(); 10];
    let mut spy = Spy::default();
    Program::new(statements).observe(&mut [&mut spy as &mut dyn Observe<'_>]);
    assert_eq!((spy.entered, spy.left), (vec![Kind::Break; 10], vec![]));
    // The `pre` and `post` of `Program`, `body`, `Stmt` and `Break`.
    assert_eq!(spy.questions.get(), 8);
}

mod in_place {
    use ast_core::prune;

    #[derive(ast_core::Node)]
    #[ast(grammar = self::grammar)]
    pub enum Term {
        Pair(Box<Term>, Box<Term>),
        Word(Word),
    }

    #[derive(ast_core::Node)]
    #[ast(grammar = self::grammar)]
    pub struct Word(String);

    #[ast_core::grammar(in_place, api(observe), hooks(text: String))]
    mod grammar {
        #[ast(node)]
        use super::{Term, Word};
    }
    use self::grammar::*;

    struct Words<'a>(&'a std::cell::RefCell<String>);

    #[prune]
    impl Observe<'_> for Words<'_> {
        fn post_text(&mut self, text: &String, _: &At<'_, '_>) {
            self.0.borrow_mut().push_str(text);
        }
    }

    struct Brackets<'a>(&'a std::cell::RefCell<String>);

    #[prune]
    impl Observe<'_> for Brackets<'_> {
        fn pre_term(&mut self, _: &Term, _: &At<'_, '_>) {
            self.0.borrow_mut().push('(');
        }

        fn post_word(&mut self, _: &Word, _: &At<'_, '_>) {
            self.0.borrow_mut().push(')');
        }
    }

    #[test]
    fn each_rule_gets_its_hooks() {
        let word = |text: &str| Box::new(Term::Word(Word(text.into())));
        let said = std::cell::RefCell::default();
        let mut rules: [&mut dyn Observe<'_>; 2] = [&mut Words(&said), &mut Brackets(&said)];
        let tree = Term::Pair(word("a"), word("b"));
        tree.observe(&mut rules);
        assert_eq!(*said.borrow(), "((a)(b)");
    }
}
