//! The arguments of `template!`.

use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Expr, ExprLit, Lit, LitStr, Result, Token};

const USAGE: &str =
    "write `template!(out, \"text\")`, or with a level `template!(out, Left(1), \"text\")`";

pub struct Input {
    /// The `$crate` of `ast-core`.
    pub runtime: Ident,
    pub printer: Expr,
    pub level: Option<Expr>,
    pub text: LitStr,
    pub arguments: Vec<Argument>,
}

/// `name = value`, after the text.
pub struct Argument {
    pub name: Ident,
    pub value: Expr,
}

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let runtime = input.call(Ident::parse_any)?;
        let mut leading = Vec::new();
        let text = loop {
            if input.is_empty() || leading.len() > 2 {
                let message = format!("the template has to be a string literal; {USAGE}");
                return Err(match leading.last() {
                    Some(last) => Error::new_spanned(last, message),
                    None => input.error(message),
                });
            }
            let argument: Expr = input.parse()?;
            comma(input)?;
            match string_literal(&argument) {
                Some(text) => break text.clone(),
                None => leading.push(argument),
            }
        };
        let mut leading = leading.into_iter();
        let Some(printer) = leading.next() else {
            return Err(Error::new(text.span(), format!("the printer comes first; {USAGE}")));
        };
        Ok(Input { runtime, printer, level: leading.next(), text, arguments: arguments(input)? })
    }
}

/// Looks inside the invisible group in which a `macro_rules!` passes a literal on.
fn string_literal(argument: &Expr) -> Option<&LitStr> {
    match argument {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text),
        Expr::Group(group) => string_literal(&group.expr),
        _ => None,
    }
}

fn arguments(input: ParseStream<'_>) -> Result<Vec<Argument>> {
    let mut arguments: Vec<Argument> = Vec::new();
    while !input.is_empty() {
        if !(input.peek(Ident::peek_any) && input.peek2(Token![=]) && !input.peek2(Token![==])) {
            return Err(input.error(
                "an argument after the text needs a name: write `name = value`, and `$name` in the text\n\
                 a level goes before the text",
            ));
        }
        let name = input.call(Ident::parse_any)?.unraw();
        if arguments.iter().any(|earlier| earlier.name == name) {
            return Err(Error::new(name.span(), format!("`{name}` is given twice; remove one")));
        }
        input.parse::<Token![=]>()?;
        arguments.push(Argument { name, value: input.parse()? });
        comma(input)?;
    }
    Ok(arguments)
}

fn comma(input: ParseStream<'_>) -> Result<()> {
    if input.is_empty() { Ok(()) } else { input.parse::<Token![,]>().map(drop) }
}
