//! Prints items as tokens again.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{ToTokens, quote};

use super::{Body, Definition, FieldSyntax, Fields, Item, Other, Style, Variant};

impl ToTokens for Item {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Item::Definition(own) => definition(own),
            Item::Alias(alias) => alias.to_token_stream(),
            Item::Other(Other { is_elsewhere: true, .. }) => TokenStream::new(),
            Item::Other(Other { attrs, tokens, .. }) => quote!(#(#attrs)* #tokens),
        });
    }
}

fn definition(definition: &Definition) -> TokenStream {
    let Definition { attrs, vis, keyword, ident, generics, body, .. } = definition;
    if let Some(origin) = &definition.marks.origin {
        return crate::tokens::unlinted(quote!(#vis use #origin::#ident;));
    }
    let bounds = &generics.where_clause;
    let body = match body {
        Body::Enum(variants) => {
            let mut variants = Group::new(Delimiter::Brace, variants.iter().map(variant).collect());
            variants.set_span(ident.span());
            quote!(#bounds #variants)
        }
        Body::Struct(own) => {
            let list = fields(own, ident);
            if own.style == Style::Named { quote!(#bounds #list) } else { quote!(#list #bounds;) }
        }
    };
    // The `<` and `>` are the macro's own tokens. With the user's, rustc would suggest declaring a
    // misspelt type as a parameter, and would report the name twice.
    let parameters = generics.params.iter();
    quote!(#(#attrs)* #vis #keyword #ident<#(#parameters),*> #body)
}

fn variant(variant: &Variant) -> TokenStream {
    let Variant { attrs, ident, discriminant, .. } = variant;
    let fields = fields(&variant.fields, ident);
    let discriminant = discriminant.iter();
    quote!(#(#attrs)* #ident #fields #(= #discriminant)*,)
}

fn fields(fields: &Fields, owner: &proc_macro2::Ident) -> TokenStream {
    let delimiter = match fields.style {
        Style::Named => Delimiter::Brace,
        Style::Tuple => Delimiter::Parenthesis,
        Style::Unit => return TokenStream::new(),
    };
    let field = |FieldSyntax { attrs, vis, ident, ty, .. }: &FieldSyntax| {
        // An error about a field spans all its tokens. The `pub` may be copied from the enum, so it
        // is moved to the field's position.
        let first = match ident {
            Some(ident) => Some(ident.span()),
            None => ty.to_token_stream().into_iter().next().map(|token| token.span()),
        };
        let vis = vis.to_token_stream().into_iter().map(|mut token| {
            token.set_span(first.unwrap_or(token.span()));
            token
        });
        let ident = ident.iter();
        quote!(#(#attrs)* #(#vis)* #(#ident:)* #ty)
    };
    let list = fields.list.iter().map(field);
    let mut group = Group::new(delimiter, quote!(#(#list),*));
    group.set_span(owner.span());
    group.into_token_stream()
}
