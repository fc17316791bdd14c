//! Writes the items that a user would have written in the module.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use super::Surroundings;
use super::outline::{Head, Layout, ListedRule, RuleField, RuleType, SumVariant, Target};
use super::syntax::Count;

pub fn write(definitions: &[RuleType<'_>], surroundings: &Surroundings<'_>) -> TokenStream {
    let writer = ItemWriter { definitions, surroundings };
    definitions.iter().map(|definition| writer.item(definition)).collect()
}

struct ItemWriter<'a> {
    definitions: &'a [RuleType<'a>],
    surroundings: &'a Surroundings<'a>,
}

impl ItemWriter<'_> {
    fn item(&self, definition: &RuleType<'_>) -> TokenStream {
        let RuleType { head, layout, attributes, needs_default, may_be_value } = definition;
        let name = self.type_name(head);
        let item = match layout {
            Layout::Production(parts) => {
                let fields = self.fields(parts, &quote!(pub));
                let end = (!are_named(parts)).then(|| quote!(;));
                let node = (!may_be_value).then(|| quote!(#[ast(node)]));
                quote!(#node pub struct #name #fields #end)
            }
            Layout::Choice(members) if !members.is_empty() => {
                let members = members.iter().map(|member| self.member(member));
                quote!(#[ast(node)] pub enum #name { #(#members),* })
            }
            Layout::Sum(variants) if !variants.is_empty() => {
                let variants = variants.iter().map(|variant| self.declaration(variant));
                quote!(#[ast(node)] pub enum #name { #(#variants),* })
            }
            Layout::Value(variants) if !variants.is_empty() => {
                let first = needs_default.then(|| quote!(#[default]));
                let variants = variants.iter().map(|variant| self.variant(variant));
                quote!(#[ast(value)] pub enum #name { #first #(#variants),* })
            }
            // Mistakes have left the rule with no alternative. An empty enum cannot be a node, so a
            // struct stands in.
            _ => return quote!(#[ast(node)] pub struct #name;),
        };
        let doc = doc(&head.spelling);
        let default = needs_default.then(|| quote!(#[derive(__ast::Default)]));
        let meta = self.metadata(head, attributes);
        let pack = head.options.iter().flat_map(|options| &options.pack);
        quote!(#doc #default #meta #(#[ast(pack = #pack)])* #item)
    }

    fn type_name(&self, head: &Head<'_>) -> Ident {
        let given = head.options.and_then(|options| options.name.clone());
        given.unwrap_or_else(|| self.surroundings.ident(&head.name))
    }

    fn member(&self, member: &ListedRule<'_>) -> TokenStream {
        let name = self.surroundings.ident(&self.definitions[member.id].head.name);
        let doc = doc(member.word.text);
        quote!(#doc #[ast(member)] #name(#name))
    }

    fn declaration(&self, variant: &SumVariant<'_>) -> TokenStream {
        let name = self.type_name(&variant.head);
        let meta = self.metadata(&variant.head, &[]);
        let variant = self.variant(variant);
        quote!(#[ast(name = #name)] #meta #variant)
    }

    fn variant(&self, variant: &SumVariant<'_>) -> TokenStream {
        let doc = doc(&variant.head.spelling);
        let name = self.surroundings.ident(&variant.name);
        let fields = self.fields(&variant.parts, &TokenStream::new());
        quote!(#doc #name #fields)
    }

    fn metadata(&self, head: &Head<'_>, attributes: &[RuleField<'_>]) -> Option<TokenStream> {
        let fields: Vec<TokenStream> = (attributes.iter().map(|part| self.field(part)))
            .chain(head.meta.iter().map(|field| field.tokens.clone()))
            .collect();
        (!fields.is_empty()).then(|| quote!(#[ast(meta(#(#fields),*))]))
    }

    fn fields(&self, parts: &[RuleField<'_>], visibility: &TokenStream) -> TokenStream {
        let fields = parts.iter().map(|part| {
            let doc = match part.field {
                Some(field) => doc(&field.spelling(self.surroundings.format)),
                None => quote!(#[doc = "What the token holds."]),
            };
            let field = self.field(part);
            quote!(#doc #visibility #field)
        });
        match parts {
            [] => TokenStream::new(),
            _ if are_named(parts) => quote!({ #(#fields),* }),
            _ => quote!((#(#fields),*)),
        }
    }

    fn field(&self, part: &RuleField<'_>) -> TokenStream {
        let one = match &part.target {
            Target::Value(ty) => ty.clone(),
            Target::Rule(id) => {
                let name = self.surroundings.ident(&self.definitions[*id].head.name);
                if part.boxed { quote!(__ast::Subtree<#name>) } else { quote!(#name) }
            }
        };
        let ty = match part.count {
            Count::One => one,
            Count::Optional => quote!(__ast::Option<#one>),
            Count::List | Count::NonEmptyList => quote!(__ast::Vec<#one>),
            Count::OptionalList => quote!(__ast::Option<__ast::Vec<#one>>),
            Count::ListOfOptional => quote!(__ast::Vec<__ast::Option<#one>>),
        };
        let name = part.name.iter().map(|name| self.surroundings.ident(name));
        quote!(#(#name:)* #ty)
    }
}

fn are_named(parts: &[RuleField<'_>]) -> bool {
    parts.iter().any(|part| part.name.is_some())
}

/// A doc attribute that quotes the file as code. Its backticks outnumber any run of backticks in a
/// marker's text.
fn doc(spelling: &str) -> TokenStream {
    let longest = spelling.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    let quoted = spelling.replace(char::is_control, " ");
    let text = format!("{fence}{quoted}{fence}");
    quote!(#[doc = #text])
}
