//! Counting and constant folding in a language of five node kinds, where a walk has little to hide behind.

use fastrand::Rng;

use crate::work::{Digest, Meter, Work};

pub static COUNT: Work<Token> = Work {
    word: "tally",
    title: "Count the variables, five node kinds",
    source,
    contenders: &[
        ("`match`", |tokens, meter| count(tokens, meter, usual::parse, usual::count)),
        ("**`Visit`**", |tokens, meter| count(tokens, meter, ours::parse, ours::count)),
    ],
};

pub static FOLD: Work<Token> = Work {
    word: "arithmetic",
    title: "Fold constants, five node kinds",
    source,
    contenders: &[
        ("`match`, in place", |tokens, meter| {
            run(tokens, meter, usual::parse, usual::digest, |mut exprs| {
                exprs.iter_mut().for_each(usual::in_place);
                exprs
            })
        }),
        ("**`Transform`**, by value", |tokens, meter| {
            run(tokens, meter, ours::parse, ours::digest, ours::with_new_boxes)
        }),
        ("**`Transform`**, keeping an operand's box", |tokens, meter| {
            run(tokens, meter, ours::parse, ours::digest, ours::with_old_boxes)
        }),
        ("syn-style `Fold`, by value", |tokens, meter| {
            run(tokens, meter, usual::parse, usual::digest, |exprs| {
                exprs.into_iter().map(usual::by_value).collect()
            })
        }),
    ],
};

/// A node, in prefix order.
#[derive(Clone, Copy)]
pub enum Token {
    Num(i64),
    Var(u32),
    Neg,
    Add,
    Mul,
}

type Tokens<'a> = std::slice::Iter<'a, Token>;

fn source(nodes: usize) -> (Vec<Token>, usize) {
    fn expr(depth: u8, random: &mut Rng, tokens: &mut Vec<Token>) {
        let (token, children) = match random.u8(..if depth == 0 { 3 } else { 12 }) {
            0 => (Token::Num(random.i64(0..10)), 0),
            1..3 => (Token::Var(random.u32(..8)), 0),
            3 => (Token::Neg, 1),
            4..8 => (Token::Add, 2),
            _ => (Token::Mul, 2),
        };
        tokens.push(token);
        (0..children).for_each(|_| expr(depth - 1, random, tokens));
    }
    let mut random = Rng::with_seed(7);
    let mut tokens = Vec::new();
    while tokens.len() < nodes {
        expr(8, &mut random, &mut tokens);
    }
    let nodes = tokens.len();
    (tokens, nodes)
}

fn parse_all<E>(tokens: &[Token], parse: fn(&mut Tokens<'_>) -> E) -> Vec<E> {
    let mut tokens = tokens.iter();
    std::iter::from_fn(|| (tokens.len() > 0).then(|| parse(&mut tokens))).collect()
}

fn count<E>(
    tokens: &[Token],
    meter: Meter<'_>,
    parse: fn(&mut Tokens<'_>) -> E,
    pass: fn(&[E]) -> u64,
) -> u64 {
    let exprs = parse_all(tokens, parse);
    meter.measure(|| pass(&exprs))
}

fn run<E>(
    tokens: &[Token],
    meter: Meter<'_>,
    parse: fn(&mut Tokens<'_>) -> E,
    add: fn(&E, &mut Digest),
    pass: fn(Vec<E>) -> Vec<E>,
) -> u64 {
    let exprs = parse_all(tokens, parse);
    let mut digest = Digest::default();
    meter.measure(|| pass(exprs)).iter().for_each(|expr| add(expr, &mut digest));
    digest.finish()
}

mod usual {
    use self::Expr::{Add, Mul, Neg, Num, Var};
    use super::{Digest, Token, Tokens};

    pub enum Expr {
        Num(i64),
        Var(u32),
        Neg(Box<Expr>),
        Add(Box<Expr>, Box<Expr>),
        Mul(Box<Expr>, Box<Expr>),
    }

    pub fn parse(tokens: &mut Tokens<'_>) -> Expr {
        match *tokens.next().expect("an expression") {
            Token::Num(value) => Num(value),
            Token::Var(id) => Var(id),
            Token::Neg => Neg(parse(tokens).into()),
            Token::Add => Add(parse(tokens).into(), parse(tokens).into()),
            Token::Mul => Mul(parse(tokens).into(), parse(tokens).into()),
        }
    }

    pub fn count(exprs: &[Expr]) -> u64 {
        fn add(expr: &Expr, count: &mut u64) {
            match expr {
                Num(_) => {}
                Var(_) => *count += 1,
                Neg(operand) => add(operand, count),
                Add(left, right) | Mul(left, right) => {
                    add(left, count);
                    add(right, count);
                }
            }
        }
        let mut count = 0;
        exprs.iter().for_each(|expr| add(expr, &mut count));
        count
    }

    pub fn in_place(expr: &mut Expr) {
        match expr {
            Num(_) | Var(_) => {}
            Neg(operand) => {
                in_place(operand);
                if let Num(value) = **operand {
                    *expr = Num(value.wrapping_neg());
                }
            }
            Add(left, right) => {
                in_place(left);
                in_place(right);
                if let (Num(left), Num(right)) = (&**left, &**right) {
                    *expr = Num(left.wrapping_add(*right));
                }
            }
            Mul(left, right) => {
                in_place(left);
                in_place(right);
                if let (Num(left), Num(right)) = (&**left, &**right) {
                    *expr = Num(left.wrapping_mul(*right));
                }
            }
        }
    }

    pub fn by_value(expr: Expr) -> Expr {
        match expr {
            Num(_) | Var(_) => expr,
            Neg(operand) => match by_value(*operand) {
                Num(value) => Num(value.wrapping_neg()),
                operand => Neg(operand.into()),
            },
            Add(left, right) => match (by_value(*left), by_value(*right)) {
                (Num(left), Num(right)) => Num(left.wrapping_add(right)),
                (left, right) => Add(left.into(), right.into()),
            },
            Mul(left, right) => match (by_value(*left), by_value(*right)) {
                (Num(left), Num(right)) => Num(left.wrapping_mul(right)),
                (left, right) => Mul(left.into(), right.into()),
            },
        }
    }

    pub fn digest(expr: &Expr, into: &mut Digest) {
        let (part, children): ((u8, i64), &[&Expr]) = match expr {
            Num(value) => ((0, *value), &[]),
            Var(id) => ((1, (*id).into()), &[]),
            Neg(operand) => ((2, 0), &[operand]),
            Add(left, right) => ((3, 0), &[left, right]),
            Mul(left, right) => ((4, 0), &[left, right]),
        };
        into.add(part);
        children.iter().for_each(|child| digest(child, into));
    }
}

mod ours {
    use self::nodes::*;
    use super::{Digest, Token, Tokens};

    #[ast_core::grammar]
    mod nodes {
        pub enum Expr {
            Num(i64),
            Var(u32),
            Neg(Expr),
            Add(Expr, Expr),
            Mul(Expr, Expr),
        }
    }

    pub fn parse(tokens: &mut Tokens<'_>) -> Expr {
        match *tokens.next().expect("an expression") {
            Token::Num(value) => Num(value).into(),
            Token::Var(id) => Var(id).into(),
            Token::Neg => Neg(parse(tokens)).into(),
            Token::Add => Add(parse(tokens), parse(tokens)).into(),
            Token::Mul => Mul(parse(tokens), parse(tokens)).into(),
        }
    }

    struct Count(u64);

    impl Visit<'_> for Count {
        fn pre_var(&mut self, _: &Var) {
            self.0 += 1;
        }
    }

    pub fn count(exprs: &[Expr]) -> u64 {
        let mut count = Count(0);
        exprs.visit(&mut count);
        count.0
    }

    struct Constants;

    impl Transform for Constants {
        fn post_neg(&mut self, node: Box<Neg>) -> Expr {
            match &node.0 {
                Expr::Num(operand) => Num(operand.0.wrapping_neg()).into(),
                _ => node.into(),
            }
        }

        fn post_add(&mut self, node: Box<Add>) -> Expr {
            match &*node {
                Add(Expr::Num(left), Expr::Num(right)) => Num(left.0.wrapping_add(right.0)).into(),
                _ => node.into(),
            }
        }

        fn post_mul(&mut self, node: Box<Mul>) -> Expr {
            match &*node {
                Mul(Expr::Num(left), Expr::Num(right)) => Num(left.0.wrapping_mul(right.0)).into(),
                _ => node.into(),
            }
        }
    }

    struct Thrifty;

    impl Transform for Thrifty {
        fn post_neg(&mut self, mut node: Box<Neg>) -> Expr {
            let Expr::Num(operand) = &mut node.0 else { return node.into() };
            operand.0 = operand.0.wrapping_neg();
            node.0
        }

        fn post_add(&mut self, mut node: Box<Add>) -> Expr {
            let Add(Expr::Num(left), Expr::Num(right)) = &mut *node else { return node.into() };
            left.0 = left.0.wrapping_add(right.0);
            node.0
        }

        fn post_mul(&mut self, mut node: Box<Mul>) -> Expr {
            let Mul(Expr::Num(left), Expr::Num(right)) = &mut *node else { return node.into() };
            left.0 = left.0.wrapping_mul(right.0);
            node.0
        }
    }

    pub fn with_new_boxes(exprs: Vec<Expr>) -> Vec<Expr> {
        exprs.transform(&mut Constants)
    }

    pub fn with_old_boxes(exprs: Vec<Expr>) -> Vec<Expr> {
        exprs.transform(&mut Thrifty)
    }

    pub fn digest(expr: &Expr, into: &mut Digest) {
        for node in expr.descendants() {
            let value = match node {
                NodeRef::Num(num) => num.0,
                NodeRef::Var(var) => var.0.into(),
                _ => 0,
            };
            into.add((node.kind() as u8, value));
        }
    }
}
