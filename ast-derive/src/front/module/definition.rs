//! Parses a struct or an enum. A field or variant that is half typed is left out, and the rest is
//! kept, so that an editor goes on working.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseBuffer, ParseStream, Parser};
use syn::{Attribute, Generics, Token, Visibility, token};

use crate::errors::Errors;
use crate::syntax::{Body, Definition, FieldSyntax, Fields, Marks, Style, Variant};

pub fn parse(
    attrs: Vec<Attribute>,
    vis: Visibility,
    tokens: TokenStream,
    errors: &mut Errors,
) -> Option<Definition> {
    let parser = |input: ParseStream<'_>| {
        let keyword = input.call(Ident::parse_any)?;
        let ident: Ident = input.parse()?;
        let mut generics: Generics = input.parse()?;
        generics.where_clause = input.parse()?;
        let body = if keyword == "enum" {
            let content: ParseBuffer<'_>;
            syn::braced!(content in input);
            Body::Enum(list(&content, errors, variant))
        } else {
            Body::Struct(fields(input, errors)?)
        };
        if input.peek(Token![where]) {
            generics.where_clause = input.parse()?;
        }
        input.parse::<Option<Token![;]>>()?;
        Ok(Definition { attrs, marks: Marks::default(), vis, keyword, ident, generics, body })
    };
    let result = parser.parse2(tokens);
    errors.keep(result)
}

fn variant(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<Variant> {
    let attrs = input.call(Attribute::parse_outer)?;
    input.parse::<Visibility>()?;
    let ident: Ident = input.parse()?;
    let fields = fields(input, errors)?;
    let discriminant = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
    Ok(Variant { attrs, marks: Marks::default(), ident, fields, discriminant })
}

fn fields(input: ParseStream<'_>, errors: &mut Errors) -> syn::Result<Fields> {
    let content: ParseBuffer<'_>;
    let style = if input.peek(token::Brace) {
        syn::braced!(content in input);
        Style::Named
    } else if input.peek(token::Paren) {
        syn::parenthesized!(content in input);
        Style::Tuple
    } else {
        return Ok(Fields { style: Style::Unit, list: Vec::new() });
    };
    Ok(Fields { style, list: list(&content, errors, |input, errors| field(input, style, errors)) })
}

fn field(input: ParseStream<'_>, style: Style, errors: &mut Errors) -> syn::Result<FieldSyntax> {
    let syn::Field { attrs, vis, modifiers, ident, ty, default, .. } = if style == Style::Named {
        syn::Field::parse_named(input)?
    } else {
        syn::Field::parse_unnamed(input)?
    };
    errors.keep(modifiers.require_empty());
    if let Some((_, value)) = default {
        errors.at(
            value,
            "only metadata has a value to start with: write `#[ast(meta = value)]` on the field",
        );
    }
    Ok(FieldSyntax { attrs, marks: Marks::default(), vis, ident, ty })
}

/// Parses fields or variants between commas. A broken one is skipped, and gives at most one error.
fn list<T>(
    input: ParseStream<'_>,
    errors: &mut Errors,
    element: impl Fn(ParseStream<'_>, &mut Errors) -> syn::Result<T>,
) -> Vec<T> {
    let mut elements = Vec::new();
    let mut is_recovering = false;
    while !input.is_empty() {
        let attempt = input.fork();
        match element(&attempt, errors) {
            Ok(parsed) => {
                input.advance_to(&attempt);
                elements.push(parsed);
                is_recovering = false;
                // A missing comma is passed over, since the compiler has already reported it.
                drop(input.parse::<Token![,]>());
            }
            Err(error) => {
                // The compiler has already reported an element that just stops, such as `name:`.
                // Anything else may be syntax that it knows and syn does not, and must not vanish
                // silently.
                if !is_recovering && !attempt.is_empty() && !attempt.peek(Token![,]) {
                    errors.push(error);
                }
                is_recovering = true;
                skip_element(input);
            }
        }
    }
    elements
}

fn skip_element(input: ParseStream<'_>) {
    while let Ok(token) = input.parse::<TokenTree>() {
        match token {
            TokenTree::Punct(punct) if punct.as_char() == ',' => break,
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => break,
            _ => {}
        }
    }
}
