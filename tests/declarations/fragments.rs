//! A `macro_rules!` fragment means in each of the three macros what it means anywhere else.

use ast_core::{ast_match, grammar, prune};
use serde_json::json;

struct Width<const N: usize>;

impl<const N: usize> Width<N> {
    const OF: usize = N;
}

macro_rules! one_tree {
    ($only:tt) => {
        stringify!($only)
    };
}

#[test]
fn an_expression_keeps_its_precedence_in_a_grammar() {
    macro_rules! language {
        ($sum:expr, $negative:literal, $block:block, $qualified:expr) => {
            #[grammar(meta(shared: usize = $sum * 2))]
            mod lang {
                use super::Width;
                #[ast(meta(of_enum: i32 = $negative.abs()))]
                pub enum Expr {
                    Many([Expr; $sum * 2], [u8; { $sum * 3 }], Bytes),
                    Few([Expr; $sum]),
                    Nil {
                        #[ast(meta = 10 - $sum)]
                        own: usize,
                        #[ast(meta = $qualified)]
                        result: Result<u8, u8>,
                        #[cfg_attr(all(), ast(meta = if !($sum * 2 == 4) { 0 } else $block))]
                        configured: usize,
                    },
                }
                pub enum Level { Low = $sum * 2, High = $sum << 3 }
                pub type Bytes = [u8; $sum * 4];
                pub const DOUBLE: usize = $sum * 2;
                pub static WIDE: usize = Width::<{ $sum * 5 }>::OF;
                impl Expr {
                    pub const TRIPLE: usize = 3 * $sum;
                    pub fn text() -> (usize, &'static str) { ($sum * 2, one_tree!($sum)) }
                }
                pub fn seven() -> usize $block
            }
        };
    }
    language!(1 + 1, -5_i32, { 7 }, <Result<u8, u8>>::Ok(1));
    use lang::*;
    let nil = Nil::new();
    assert_eq!((nil.shared, nil.of_enum, nil.own, nil.configured), (4, 5, 8, 7));
    assert_eq!(nil.result, Ok(1));
    let many = Many::new([(); 4].map(|()| Nil::new().into()), [0; 6], [0; 8]);
    assert_eq!(many.find_all::<Nil>().count(), 4);
    assert_eq!(Few::new([nil.clone().into(), nil.into()]).find_all::<Nil>().count(), 2);
    assert_eq!((Level::Low as u8, Level::High as u8), (4, 16));
    assert_eq!((DOUBLE, WIDE, Expr::TRIPLE, seven()), (4, 10, 6, 7));
    assert_eq!(Expr::text(), (4, "1 + 1"));
}

#[test]
fn an_attribute_is_seen_into() {
    macro_rules! language {
        ($option:meta, $derive:path, $whole:meta, $part:meta, $mark:meta, $never:meta, $name:literal) => {
            #[grammar($option, derive($derive))]
            mod lang {
                #[$whole]
                #[serde($part)]
                pub enum Expr {
                    UnaryMinus {
                        inner_value: Expr,
                        #[ast($mark)]
                        #[serde(skip)]
                        line: u8,
                    },
                    #[cfg($never)]
                    Gone(Missing),
                    #[cfg_attr(not($never), serde(rename = $name))]
                    Nil,
                }
            }
        };
    }
    language!(
        api(visit),
        serde::Serialize,
        serde(rename_all = "snake_case"),
        rename_all_fields = "camelCase",
        meta = 2 + 1,
        target_os = "none",
        "nothing"
    );
    let minus = lang::UnaryMinus::new(lang::Nil);
    assert_eq!(minus.line, 3);
    let written = serde_json::to_value(lang::Expr::from(minus)).unwrap();
    assert_eq!(written, json!({ "unary_minus": { "innerValue": "nothing" } }));
}

#[test]
fn types_and_items_are_seen_into() {
    macro_rules! language {
        ($vis:vis, $life:lifetime, $node:ty, $leaf:ty, $text:ty, $object:ty, $debug:path, $global:ty, $method:item, $($item:item)*) => {
            #[grammar(api(visit, patterns, reflect), derive(serde::Serialize))]
            mod lang {
                $vis enum Expr<$life> {
                    Neg { inner:$node, rest: Vec<$node>, note:$global },
                    Name(&$life $text),
                    Nil,
                }
                pub fn show(value: &'static $object) -> String { format!("{value:?}") }
                impl $debug for $leaf {
                    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        out.write_str("nil")
                    }
                }
                impl $leaf { $method }
                $($item)*
            }
        };
    }
    language!(
        pub(crate), 'a, Expr<'a>, Nil, str, dyn std::fmt::Debug + Sync, std::fmt::Debug,
        ::std::string::String,
        pub fn new(_: u8) -> Self { Nil },
        #[cfg(any())] pub struct Top;
        #[ast(node)] pub struct Top<'a>(Expr<'a>);
    );
    use lang::*;
    let top = Top::new(Neg::new(Nil::new(1), vec![Name::new("x").into()], "note"));
    assert_eq!(top.descendants().count(), 4);
    assert_eq!(show(&Nil), "nil");
    assert!(top.0.matches(pat::neg(
        ast_core::pattern::WILDCARD,
        ast_core::pattern::WILDCARD,
        "note"
    )));
}

#[grammar]
mod calc {
    pub enum Expr {
        Neg(Expr),
        Num(i64),
    }
}
use calc::*;

#[test]
fn a_pruned_pass_keeps_its_fragments() {
    macro_rules! pass {
        ($sum:expr, $hooks:path, $pass:ty, $root:path, $hook:item, $($step:stmt);*) => {
            #[prune(crate = $root)]
            impl $hooks for $pass {
                fn pre_num(&mut self, node: &Num) {
                    $($step)*
                    self.0.push(node.0 * $sum);
                    self.0.push(one_tree!($sum).len() as i64);
                }
                $hook
            }
        };
    }
    struct Seen(Vec<i64>);
    pass!(1 + 2, Visit<'_>, Seen, ast_core, fn pre_neg(&mut self, _: &Neg) { self.0.push(0) }, let _a = 1; let _b = 2);
    let mut seen = Seen(Vec::new());
    Neg::new(Num(10)).visit(&mut seen);
    assert_eq!(seen.0, [0, 30, 5]);
}

#[test]
fn an_arm_keeps_its_fragments() {
    #[derive(PartialEq)]
    struct Holder<T> {
        call: T,
    }
    macro_rules! arms {
        ($value:expr, $sum:expr, $field:expr, $literal:expr, $ty:ty, $path:path, $choice:expr, $either:pat, $($step:stmt);*) => {
            ast_match!(match Num($value * $sum) {
                Num(0) => $field(1),
                Num(2) if $literal == Holder { call: 1 } => if $literal.call == 1 { 20 } else { 0 },
                Num(n @ 4) => i64::from(n as $ty < 5),
                Num(6) => $path { call: 60 }.call,
                Num(8) => $choice,
                Num(n @ $either) => n * $sum,
                Num(14) => one_tree!($sum).len() as i64,
                Num(16) => if $sum * 2 == 4 { $($step)* 16 * $sum } else { 0 },
                _ => Width::<{ $sum }>::OF as i64,
            })
        };
    }
    let holder = Holder { call: |n: i64| n + 100 };
    let results = [0, 1, 2, 3, 4, 5, 7, 8, 9].map(|n| {
        arms!(
            n, 1 + 1, holder.call, Holder { call: 1 }, u8, Holder<i64>,
            if n > 0 { 80 } else { 0 } - 1, 10 | 12, let _a = 1; let _b = 2
        )
    });
    assert_eq!(results, [101, 20, 1, 60, 79, 20, 5, 32, 2]);
}
