//! `Transform` and `TryTransform`.

mod guard;
pub mod inherit;
mod pass;
mod rebuild;
mod results;
mod runtime;
mod steps;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

pub use self::results::Resolved;
use crate::emit::Output;
use crate::emit::code::{helper, marker, walked_slots};
use crate::emit::structure::mutation_bounds;
use crate::emit::structure::walk::Driving;
use crate::model::{Grammar, NodeId, Parameters};

pub fn emit_all(grammar: &Grammar, output: &mut Output) {
    results(grammar, output);
    if grammar.apis.transform {
        emit(grammar, Outcome::Certain, output);
    }
    if grammar.apis.try_transform {
        emit(grammar, Outcome::Fallible, output);
    }
}

/// The `Resolved` impls, which say what each node's hooks return. Both transforms share them.
pub fn results(grammar: &Grammar, output: &mut Output) {
    output.hidden.extend(all_resolved(grammar).iter().map(Resolved::implementation));
}

pub fn emit(grammar: &Grammar, outcome: Outcome, output: &mut Output) {
    let (resolved, pass) = (all_resolved(grammar), Pass::new(grammar, outcome));
    output.public.push(pass.hooks(&resolved));
    output.hidden.extend(resolved.iter().map(|node| pass.steps(node)));
    output.hidden.extend(walked_slots(grammar).map(|(number, slot)| pass.slot(number, slot)));
    output.hidden.extend(grammar.roots.wrappers.iter().map(|wrapper| pass.root(wrapper.walked())));
    output.hidden.extend(pass.for_runtime());
}

/// The parameters and bounds of code that runs each of the grammar's transforms.
pub fn drivings(grammar: &Grammar) -> Vec<Driving> {
    let outcomes = [
        (grammar.apis.transform, Outcome::Certain),
        (grammar.apis.try_transform, Outcome::Fallible),
    ];
    let wanted = outcomes.into_iter().filter(|(is_wanted, _)| *is_wanted);
    wanted.map(|(_, outcome)| Pass::new(grammar, outcome).driving()).collect()
}

fn all_resolved(grammar: &Grammar) -> Vec<Resolved<'_>> {
    (0..grammar.nodes.len()).filter_map(|id| Resolved::of(grammar, id)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Certain,
    Fallible,
}

/// Writes `Transform` or `TryTransform`.
struct Pass<'a> {
    grammar: &'a Grammar,
    is_fallible: bool,
    name: &'a Ident,
    /// The generic parameters, without their brackets, and bounds of code that runs some `__V`.
    generics: TokenStream,
    bounds: TokenStream,
    /// `?`, or nothing.
    check: TokenStream,
}

impl<'a> Pass<'a> {
    fn new(grammar: &'a Grammar, outcome: Outcome) -> Self {
        let is_fallible = outcome == Outcome::Fallible;
        let name =
            if is_fallible { &grammar.names.try_transform } else { &grammar.names.transform };
        let Parameters { declared, arguments, .. } = &grammar.parameters;
        Pass {
            grammar,
            is_fallible,
            name,
            generics: quote!(#declared __V: ?__ast::Sized + #name<#arguments>,),
            bounds: mutation_bounds(grammar, &grammar.parameters),
            check: if is_fallible { quote!(?) } else { quote!() },
        }
    }

    /// The type that a function of `transformer` returns for a `ty`.
    fn returns(&self, ty: &TokenStream, transformer: &TokenStream) -> TokenStream {
        if self.is_fallible { quote!(__ast::Result<#ty, #transformer::Error>) } else { ty.clone() }
    }

    fn succeed(&self, value: TokenStream) -> TokenStream {
        if self.is_fallible { quote!(__ast::Ok(#value)) } else { value }
    }

    /// `Step<..>`, as `node` implements it for `transformer`.
    fn step_trait(&self, node: &Resolved<'_>, transformer: &TokenStream) -> TokenStream {
        let marker = marker(self.grammar);
        let target = &node.target.ty;
        let mode = if self.is_fallible {
            quote!(__ast::Fallible<#transformer::Error>)
        } else {
            quote!(__ast::Plain)
        };
        quote!(__ast::Step<#marker, #target, #transformer, #mode>)
    }

    /// Calls a method of `Step`.
    fn step(&self, node: &Resolved<'_>, method: TokenStream, argument: TokenStream) -> TokenStream {
        let (ty, step, check) = (&node.node.ty, self.step_trait(node, &quote!(__V)), &self.check);
        quote!(<#ty as #step>::#method(#argument, __pass) #check)
    }

    fn helper_name(&self, job: &str, number: usize) -> Ident {
        helper(&if self.is_fallible { format!("try_{job}") } else { job.to_owned() }, number)
    }

    /// A helper with the generic arguments that it cannot infer, `extra` last.
    fn helper(&self, job: &str, number: usize, extra: TokenStream) -> TokenStream {
        let name = self.helper_name(job, number);
        let turbofish = &self.grammar.parameters.turbofish;
        if turbofish.is_empty() && extra.is_empty() {
            quote!(#name)
        } else {
            quote!(#name::<#turbofish __V, #extra>)
        }
    }

    /// The node `id` with its context. Every member of a transformed choice, and every node in a
    /// field, has a context.
    fn resolved(&self, id: NodeId) -> Resolved<'a> {
        Resolved::of(self.grammar, id).expect("context resolution covers every node in use")
    }
}
