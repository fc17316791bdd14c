//! Writes a grammar's code, with one file for each API.

mod code;
mod derived;
mod editor;
mod hooks;
pub mod in_place;
mod inherit;
pub mod jobs;
pub mod lower;
mod metadata;
mod node_mut;
mod path;
mod patterns;
mod reflect;
mod roots;
mod signatures;
mod structure;
mod types;

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::quote;

pub use self::derived::emit as derived;
use self::jobs::Job;
use crate::model::{Grammar, Module};

#[derive(Default)]
pub struct Output {
    /// Items that users name.
    public: Vec<TokenStream>,
    /// Impls and helpers, which go in an anonymous constant.
    hidden: TokenStream,
}

/// The contents of the grammar's module: the user's items, the code of `jobs`, and then `last`.
///
/// An editor takes the first copy of a name for the one being typed, so what repeats the user's
/// tokens goes in `last`.
pub fn grammar(grammar: &Grammar, jobs: &[Job], last: TokenStream) -> TokenStream {
    let (items, code) = (items(&grammar.module), part(grammar, jobs));
    quote!(#items #code #last)
}

/// The contents of a module, without generated code.
pub fn items(module: &Module) -> TokenStream {
    let Module { items, runtime, .. } = module;
    let (allow, written_types) = (allow(module), editor::written_types(&module.written_types));
    let aliases = signatures::aliases();
    quote! {
        use #runtime::__private as __ast;
        #aliases
        #[doc(hidden)]
        pub use __ast::methods::*;
        #allow
        const _: () = { #written_types };
        #items
    }
}

pub fn part(grammar: &Grammar, jobs: &[Job]) -> TokenStream {
    let mut output = Output::default();
    jobs.iter().for_each(|job| (job.emit)(grammar, &mut output));
    let (Output { public, hidden }, allow) = (output, allow(&grammar.module));
    // In place, a default hook calls the code of its type's `#[derive(Node)]`. `Underived` stands
    // in for a type that lacks the derive, so that such a hook adds no error of its own.
    let fallbacks = grammar.in_place.is_some().then(|| {
        quote!(
            use __ast::in_place::Underived as _;
        )
    });
    let path = path::import(grammar);
    quote! {
        #fallbacks
        #(#allow #public)*
        #allow
        const _: () = { use __ast::fallbacks::*; #path #hidden };
    }
}

/// The lints to allow on generated code. The grammar dictates its signatures and bodies, so the
/// user could not mend a warning there.
fn allow(Module { allowed_lints, .. }: &Module) -> TokenStream {
    quote! {
        #(#[allow(#allowed_lints)])*
        #[allow(
            clippy::expl_impl_clone_on_copy,
            clippy::needless_question_mark,
            clippy::ptr_arg,
            clippy::self_named_constructors,
            clippy::too_many_arguments,
            clippy::unnecessary_box_returns,
            clippy::unused_unit,
        )]
    }
}

pub fn module(module: &Module, contents: TokenStream) -> TokenStream {
    let Module { head, braces, inner_attributes, .. } = module;
    let mut body = Group::new(Delimiter::Brace, quote!(#inner_attributes #contents));
    body.set_span(*braces);
    // The macro turns a variant such as `Flags { a: bool, .. }` into a struct. These lints would
    // fire on that struct, though not on the variant that the user wrote.
    let of_structs = quote!(#[allow(clippy::struct_excessive_bools, clippy::struct_field_names)]);
    quote!(#of_structs #head #body)
}
