//! Editing a commented file, which is one list of statements with ten nodes each.

use std::ops::Range;

use ast_core::print::*;

use crate::work::{Digest, Meter, Work};

const NODES_PER_LINE: usize = 10;

pub static WORK: Work<String> = Work {
    word: "reprint",
    title: "Edit every other statement",
    source: lines,
    contenders: &[
        ("print afresh, and parse that", |lines, meter| {
            edit(lines, meter, |_, _, new| {
                let text = Calls.print(new);
                parse(&text).map(|_| text)
            })
        }),
        ("**`reprint`**", |lines, meter| {
            edit(lines, meter, |source, old, new| {
                Calls.reprint(source, old, new, parse).ok().map(|result| result.text)
            })
        }),
    ],
};

fn lines(nodes: usize) -> (Vec<String>, usize) {
    let line = |n| format!("set( v{n}, add(x, 1), /* why */ mul(y, neg(z)) ); // line {n}\n");
    let count = nodes.div_ceil(NODES_PER_LINE);
    ((0..count).map(line).collect(), count * NODES_PER_LINE)
}

/// Of each eight statements, one is renamed, one gains an argument, one is deleted and one is moved
/// to the end of the file.
fn edit(
    lines: &[String],
    meter: Meter<'_>,
    write: fn(&str, &File, &File) -> Option<String>,
) -> u64 {
    let source = lines.concat();
    let old = parse(&source).expect("the source parses");
    let (mut kept, mut moved) = (Vec::new(), Vec::new());
    for (index, mut statement) in old.0.iter().cloned().enumerate() {
        match index % 8 {
            0 => statement.call.name.push('2'),
            2 => statement.call.args.push(Term { name: "new".into(), ..Term::default() }),
            4 => continue,
            _ => {}
        }
        if index % 8 == 6 { moved.push(statement) } else { kept.push(statement) }
    }
    let new = File([kept, moved].concat());
    let text = meter.measure(|| write(&source, &old, &new)).expect("the edit succeeds");
    Digest::of(Calls.print(&parse(&text).expect("the result parses")))
}

struct File(Vec<Statement>);

#[derive(Clone)]
struct Statement {
    call: Term,
    span: Range<usize>,
}

/// A name, with any arguments.
#[derive(Clone, Default)]
struct Term {
    name: String,
    args: Vec<Term>,
    span: Range<usize>,
}

struct Calls;

impl Style for Calls {
    const COMMENTS: &[(&str, &str)] = &[("//", "\n"), ("/*", "*/")];
}

impl Print<Calls> for File {
    fn print(&self, out: &mut Printer<Calls>) {
        template!(out, "$($statements\n)*", statements = self.0)
    }
}

impl Print<Calls> for Statement {
    fn print(&self, out: &mut Printer<Calls>) {
        template!(out, "$call;", call = self.call)
    }

    fn span(&self, _: &Calls) -> Option<Range<usize>> {
        Some(self.span.clone())
    }
}

impl Print<Calls> for Term {
    fn print(&self, out: &mut Printer<Calls>) {
        template!(out, "$name$(($($args), *))?", name = self.name, args = self.args)
    }

    fn span(&self, _: &Calls) -> Option<Range<usize>> {
        Some(self.span.clone())
    }
}

fn parse(text: &str) -> Option<File> {
    let (mut parser, mut statements) = (Parser { text, at: 0, end: 0 }, Vec::new());
    parser.take(0);
    while parser.at < text.len() {
        let call = parser.term()?;
        parser.eat(';')?;
        statements.push(Statement { span: call.span.start..parser.end, call });
    }
    Some(File(statements))
}

struct Parser<'a> {
    text: &'a str,
    /// The start of the next token, and the end of the last.
    at: usize,
    end: usize,
}

impl<'a> Parser<'a> {
    /// Takes a token of this length, and skips the white space and comments after it.
    fn take(&mut self, length: usize) -> &'a str {
        let (token, mut rest) = self.text[self.at..].split_at(length);
        self.end = self.at + length;
        rest = rest.trim_start();
        while let Some((_, close)) = Calls::COMMENTS.iter().find(|it| rest.starts_with(it.0)) {
            rest = rest.split_once(close).map_or("", |(_, after)| after.trim_start());
        }
        self.at = self.text.len() - rest.len();
        token
    }

    fn eat(&mut self, sign: char) -> Option<&'a str> {
        self.text[self.at..].starts_with(sign).then(|| self.take(1))
    }

    fn term(&mut self) -> Option<Term> {
        let start = self.at;
        let length = self.text[start..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        let name = (length > 0).then(|| self.take(length))?.to_owned();
        let mut args = Vec::new();
        if self.eat('(').is_some() {
            args.push(self.term()?);
            while self.eat(',').is_some() {
                args.push(self.term()?);
            }
            self.eat(')')?;
        }
        Some(Term { name, args, span: start..self.end })
    }
}
