//! The inside of a string literal.

use std::mem;

use logos::Logos;

use super::lexer::OUTSIDE;
use super::{Access, BinOp, Expr, Op, Str, Var};
use crate::common::{Diagnostic, Source, Span};

pub fn single_quoted(source: &Source, span: Span) -> Expr {
    let inside = &source.text()[span.start as usize + 1..span.end as usize - 1];
    let parts: Vec<String> = inside.split(r"\\").map(|part| part.replace(r"\'", "'")).collect();
    Str::new(parts.join(r"\")).with_span(span).into()
}

#[derive(Logos)]
#[logos(subpattern word = r"[a-zA-Z_[:^ascii:]][a-zA-Z0-9_[:^ascii:]]*")]
enum Piece {
    /// An unknown escape stands for itself.
    #[regex(r"[^\\${]+|[${]")]
    #[regex(r"\\(?s:.)", priority = 0)]
    Text,
    #[token(r"\n", |_| b'\n')]
    #[token(r"\r", |_| b'\r')]
    #[token(r"\t", |_| b'\t')]
    #[token(r"\v", |_| 0x0b)]
    #[token(r"\f", |_| 0x0c)]
    #[token(r"\e", |_| 0x1b)]
    #[regex(r#"\\[\\$"]"#, |lexer| lexer.slice().as_bytes()[1])]
    #[regex(r"\\[0-7]{1,3}", |lexer| u8::from_str_radix(&lexer.slice()[1..], 8).ok())]
    #[regex(r"\\x[0-9a-fA-F]{1,2}", |lexer| u8::from_str_radix(&lexer.slice()[2..], 16).ok())]
    Byte(u8),
    #[regex(r"\\u\{[0-9a-fA-F]*\}?", |lexer| code_point(lexer.slice()))]
    Char(char),
    #[regex(r"\$(?&word)(->(?&word))?")]
    #[regex(r"\{\$(?&word)(->(?&word))*\}")]
    Variable,
    #[regex(r"\$(?&word)(\[|\?->(?&word))|\$\{|\{\$")]
    OtherInterpolation,
}

/// Reads `"foo $b"` as `"foo " . $b . ""`: text and variables alternate, with text at both ends.
pub fn double_quoted(source: &Source, span: Span) -> Result<Expr, Diagnostic> {
    let start = span.start as usize + 1;
    let inside = &source.text()[start..span.end as usize - 1];
    let concat = |left: Option<Expr>, right: Expr| match left {
        Some(left) => BinOp::new(left, Op::Concat, right).with_span(span).into(),
        None => right,
    };
    let literal = |bytes: Vec<u8>| match String::from_utf8(bytes) {
        Ok(text) => Ok(Str::new(text).with_span(span).into()),
        Err(_) => Err(Diagnostic::new(span, format!("a string that is not UTF-8 {OUTSIDE}"))),
    };

    let mut so_far: Option<Expr> = None;
    let mut bytes = Vec::new();
    for (piece, range) in Piece::lexer(inside).spanned() {
        let here = source.span(start + range.start..start + range.end);
        match piece {
            Ok(Piece::Text) => bytes.extend(inside[range].bytes()),
            Ok(Piece::Byte(byte)) => bytes.push(byte),
            Ok(Piece::Char(c)) => bytes.extend(c.to_string().bytes()),
            Ok(Piece::Variable) => {
                let before = concat(so_far, literal(mem::take(&mut bytes))?);
                so_far = Some(concat(Some(before), variable(&inside[range], here)));
            }
            Ok(Piece::OtherInterpolation) => {
                let message = format!("this interpolation {OUTSIDE}; join parts with `.`");
                return Err(Diagnostic::new(here, message));
            }
            Err(()) => return Err(Diagnostic::new(here, "this escape names no character")),
        }
    }
    Ok(concat(so_far, literal(bytes)?))
}

/// From `$a`, `$a->b` or `{$a->b->c}`.
fn variable(text: &str, span: Span) -> Expr {
    let mut names = text.trim_matches(['{', '$', '}']).split("->");
    let first: Expr = Var::new(names.next().unwrap_or_default()).with_span(span).into();
    names.fold(first, |object, name| Access::new(object, name).with_span(span).into())
}

/// From `\u{e9}`.
fn code_point(escape: &str) -> Option<char> {
    let digits = escape.strip_prefix(r"\u{")?.strip_suffix('}')?;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}

/// A literal that PHP reads as exactly `text`.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '\\' | '"' | '$' => literal.extend(['\\', c]),
            '\n' | '\r' | '\t' => literal.extend(c.escape_default()),
            _ if c.is_control() => literal.extend(c.escape_unicode()),
            _ => literal.push(c),
        }
    }
    literal + "\""
}
