//! Parses the `match` into its scrutinee and arms.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseBuffer, ParseStream, Parser};
use syn::{Attribute, Error, Expr, Pat, Result, Token, braced, token};

use super::runtime::Runtime;
use crate::fragments::{open_all, open_top};
use crate::tokens::names_in;

/// How deep brackets may nest. Parsing recurses, and the compiler's stack is finite.
const MAX_DEPTH: usize = 128;

pub struct Input {
    pub runtime: Runtime,
    pub keyword: Span,
    pub scrutinee: Expr,
    pub attributes: Vec<Attribute>,
    pub arms: Vec<MatchArm>,
}

pub struct MatchArm {
    pub attributes: Vec<Attribute>,
    pub pattern: Pat,
    pub guard: Option<Expr>,
    pub body: TokenStream,
}

impl MatchArm {
    /// The attributes that may remove the arm.
    pub fn conditions(&self) -> TokenStream {
        let can_remove = |attribute: &&Attribute| {
            attribute.path().is_ident("cfg")
                || attribute.path().is_ident("cfg_attr")
                    && names_in(attribute.meta.to_token_stream()).contains("cfg")
        };
        self.attributes.iter().filter(can_remove).map(ToTokens::to_token_stream).collect()
    }
}

pub fn parse(tokens: TokenStream) -> Result<Input> {
    check_depth(tokens.clone(), 0)?;
    invocation.parse2(open_top(tokens))
}

fn check_depth(tokens: TokenStream, depth: usize) -> Result<()> {
    tokens.into_iter().try_for_each(|token| match token {
        TokenTree::Group(group) if depth == MAX_DEPTH => Err(Error::new(
            group.span_open(),
            format!("brackets nest more than {MAX_DEPTH} deep; move a part into a function"),
        )),
        TokenTree::Group(group) => check_depth(group.stream(), depth + 1),
        _ => Ok(()),
    })
}

fn invocation(input: ParseStream) -> Result<Input> {
    const USAGE: &str = "expected one `match`: write `ast_match!(match value { .. })`";
    let root = input.call(syn::ext::IdentExt::parse_any)?;
    let keyword: Token![match] = input.parse().map_err(|error| Error::new(error.span(), USAGE))?;
    let scrutinee = input.call(Expr::parse_without_eager_brace)?;
    let scrutinee = syn::parse2(open_all(scrutinee.into_token_stream()))?;
    let content: ParseBuffer;
    braced!(content in input);
    let attributes = content.call(Attribute::parse_inner)?;
    let mut arms = Vec::new();
    while !content.is_empty() {
        arms.push(content.call(arm)?);
    }
    input.parse::<Option<Token![,]>>()?;
    if !input.is_empty() {
        return Err(input.error(USAGE));
    }
    Ok(Input { runtime: Runtime(root), keyword: keyword.span, scrutinee, attributes, arms })
}

fn arm(input: ParseStream) -> Result<MatchArm> {
    let mut tokens = take_until(input, || input.peek(Token![=>]))?;
    let arrow = input.parse::<Token![=>]>();
    tokens.extend(arrow.iter().map(ToTokens::to_token_stream));
    let head = |head: ParseStream| {
        let attributes = head.call(Attribute::parse_outer)?;
        let pattern = head.call(Pat::parse_multi_with_leading_vert)?;
        let guard = head.parse::<Option<Token![if]>>()?.map(|_| head.parse()).transpose()?;
        head.parse::<Token![=>]>()
            .map_err(|error| arrow.err().filter(|_| head.is_empty()).unwrap_or(error))?;
        Ok((attributes, pattern, guard))
    };
    let (attributes, pattern, guard) = head.parse2(open_all(tokens))?;
    let body = open_top(input.call(body)?);
    input.parse::<Option<Token![,]>>()?;
    Ok(MatchArm { attributes, pattern, guard, body })
}

/// Takes the tokens of an arm's body. One that does not parse is passed on anyway, so that rustc
/// explains it and an editor completes it.
fn body(input: ParseStream) -> Result<TokenStream> {
    if is_whole_block(input) {
        return input.parse::<TokenTree>().map(TokenStream::from);
    }
    let ahead = input.fork();
    let is_whole = Expr::parse_with_earlier_boundary_rule(&ahead)
        .is_ok_and(|body| ahead.is_empty() || ahead.peek(Token![,]) || ends_with_block(&body));
    let tokens = match is_whole {
        true => take_until(input, || input.cursor() >= ahead.cursor())?,
        false => take_until(input, || input.peek(Token![,]))?,
    };
    if tokens.is_empty() { Err(input.error("expected the arm's body")) } else { Ok(tokens) }
}

fn take_until(input: ParseStream, is_past: impl Fn() -> bool) -> Result<TokenStream> {
    std::iter::from_fn(|| (!input.is_empty() && !is_past()).then(|| input.parse::<TokenTree>()))
        .collect()
}

fn is_whole_block(input: ParseStream) -> bool {
    let goes_on = input.peek2(Token![?]) || input.peek2(Token![.]) && !input.peek2(Token![..]);
    input.peek(token::Brace) && input.cursor().group(Delimiter::None).is_none() && !goes_on
}

fn ends_with_block(body: &Expr) -> bool {
    match body {
        Expr::Group(group) => ends_with_block(&group.expr),
        _ => matches!(
            body,
            Expr::Block(_)
                | Expr::Const(_)
                | Expr::ForLoop(_)
                | Expr::If(_)
                | Expr::Loop(_)
                | Expr::Match(_)
                | Expr::Unsafe(_)
                | Expr::While(_)
        ),
    }
}
