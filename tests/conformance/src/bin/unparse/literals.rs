//! Python's constants and f-strings, each of which is one token.

use std::fmt::{self, Display, Formatter, Write};

use ast_core::ast_match;
use ast_core::print::{Print, Printer, Style, template};

use crate::expressions::CHOICE;
use crate::printer::Python;
use crate::python::*;

const QUOTES: [&str; 4] = ["'", "\"", "'''", "\"\"\""];

impl Display for Constant {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Constant::None => out.write_str("None"),
            Constant::Ellipsis => out.write_str("..."),
            Constant::Bool(value) => out.write_str(if *value { "True" } else { "False" }),
            Constant::Number(text) => out.write_str(&text.replace("inf", "1e999")),
            Constant::Bytes(bytes) => {
                let text = bytes.escape_ascii().to_string();
                // No escape is needless, as the braces of an f-string can hold none.
                match (bytes.contains(&b'\''), bytes.contains(&b'"')) {
                    (true, false) => write!(out, "b\"{}\"", text.replace("\\'", "'")),
                    _ => write!(out, "b'{text}'"),
                }
            }
            Constant::Str(text) if text.contains('\n') && is_verbatim(text) => {
                write!(out, "'''{text}'''")
            }
            Constant::Str(_) | Constant::CodePoints(_) => {
                let points = self.code_points();
                let has = |quote: char| points.contains(&quote.into());
                let quote = match (has('\''), has('"')) {
                    (false, _) => "'",
                    (true, false) => "\"",
                    (true, true) if points.last() == Some(&'\''.into()) => "\"\"\"",
                    (true, true) => "'''",
                };
                write!(out, "{quote}{}{quote}", escaped(&points, quote))
            }
        }
    }
}

/// Whether `text` can stand between triple quotes as it is.
fn is_verbatim(text: &str) -> bool {
    !text.contains(|c: char| c == '\\' || c == '\'' || c.is_control() && c != '\n')
}

impl Constant {
    fn code_points(&self) -> Vec<u32> {
        match self {
            Constant::Str(text) => text.chars().map(u32::from).collect(),
            Constant::CodePoints(points) => points.clone(),
            _ => Vec::new(),
        }
    }
}

fn escaped(points: &[u32], quote: &str) -> String {
    let mut text = String::new();
    for (index, point) in points.iter().enumerate() {
        // Inside triple quotes, only a quote that another follows could end the string.
        let may_end = quote.len() == 1 || points.get(index + 1).is_none_or(|next| next == point);
        match char::from_u32(*point) {
            Some(c) if c == '\\' || quote.starts_with(c) && may_end => text.extend(['\\', c]),
            Some(c) if !c.is_control() => text.push(c),
            _ => write!(text, "\\u{point:04x}").expect("a string takes any text"),
        }
    }
    text
}

/// In Python 3.11, an expression in an f-string can hold neither the string's quote nor a backslash.
pub struct FString<'a>(pub &'a Expr);

impl Display for FString<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut code = String::new();
        write_part(self.0, None, &mut code);
        let fits =
            |quote: &&str| !code.contains(quote) && (quote.len() == 3 || !code.contains('\n'));
        let quote = QUOTES.into_iter().find(fits).unwrap_or(QUOTES[0]);
        let mut text = String::new();
        write_part(self.0, Some(quote), &mut text);
        write!(out, "f{quote}{text}{quote}")
    }
}

/// Writes a part of an f-string. Without a quote, it writes only the expressions.
fn write_part(part: &Expr, quote: Option<&str>, text: &mut String) {
    ast_match!(match part {
        ExprJoinedStr { values } => values.iter().for_each(|value| write_part(value, quote, text)),
        ExprFormattedValue { value, conversion, format_spec } => {
            let code = Python::default().print(&Embedded(value));
            text.extend(["{", if code.starts_with('{') { " " } else { "" }, &code]);
            if let Ok(conversion) = u8::try_from(*conversion) {
                text.extend(['!', conversion.into()]);
            }
            if let Some(spec) = format_spec {
                text.push(':');
                write_part(spec, quote, text);
            }
            text.push('}');
        }
        ExprConstant { value } => {
            let literal = quote.map(|quote| escaped(&value.code_points(), &quote[..1]));
            text.extend(literal.map(|it| it.replace('{', "{{").replace('}', "}}")));
        }
        other => panic!("an f-string cannot hold {other:?}"),
    })
}

/// An expression in braces, where the colon of a bare `lambda` would start the format.
struct Embedded<'a>(&'a Expr);

impl Print<Python> for Embedded<'_> {
    fn print(&self, out: &mut Printer<Python>) {
        // A choice may end in a `lambda`, so it is bracketed too.
        template!(out, "${value:CHOICE + 1}", value = self.0)
    }
}
