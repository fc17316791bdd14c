use std::collections::HashSet;

use ast_core::{Splice, grammar};

use ast_core as runtime;

#[grammar(crate = super::runtime)]
mod configured {
    pub struct Program {
        body: Vec<Stmt>,
        /// If this existed, a statement could not become several.
        #[cfg(not(test))]
        last: Stmt,
    }

    #[cfg_attr(test, derive(Eq, Hash))]
    #[cfg_attr(not(test), ast(prefix))]
    pub enum Stmt {
        #[cfg(test)]
        Print(#[cfg(not(test))] Missing, u8),
        #[cfg(not(test))]
        Print(Missing),
        #[cfg_attr(test, cfg_attr(all(), ast(name = Nested)), doc = "Renamed.")]
        Block {
            body: Vec<Stmt>,
            #[cfg_attr(test, ast(meta))]
            line: u32,
        },
        #[cfg_attr(test, cfg(any()))]
        Gone,
        #[cfg_attr(not(test), cfg(any()))]
        Kept,
    }

    #[cfg(not(test))]
    pub struct Extra(Missing);

    #[cfg(test)]
    pub struct Extra(u8);

    #[cfg(not(test))]
    impl Extra {
        pub fn new() {}
    }
}

#[test]
fn cfg_decides_what_the_grammar_is() {
    use configured::*;
    assert_eq!(format!("{:?}", Kind::ALL), "[Program, Print, Nested, Kept, Extra]");
    struct Twice;
    impl Transform for Twice {
        fn post_print(&mut self, node: Box<Print>) -> Splice<Stmt> {
            [node.clone().into(), node.into()].into()
        }
    }
    let program = Program::new(vec![Nested::new(vec![Print(Extra::new(1).0).into()]).into()]);
    assert_eq!(program.transform(&mut Twice).find_all::<Print>().collect::<HashSet<_>>().len(), 1);
}

#[test]
fn deprecated_and_non_exhaustive_items_give_no_warnings_of_their_own() {
    #[grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold))]
    mod aging {
        #[non_exhaustive]
        pub enum Expr {
            #[deprecated = "use `New`"]
            Old(Expr),
            #[non_exhaustive]
            New {
                #[deprecated]
                inner: Option<Expr>,
            },
        }
        #[deprecated]
        pub struct Unused(u8);
    }
    use aging::*;
    assert!(Expr::from(New::new(None)).is_new());
}

#[test]
fn an_expected_lint_stays_quiet_in_generated_code() {
    #[grammar]
    mod lowercase {
        #[expect(non_snake_case)]
        pub enum Expr {
            #[expect(non_camel_case_types)]
            bin_op { Left: Option<Expr> },
        }
    }
    use lowercase::*;
    assert!(Expr::from(bin_op::new(None)).is_bin_op());
}

#[test]
fn derives_can_be_added_and_dropped() {
    #[grammar(derive(Eq, Hash, PartialOrd, Ord), without(Clone), values(super::Unique))]
    mod ordered {
        #[derive(Debug, Default)]
        pub enum Expr {
            Pair(Expr, Op, super::Unique),
            #[default]
            Nil,
        }
        pub enum Op {
            Less,
            More,
        }
    }
    use ordered::*;
    let pair = |op| Expr::from(Pair::new(Expr::default(), op, Unique));
    assert!(pair(Op::Less) < pair(Op::More) && pair(Op::More) < Nil.into());
    assert_eq!(HashSet::from([pair(Op::Less), pair(Op::Less)]).len(), 1);
}

#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Unique;

pub struct Bare;

#[test]
fn a_value_needs_no_trait_that_is_dropped() {
    #[grammar(without(Clone, Debug, PartialEq), meta(handle: Option<super::Bare>), values(super::Bare))]
    mod bare {
        pub enum Expr {
            Native(super::Bare, Vec<(super::Bare, Expr)>),
        }
    }
    use bare::*;
    let tree = Native::new(Bare, vec![(Bare, Native::new(Bare, vec![]).into())]);
    assert_eq!(tree.descendants().count(), 2);
}

#[test]
fn api_generates_only_what_is_named() {
    #[grammar(api())]
    mod plain {
        pub enum Expr {
            Not(Expr),
            True,
        }
    }
    mod others {
        pub struct Visit;
        pub struct Kind;
    }
    // These would be ambiguous if the grammar had them too.
    use others::*;
    use plain::*;
    let _ = (Visit, Kind);
    assert!(Expr::from(Not::new(True)).is_not());
}
