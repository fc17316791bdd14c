//! Random programs, as tokens in prefix order.

use fastrand::Rng;

const NAMES: [&str; 8] = ["x", "i", "len", "item", "total", "result", "options", "current_line"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Less,
}

impl Op {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Op::Add => left.wrapping_add(right),
            Op::Subtract => left.wrapping_sub(right),
            Op::Multiply => left.wrapping_mul(right),
            Op::Less => i64::from(left < right),
        }
    }
}

/// Each token but `End` starts a node. `End` closes a list, or stands for an absent child.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Function(&'static str),
    Param(&'static str),
    Let(&'static str),
    Assign,
    Eval,
    If,
    While,
    Return,
    Break,
    Num(i64),
    Str(&'static str),
    Bool(bool),
    Var(&'static str),
    Negate,
    Binary(Op),
    Call,
    Index,
    Field(&'static str),
    List,
    Choose,
    Closure,
    End,
}

pub fn without_closures(nodes: usize) -> (Vec<Token>, usize) {
    Writer::program(nodes, false)
}

pub fn with_closures(nodes: usize) -> (Vec<Token>, usize) {
    Writer::program(nodes, true)
}

struct Writer {
    random: Rng,
    has_closures: bool,
    tokens: Vec<Token>,
    nodes: usize,
}

impl Writer {
    fn program(nodes: usize, has_closures: bool) -> (Vec<Token>, usize) {
        let mut writer =
            Writer { random: Rng::with_seed(7), has_closures, tokens: Vec::new(), nodes: 1 };
        while writer.nodes < nodes {
            writer.named(Token::Function);
            writer.list(0, 3, |writer| writer.named(Token::Param));
            writer.list(2, 8, |writer| writer.stmt(2));
        }
        writer.tokens.push(Token::End);
        (writer.tokens, writer.nodes)
    }

    fn node(&mut self, token: Token) -> &mut Self {
        self.tokens.push(token);
        self.nodes += 1;
        self
    }

    fn named(&mut self, token: fn(&'static str) -> Token) -> &mut Self {
        let name = NAMES[self.random.usize(..NAMES.len())];
        self.node(token(name))
    }

    fn list(&mut self, least: u8, most: u8, item: impl Fn(&mut Self) -> &mut Self) -> &mut Self {
        for _ in 0..self.random.u8(least..=most) {
            item(self);
        }
        self.tokens.push(Token::End);
        self
    }

    fn stmt(&mut self, depth: u8) -> &mut Self {
        match self.random.u8(..if depth == 0 { 16 } else { 20 }) {
            0..6 => self.named(Token::Let).expr(4),
            6..10 => self.node(Token::Assign).expr(1).expr(4),
            10..13 => self.node(Token::Eval).expr(4),
            13..15 => self.node(Token::Return).expr(3),
            15 if self.random.bool() => self.node(Token::Break),
            15 => self.node(Token::Return).list(0, 0, |writer| writer),
            16..19 => self.node(Token::If).expr(2).block(1, depth).block(0, depth),
            _ => self.node(Token::While).expr(2).block(1, depth),
        }
    }

    fn block(&mut self, least: u8, depth: u8) -> &mut Self {
        self.list(least, 3, |writer| writer.stmt(depth - 1))
    }

    fn expr(&mut self, depth: u8) -> &mut Self {
        if depth == 0 || self.random.u8(..5) == 0 {
            return self.leaf();
        }
        let below = depth - 1;
        match self.random.u8(..20) {
            0 if self.has_closures && depth == 4 => self.node(Token::Closure).block(1, 1),
            0..10 => {
                let op = [Op::Add, Op::Subtract, Op::Multiply, Op::Less][self.random.usize(..4)];
                self.node(Token::Binary(op)).expr(below).expr(below)
            }
            10..13 => self.node(Token::Call).expr(0).list(0, 3, |writer| writer.expr(below)),
            13..15 => self.named(Token::Field).expr(below),
            15..17 => self.node(Token::Negate).expr(below),
            17 => self.node(Token::Index).expr(below).expr(below),
            18 => self.node(Token::List).list(0, 4, |writer| writer.expr(below)),
            _ => self.node(Token::Choose).expr(below).expr(below).expr(below),
        }
    }

    fn leaf(&mut self) -> &mut Self {
        let value = self.random.i64(0..10);
        match self.random.u8(..20) {
            0..11 => self.named(Token::Var),
            11..17 => self.node(Token::Num(value)),
            17..19 => self.named(Token::Str),
            _ => self.node(Token::Bool(value < 5)),
        }
    }
}

/// What the parsers of both layouts share. They allocate children before their parent.
pub struct Parser<'a> {
    tokens: &'a [Token],
    position: u32,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Parser { tokens, position: 0 }
    }

    #[inline]
    pub fn token(&mut self) -> (Token, Span) {
        let start = self.position;
        self.position += 1;
        (self.tokens[start as usize], Span { start, end: self.position })
    }

    #[inline]
    pub fn optional<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Option<T> {
        if matches!(self.tokens[self.position as usize], Token::End) {
            self.position += 1;
            return None;
        }
        Some(item(self))
    }

    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while let Some(item) = self.optional(&item) {
            items.push(item);
        }
        items
    }
}
