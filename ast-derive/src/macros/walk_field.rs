//! `walk_field!`. For `walk_field!(node.body.transform(self))` it gives:
//!
//! ```text
//! {
//!     if false { let _ = &node.body; }
//!     node = node.transform_field_of_node::<HASH_OF_BODY, _, _, _>(self);
//! }
//! ```
//!
//! The first line has rustc report a misspelt field.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Expr, ExprField, ExprMethodCall, Ident};

use crate::errors::unknown;
use crate::fragments::open_all;
use crate::model::names::field_hash;

const WALKS: &[&str] = &["visit", "visit_mut", "transform", "try_transform"];
const USAGE: &str =
    "write a node, its field and a walk, as in `walk_field!(node.body.visit(self))`";

pub fn expand(input: TokenStream) -> TokenStream {
    let parser = |input: ParseStream<'_>| {
        let runtime = input.call(syn::ext::IdentExt::parse_any)?;
        if input.is_empty() {
            return Err(Error::new(Span::call_site(), USAGE));
        }
        walk(&runtime, &input.parse()?)
    };
    parser.parse2(open_all(input)).unwrap_or_else(Error::into_compile_error)
}

fn walk(runtime: &Ident, written: &Expr) -> syn::Result<TokenStream> {
    let (call, question) = match written {
        Expr::Try(tried) => (&*tried.expr, Some(tried.question_token)),
        other => (other, None),
    };
    let Expr::MethodCall(ExprMethodCall { receiver, method, args, .. }) = call else {
        return Err(Error::new_spanned(written, USAGE));
    };
    let Expr::Field(ExprField { base: node, member, .. }) = &**receiver else {
        return Err(Error::new_spanned(receiver, USAGE));
    };
    if !WALKS.iter().any(|known| method == known) {
        return Err(Error::new(method.span(), unknown("walk", &method.to_string(), WALKS)));
    }
    if args.len() != 1 {
        let message = format!("`{method}` takes the pass, as in `{method}(self)`");
        return Err(Error::new(method.span(), message));
    }
    if method == "try_transform" && question.is_none() {
        let message = "an error consumes the node, so the hook has to return it; \
            put `?` inside the macro, as in `walk_field!(node.body.try_transform(self)?)`";
        return Err(Error::new(method.span(), message));
    }

    let (hash, of_node) =
        (field_hash(member), format_ident!("{method}_field_of_node", span = method.span()));
    let error = (method == "try_transform").then(|| quote!(_));
    let call =
        quote_spanned!(method.span()=> #node.#of_node::<#hash, _, _, _, #error>(#args) #question);
    let (source, walk) = match method.to_string().ends_with("transform") {
        true => (quote!(TransformsField), quote!(#node = #call;)),
        false => (quote!(VisitsField), call),
    };
    Ok(quote!({ use #runtime::__private::#source as _; if false { let _ = &#receiver; } #walk }))
}
