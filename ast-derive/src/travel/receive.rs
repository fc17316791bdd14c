//! Reads the definition that a callback is handed.

use std::collections::HashMap;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Path, Type, Visibility};

use super::outside::{HOME, INHERITED};
use crate::errors::Errors;
use crate::model::Grammar;
use crate::model::lowering::Enumeration;
use crate::resolve::imports::Imports;
use crate::syntax::{Definition, Header, Invocation, Item, Style};
use crate::tokens::{grouped, is_punct, substitute, text, unlinted};
use crate::{front, resolve};

/// A grammar's definition, as syntax. Its mistakes were reported where it stands.
pub struct Received {
    /// The path of the grammar's module, as it was given to `request`.
    pub path: Path,
    pub source: Invocation,
}

impl Parse for Received {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let (definition, path, options);
        syn::braced!(definition in input);
        syn::bracketed!(path in definition);
        syn::bracketed!(options in definition);
        let path: Path = path.parse()?;
        let (options, items) =
            front::settled(unlinted(options.parse()?), unlinted(definition.parse()?));
        let ident = syn::Ident::new("__base", Span::call_site());
        let (keyword, braces) = (syn::Ident::new("mod", ident.span()), ident.span());
        let header =
            Header { attrs: Vec::new(), vis: Visibility::Inherited, keyword, ident, braces };
        Ok(Received { path, source: Invocation { options, header, items } })
    }
}

/// A grammar that is declared elsewhere, resolved again from its definition.
///
/// Its types are spelled as inside its module, with the module's aliases expanded, so they need
/// [`Distant::qualify`] before they are emitted. In the path of an outside type, only the last
/// segment is sure to be the user's. `Node::omitted` lacks what the module's `impl`s provide.
pub struct Distant {
    pub grammar: Grammar,
    /// For each name in the grammar's module, the path that leads to it from here.
    paths: HashMap<String, TokenStream>,
    /// For the name of each value, a name unique to the grammar that declared it. Two grammars
    /// share a value if these agree.
    pub homes: HashMap<String, String>,
    pub enumerations: HashMap<String, Enumeration>,
    /// The values that the module declares, by name, but for those that implement `Drop`.
    pub values: HashMap<String, Definition>,
    pub aliases: resolve::Aliases,
}

impl Received {
    /// Resolves the definition. `runtime` is the path of `ast-core` from here. `None` if the
    /// grammar is past a size limit.
    pub fn resolve(self, runtime: &Path) -> Option<Distant> {
        let Received { path: home, mut source } = self;
        let aliases = expand_aliases(&mut source);
        let mut paths = Imports::of(&source.items).paths();
        let types: Vec<_> = source.items.iter().filter_map(Item::type_name).cloned().collect();
        let definitions = source.items.iter().filter_map(Item::definition);
        let homes = definitions
            .filter_map(|value| Some((text(&value.ident), text(value.marks.home.as_ref()?))))
            .collect();
        let definitions = source.items.iter().filter_map(Item::definition);
        let enumerations = definitions.filter_map(enumeration).collect();
        let values = values(&source.items);
        let grammar = resolve::grammar(source, &mut Errors::default()).ok()?;
        let nodes = grammar.nodes.iter().map(|node| node.ident.clone());
        paths
            .extend(types.into_iter().chain(nodes).map(|name| (text(&name), quote!(#home::#name))));
        paths.insert("__ast".to_owned(), quote!(#runtime::__private));
        Some(Distant { grammar, paths, homes, enumerations, values, aliases })
    }
}

impl Distant {
    /// A type of the model, such as `Node::ty` or `Field::ty`, as it is named from here.
    pub fn qualify(&self, ty: impl ToTokens) -> TokenStream {
        substitute(shortened(ty.into_token_stream()), &|name, _| self.paths.get(name).cloned())
    }
}

fn values(items: &[Item]) -> HashMap<String, Definition> {
    let values = items.iter().filter_map(Item::definition).filter(|it| it.marks.home.is_some());
    let mut values: HashMap<_, _> = values.map(|it| (text(&it.ident), it.clone())).collect();
    for own in items.iter().filter_map(Item::implementation).filter(|it| it.provides == ["Drop"]) {
        values.remove(&own.target);
    }
    values
}

fn enumeration(value: &Definition) -> Option<(String, Enumeration)> {
    let is_plain = !value.variants().is_empty()
        && value.variants().iter().all(|variant| variant.fields.style == Style::Unit)
        && value.generics.params.is_empty()
        && !matches!(value.vis, Visibility::Inherited);
    (is_plain && value.marks.home.is_some()).then(|| {
        let variants = value.variants().iter().map(|variant| variant.ident.clone()).collect();
        let is_non_exhaustive = value.attrs.iter().any(|it| it.path().is_ident("non_exhaustive"));
        (text(&value.ident), Enumeration { variants, is_non_exhaustive })
    })
}

/// Replaces each path such as `__outside0::a::Span` by `__Inherited0`, the import that it leads to.
fn shortened(ty: TokenStream) -> TokenStream {
    let mut output = Vec::new();
    let mut tokens = ty.into_iter().peekable();
    while let Some(token) = tokens.next() {
        output.push(match &token {
            TokenTree::Group(group) => {
                grouped(group.delimiter(), shortened(group.stream()), group.span())
            }
            TokenTree::Ident(ident) if text(ident).starts_with(HOME) => {
                let continues = |next: &TokenTree| {
                    matches!(next, TokenTree::Ident(_)) || is_punct(Some(next), ':')
                };
                while tokens.next_if(|next| continues(next) && next.to_string() != "as").is_some() {
                }
                syn::Ident::new(&text(ident).replace(HOME, INHERITED), ident.span()).into()
            }
            _ => token,
        });
    }
    output.into_iter().collect()
}

/// Expands the module's aliases in all its types, since an alias may be private to that module.
fn expand_aliases(source: &mut Invocation) -> resolve::Aliases {
    let aliases = resolve::Aliases::of(&source.items);
    let expand = |ty: &mut Type| aliases.expand(ty);
    source.options.shared.iter_mut().for_each(|shared| expand(&mut shared.ty));
    source.options.hooks.iter_mut().for_each(|hook| expand(&mut hook.ty));
    for item in &mut source.items {
        let Item::Definition(definition) = item else { continue };
        definition.shared_mut().for_each(|shared| expand(&mut shared.ty));
        definition.fields_mut().into_iter().for_each(|field| expand(&mut field.ty));
    }
    aliases
}
