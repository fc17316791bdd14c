//! Writes a grammar's code, with one file for each API.

mod code;
mod editor;
mod hooks;
pub mod in_place;
pub mod lower;
mod patterns;
mod reflect;
mod structure;
mod types;

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::quote;

pub use self::structure::derived::emit as derived;
use self::structure::walk::Access;
use crate::model::{Grammar, Module};

#[derive(Default)]
struct Output {
    /// Items that users name.
    public: Vec<TokenStream>,
    /// Impls and helpers, which go in an anonymous constant.
    hidden: TokenStream,
}

/// The contents of its module.
///
/// `export` comes last, or an editor would take its copy of a name for the one being typed.
pub fn grammar(grammar: &Grammar, export: TokenStream) -> TokenStream {
    let output = if grammar.nodes.is_empty() { Output::default() } else { apis(grammar) };
    contents(&grammar.module, output, export)
}

/// The contents of a module with no generated code.
pub fn empty(own: &Module) -> TokenStream {
    contents(own, Output::default(), TokenStream::new())
}

fn contents(
    module: &Module,
    Output { public, hidden }: Output,
    export: TokenStream,
) -> TokenStream {
    let Module { items, runtime, allowed_lints, .. } = module;
    // The grammar dictates these signatures and bodies, and the user could not mend them.
    let allow = quote! {
        #(#[allow(#allowed_lints)])*
        #[allow(
            clippy::expl_impl_clone_on_copy,
            clippy::needless_question_mark,
            clippy::self_named_constructors,
            clippy::too_many_arguments,
            clippy::unnecessary_box_returns,
        )]
    };
    let written_types = editor::written_types(&module.written_types);
    quote! {
        use #runtime::__private as __ast;
        #[doc(hidden)]
        pub use __ast::methods::*;
        #allow
        const _: () = { #written_types };
        #items
        #(#allow #public)*
        #allow
        const _: () = { use __ast::fallbacks::*; #hidden };
        #export
    }
}

pub fn module(module: &Module, contents: TokenStream) -> TokenStream {
    let Module { head, braces, inner_attributes, .. } = module;
    let mut body = Group::new(Delimiter::Brace, quote!(#inner_attributes #contents));
    body.set_span(*braces);
    // These would fire on a declared production, though not on the variant that the user wrote.
    let of_structs = quote!(#[allow(clippy::struct_excessive_bools, clippy::struct_field_names)]);
    quote!(#of_structs #head #body)
}

fn apis(grammar: &Grammar) -> Output {
    let apis = grammar.apis;
    let mut output = Output::default();
    if let Some(own) = &grammar.in_place {
        in_place::emit(grammar, own, &mut output);
        return output;
    }
    types::emit(grammar, &mut output);
    if apis.patterns || apis.reflect || apis.content_hash {
        structure::compare::emit(grammar, &mut output);
    }
    if apis.content_hash {
        structure::hash::emit(grammar, &mut output);
    }
    if apis.patterns || apis.reflect {
        structure::fields::emit(grammar, &mut output);
    }
    if apis.visit || apis.observe || apis.reflect && !grammar.hooks.is_empty() {
        structure::walk::emit(grammar, Access::Shared, &mut output);
    }
    if apis.visit {
        hooks::visit::emit(grammar, Access::Shared, &mut output);
    }
    if apis.observe {
        hooks::observe::emit(grammar, &mut output);
    }
    if apis.visit_mut {
        structure::walk::emit(grammar, Access::Mutable, &mut output);
        hooks::visit::emit(grammar, Access::Mutable, &mut output);
    }
    if apis.transforms() {
        hooks::transform::emit(grammar, &mut output);
    }
    if apis.patterns {
        patterns::emit(grammar, &mut output);
    }
    if apis.reflect {
        reflect::emit(grammar, &mut output);
        structure::report::emit(grammar, &mut output);
        hooks::seekers::emit(grammar, &mut output);
    }
    if apis.fold {
        hooks::fold::emit(grammar, &mut output);
    }
    output
}
