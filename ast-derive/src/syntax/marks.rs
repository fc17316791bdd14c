//! Turns marks back into `#[ast(..)]` attributes. `travel` sends a grammar to other macros as
//! tokens, and they parse it again.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, parse_quote};

use super::{Body, Definition, Marks, SharedField};

impl Definition {
    pub fn write_marks(&mut self) {
        self.attrs.extend(attribute(&self.marks));
        if let Body::Enum(variants) = &mut self.body {
            variants.iter_mut().for_each(|own| own.attrs.extend(attribute(&own.marks)));
        }
        self.fields_mut().into_iter().for_each(|own| own.attrs.extend(attribute(&own.marks)));
    }
}

fn attribute(marks: &Marks) -> Option<Attribute> {
    let Marks {
        node,
        value,
        prefix,
        member,
        skip,
        unhooked,
        meta,
        initial,
        pack,
        role,
        repeated_role,
        name,
        shared,
        without,
        production,
        is_unit_variant: _,
        origin: _,
        home,
    } = marks;
    let flags = [node, value, prefix, member, skip, unhooked, repeated_role].into_iter().flatten();
    let mut options: Vec<TokenStream> = flags.map(ToTokens::to_token_stream).collect();
    let initial = initial.iter();
    options.extend(meta.as_ref().map(|meta| quote!(#meta #(= #initial)*)));
    options.extend(pack.iter().map(|pack| quote!(pack = #pack)));
    options.extend(role.iter().map(|role| quote!(role = #role)));
    options.extend(name.iter().map(|name| quote!(name = #name)));
    options.extend(home.iter().map(|home| quote!(__home = #home)));
    options.extend(shared.iter().map(|field| quote!(meta(#field))));
    options.extend(without.iter().map(|name| quote!(without(#name))));
    options.extend(production.iter().map(|attribute| quote!(production(#attribute))));
    (!options.is_empty()).then(|| parse_quote!(#[ast(#(#options),*)]))
}

impl ToTokens for SharedField {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let SharedField { attrs, ident, ty, initial } = self;
        let initial = initial.iter();
        tokens.extend(quote!(#(#attrs)* #ident: #ty #(= #initial)*));
    }
}
