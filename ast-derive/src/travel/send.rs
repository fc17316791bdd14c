//! Writes the hidden `macro_rules!` that carries a grammar's definition, and the aliases that it
//! needs.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Generics, Meta, MetaList, Token};

use super::MACRO;
use super::outside::{Outside, paths_in};
use super::paths::{PathRewriter, is_name, mentions};
use crate::model::names::is_builtin;
use crate::model::{Grammar, Parameters};
use crate::resolve::imports::{Imports, is_everywhere};
use crate::syntax::{Definition, Implementation, Invocation, Item, SharedField};
use crate::tokens::{option_name, text};

/// The options that do not travel. They say where a grammar comes from or stands, and not what it
/// is.
const STAYING: &[&str] = &["crate", "export", "extends", "file", "remove", "rules", "types"];

/// The hidden items with which the grammar's module ends. `grammar` is what `source` resolved to.
pub fn export(source: Invocation, grammar: &Grammar) -> TokenStream {
    let Invocation { options, header, items } = source;
    let visibility = if options.export { quote!(pub) } else { quote!(pub(crate)) };
    let nodes: HashSet<String> = grammar.nodes.iter().map(|node| text(&node.ident)).collect();
    let mut local = nodes.clone();
    local.extend(items.iter().filter_map(Item::type_name).map(text));
    let imports = Imports::of(&items);
    let mut writer = DefinitionWriter {
        outside: Outside::new(&header.ident, &visibility, &local, &imports),
        nodes: &nodes,
        home: unique_name(&header.ident, None),
        wanted: HashSet::new(),
    };
    let sought = options.hooks.iter().map(|hook| &hook.ty).chain(&options.values);
    writer.outside.sought = sought.flat_map(|ty| paths_in(&mut ty.clone())).collect();
    let written = options.written.iter().filter(|own| !STAYING.contains(&&*option_name(own)));
    let written: Vec<_> = written.map(|own| writer.option(own, &grammar.parameters)).collect();
    let items: TokenStream = items.into_iter().map(|item| writer.item(item)).collect();

    let DefinitionWriter { outside: Outside { mut aliases, uses, named, .. }, mut wanted, .. } =
        writer;
    wanted.retain(|name| {
        let is_global = is_builtin(name) || is_everywhere(name) || !is_name(name);
        !local.contains(name)
            && !named.contains_key(name)
            && (imports.named(name).is_some() || !is_global)
    });
    let repeated = imports.repeat(&wanted, &local);
    let mut rewriter = PathRewriter::default();
    let definition = rewriter.replace(quote!([#(#written),*] #uses #repeated #items));
    aliases.extend(rewriter.ancestors(&visibility));

    let lints = &grammar.module.allowed_lints;
    let allow = quote!(#(#[allow(#lints)])*);
    let exported = options.export.then(|| quote!(#[macro_export]));
    let unique = unique_name(&header.ident, options.export.then_some(&definition));
    let name = format_ident!("{MACRO}");
    quote! {
        #(#[doc(hidden)] #allow #aliases)*
        #[doc(hidden)]
        #exported
        macro_rules! #unique {
            ([$($base:tt)*] [$($callback:tt)*] $($state:tt)*) => {
                $($callback)*! { $($state)* { [$($base)*] #definition } }
            };
        }
        #[doc(hidden)]
        #visibility use #unique as #name;
    }
}

/// A name for the grammar's macro that no other has. Exported macros all share the crate's root,
/// and any macro may shadow another of its name.
fn unique_name(module: &Ident, content: Option<&TokenStream>) -> Ident {
    let mut hasher = DefaultHasher::new();
    (text(module), content.map(ToString::to_string)).hash(&mut hasher);
    if proc_macro::is_available() {
        let place = module.span().unwrap();
        (place.file(), place.line(), place.column()).hash(&mut hasher);
    }
    format_ident!("__grammar_{:016x}", hasher.finish())
}

struct DefinitionWriter<'a> {
    outside: Outside<'a>,
    nodes: &'a HashSet<String>,
    /// The `__home` mark for the values that this grammar declares, or has copied from its base.
    home: Ident,
    /// The names used in the definition so far. The imports that supply them have to travel too.
    wanted: HashSet<String>,
}

impl DefinitionWriter<'_> {
    fn option(&mut self, option: &TokenStream, parameters: &Parameters) -> TokenStream {
        let Ok(list) = syn::parse2::<MetaList>(option.clone()) else { return option.clone() };
        let (name, generics) = (&list.path, &parameters.generics);
        match &*option_name(option) {
            "hooks" | "meta" | "roles" => {
                let entries = list.parse_args_with(Punctuated::<_, Token![,]>::parse_terminated);
                let mut entries = entries.unwrap_or_default();
                entries.iter_mut().for_each(|entry| self.shared(entry, generics));
                quote!(#name(#entries))
            }
            "derive" => {
                self.want(&list.tokens, generics);
                option.clone()
            }
            _ => option.clone(),
        }
    }

    fn item(&mut self, item: Item) -> TokenStream {
        match item {
            Item::Definition(mut definition) => {
                self.definition(&mut definition);
                if definition.marks.origin.take().is_none() {
                    let is_value = !self.nodes.contains(&text(&definition.ident));
                    definition.marks.home = is_value.then(|| self.home.clone());
                }
                definition.write_marks();
                Item::Definition(definition).into_token_stream()
            }
            Item::Alias(mut alias) => {
                self.outside.rewrite(&mut alias.ty, &alias.generics);
                self.want_for(&alias.generics);
                self.want(&alias.ty, &alias.generics);
                alias.into_token_stream()
            }
            Item::Other(other) => {
                other.implementation.map(|own| self.stub(&own)).unwrap_or_default()
            }
        }
    }

    /// An empty `impl` that tells the receiver of a trait that a value implements, since that
    /// decides how the value is walked and compared. Of a node, it tells only the comparisons, which
    /// an extended grammar must not lose. It is only read, and never compiled.
    fn stub(&self, implementation: &Implementation) -> TokenStream {
        let Implementation { target, provides, has_compound_item } = implementation;
        let body = if *has_compound_item { "type Item = (T,);" } else { "" };
        let comparisons = ["Hash", "Ord", "PartialEq", "PartialOrd"];
        let of_values = ["Clone", "Container", "Copy", "Debug", "Drop", "Eq"];
        let is_told = |name: &str| {
            comparisons.contains(&name) || of_values.contains(&name) && !self.nodes.contains(target)
        };
        let stub = match &provides[..] {
            [name] if is_told(name) => format!("impl<T> {name} for r#{target} {{ {body} }}"),
            names if self.nodes.contains(target) && names.iter().any(|it| it == "content_eq") => {
                format!("impl r#{target} {{ fn content_eq() {{}} }}")
            }
            _ => String::new(),
        };
        stub.parse().unwrap_or_default()
    }

    fn definition(&mut self, definition: &mut Definition) {
        let generics = definition.generics.clone();
        self.want_for(&generics);
        self.want_in(&definition.attrs, &generics);
        let mut forwarded = definition.marks.production.clone();
        for variant in definition.variants() {
            self.want_in(&variant.attrs, &generics);
            self.want(&variant.discriminant, &generics);
            forwarded.extend(variant.marks.production.iter().cloned());
        }
        forwarded.iter().for_each(|meta| self.want_by(meta, &generics));
        definition.shared_mut().for_each(|shared| self.shared(shared, &generics));
        for field in definition.fields_mut() {
            self.outside.field(&mut field.ty, field.marks.initial.as_mut(), &generics);
            self.want(&field.ty, &generics);
            self.want(&field.marks.initial, &generics);
            self.want_in(&field.attrs, &generics);
        }
    }

    fn shared(&mut self, shared: &mut SharedField, generics: &Generics) {
        self.outside.field(&mut shared.ty, shared.initial.as_mut(), generics);
        self.want(&shared.ty, generics);
        self.want(&shared.initial, generics);
        self.want_in(&shared.attrs, generics);
    }

    fn want(&mut self, tokens: impl ToTokens, generics: &Generics) {
        let names = crate::tokens::names_in(tokens.into_token_stream());
        self.add(names, generics);
    }

    fn want_for(&mut self, generics: &Generics) {
        self.want(generics, generics);
        self.want(&generics.where_clause, generics);
    }

    fn want_in(&mut self, attrs: &[Attribute], generics: &Generics) {
        attrs.iter().for_each(|attr| self.want_by(&attr.meta, generics));
    }

    fn want_by(&mut self, attribute: &Meta, generics: &Generics) {
        if let Meta::List(list) = attribute {
            self.add(mentions(list.tokens.clone()), generics);
        }
    }

    fn add(&mut self, mut names: HashSet<String>, generics: &Generics) {
        for parameter in &generics.params {
            names.remove(&crate::tokens::parameter_name(parameter));
        }
        self.wanted.extend(names);
    }
}
