//! Reading and editing `#[serde(..)]`. What is malformed is left for serde to report.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitStr, Meta, MetaList, Token, WherePredicate, parse_quote};

use crate::resolve::attributes::is_named;
use crate::tokens::split_at_commas;

#[derive(Clone, Copy)]
pub enum Direction {
    Writing,
    Reading,
}

impl Direction {
    pub const BOTH: [Direction; 2] = [Direction::Writing, Direction::Reading];
}

impl ToTokens for Direction {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Direction::Writing => quote!(serialize),
            Direction::Reading => quote!(deserialize),
        });
    }
}

/// The text of `option = ".."`, or of `option(serialize = "..")` for that direction.
pub fn directed(attrs: &[Attribute], option: &str, direction: Direction) -> Option<LitStr> {
    let keyword = direction.to_token_stream().to_string();
    find(attrs, &[option]).into_iter().find_map(|option| {
        let assignment = match value(option.clone()).into_iter().next()? {
            TokenTree::Group(both) => {
                split_at_commas(both.stream()).into_iter().find(|one| name(one) == keyword)?
            }
            _ => option,
        };
        syn::parse2(value(value(assignment))).ok()
    })
}

pub fn only_serde(attrs: &[Attribute]) -> Vec<Attribute> {
    attrs.iter().filter(|attr| is_named(attr, &["serde"])).cloned().collect()
}

fn name(option: &TokenStream) -> String {
    option.clone().into_iter().next().map(|token| token.to_string()).unwrap_or_default()
}

/// The options with these names, such as `tag = "type"`. Some are given once for each direction.
pub fn find(attrs: &[Attribute], names: &[&str]) -> Vec<TokenStream> {
    let lists = attrs.iter().filter(|attr| is_named(attr, &["serde"]));
    let lists = lists.filter_map(|attr| attr.meta.require_list().ok());
    let options = lists.flat_map(|list| split_at_commas(list.tokens.clone()));
    options.filter(|option| names.contains(&name(option).as_str())).collect()
}

pub fn has(attrs: &[Attribute], names: &[&str]) -> bool {
    !find(attrs, names).is_empty()
}

/// Removes the options with this name, and returns them.
pub fn take(attrs: &mut [Attribute], wanted: &str) -> Vec<TokenStream> {
    let found = find(attrs, &[wanted]);
    for attr in attrs.iter_mut().filter(|attr| is_named(attr, &["serde"])) {
        if let Meta::List(MetaList { tokens, .. }) = &mut attr.meta
            && !found.is_empty()
        {
            let options = split_at_commas(tokens.clone()).into_iter();
            let kept = options.filter(|option| name(option) != wanted);
            *tokens = quote!(#(#kept),*);
        }
    }
    found
}

/// Adds `#[serde(option)]`. It goes last, since a helper attribute has to follow its derive.
pub fn add(attrs: &mut Vec<Attribute>, option: TokenStream) {
    attrs.push(parse_quote!(#[serde(#option)]));
}

/// What follows the option's name: `= "type"`, a group, or nothing.
pub fn value(option: TokenStream) -> TokenStream {
    option.into_iter().skip(1).collect()
}

/// A `bound` option with only the predicates that are `kept`.
pub fn filter_bounds(option: TokenStream, kept: &impl Fn(TokenStream) -> bool) -> TokenStream {
    let filter = |token: TokenTree| -> Option<TokenStream> {
        if let TokenTree::Group(group) = token {
            let inner = filter_bounds(group.stream(), kept);
            return Some(Group::new(group.delimiter(), inner).into_token_stream());
        }
        let literal: LitStr = syn::parse2(token.into()).ok()?;
        let predicates: Punctuated<WherePredicate, Token![,]> =
            literal.parse_with(Punctuated::parse_terminated).ok()?;
        let predicates = predicates.iter().filter(|predicate| kept(predicate.to_token_stream()));
        Some(LitStr::new(&quote!(#(#predicates),*).to_string(), literal.span()).to_token_stream())
    };
    option.into_iter().map(|token| filter(token.clone()).unwrap_or(token.into())).collect()
}

/// Where the name of a variant stands in the data: serde's four representations of an enum.
#[derive(Clone, Copy, PartialEq)]
pub enum Tagging {
    External,
    Internal,
    Adjacent,
    Untagged,
}

impl Tagging {
    pub fn of(choice: &[Attribute], variant: &[Attribute]) -> Self {
        if has(choice, &["untagged"]) || has(variant, &["untagged"]) {
            Tagging::Untagged
        } else if has(choice, &["content"]) {
            Tagging::Adjacent
        } else if has(choice, &["tag"]) {
            Tagging::Internal
        } else {
            Tagging::External
        }
    }
}
