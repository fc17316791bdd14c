//! Joins the user's trait with the two grammars.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{
    FnArg, GenericParam, Generics, ItemTrait, ReturnType, Signature, Token, TraitItem,
    WherePredicate,
};

use super::options::{Instance, Options};
use super::types::{Reader, Scope};
use super::wrappers;
use crate::model::lowering::{Conversion, Request, Side};
use crate::model::{Body, Field, Grammar, Node, Parameters, Role};
use crate::tokens::{names_in, parameter_name, spelled, split_at_commas, text};
use crate::travel::{Distant, Received};

/// Gathers all that the analysis of a lowering needs. `None` if a grammar cannot be resolved.
pub fn of(
    mut declaration: ItemTrait,
    options: Options,
    received: [Received; 2],
) -> syn::Result<Option<Request>> {
    let Options { from, to, borrows, handed, renames, unreachable, runtime } = options;
    let [Some(source), Some(target)] = received.map(|it| it.resolve(&runtime)) else {
        return Ok(None);
    };
    let generics = &mut declaration.generics;
    let arguments = (arguments(&source, &from, generics)?, arguments(&target, &to, generics)?);
    let parameters: Vec<String> = generics.params.iter().map(parameter_name).collect();
    let readers = [(source, from, arguments.0), (target, to, arguments.1)];
    let readers = readers.map(|(distant, instance, arguments)| {
        let nodes = distant.grammar.nodes.iter().map(|node| (text(&node.ident), node.id)).collect();
        Reader { distant, name: spelled(instance.path), nodes, arguments, parameters: &parameters }
    });
    readers.iter().try_for_each(|reader| add_bounds(reader, generics))?;

    let is_error = |item: &TraitItem| matches!(item, TraitItem::Type(own) if own.ident == "Error");
    let can_fail = declaration.items.iter().any(is_error);
    let generated = generated_names(&readers[0].distant.grammar.nodes);
    let conversions = declaration.items.iter().filter_map(|item| match item {
        TraitItem::Fn(method) if !generated.contains(&text(&method.sig.ident)) => {
            conversion(&method.sig, &readers, can_fail)
        }
        _ => None,
    });
    let conversions = conversions.collect();
    let [source, target] = readers.map(side);
    let runtime = runtime.into_token_stream();
    Ok(Some(Request {
        declaration,
        source,
        target,
        borrows,
        can_fail,
        conversions,
        handed,
        renames,
        unreachable,
        runtime,
    }))
}

/// The argument for each parameter of the grammar, by name. `from = l0<u8>` gives them. With plain
/// `from = l0`, a parameter `T` stands for the trait's `T`, which is declared if it is missing.
fn arguments(
    distant: &Distant,
    instance: &Instance,
    generics: &mut Generics,
) -> syn::Result<HashMap<String, TokenStream>> {
    let Parameters { names, declared, .. } = &distant.grammar.parameters;
    let Some(given) = &instance.arguments else {
        let all =
            Punctuated::<GenericParam, Token![,]>::parse_terminated.parse2(declared.clone())?;
        for parameter in all {
            if generics.params.iter().all(|own| parameter_name(own) != parameter_name(&parameter)) {
                generics.params.push(parameter);
            }
        }
        let arguments = split_at_commas(distant.grammar.parameters.arguments.clone());
        return Ok(names.iter().cloned().zip(arguments).collect());
    };
    if given.len() != names.len() {
        let module = spelled(&instance.path);
        let message = match names.join(", ") {
            names if names.is_empty() => {
                format!("`{module}` has no parameters; write `{module}` alone")
            }
            names => {
                format!("give an argument for each parameter of `{module}<{names}>`, or for none")
            }
        };
        return Err(syn::Error::new_spanned(&instance.path, message));
    }
    Ok(names.iter().cloned().zip(given.iter().map(ToTokens::to_token_stream)).collect())
}

/// Copies the grammar's bounds to the trait. A bound that names none of the trait's parameters, as
/// `u8: Clone` for `from = l0<u8>`, is left out.
fn add_bounds(reader: &Reader<'_>, generics: &mut Generics) -> syn::Result<()> {
    let bounds = reader.qualify(&reader.distant.grammar.parameters.bounds);
    let bounds = Punctuated::<WherePredicate, Token![,]>::parse_terminated.parse2(bounds)?;
    let is_generic = |bound: &WherePredicate| {
        let names = names_in(bound.to_token_stream());
        reader.parameters.iter().any(|parameter| names.contains(parameter))
    };
    generics.make_where_clause().predicates.extend(bounds.into_iter().filter(is_generic));
    Ok(())
}

/// The names of the methods that may be generated for `nodes`. A user's method of such a name
/// replaces the generated one, and is not a conversion.
fn generated_names(nodes: &[Node]) -> HashSet<String> {
    let stems = nodes.iter().flat_map(|node| [node.snake.clone(), format!("{}_list", node.snake)]);
    stems.flat_map(|stem| [format!("lower_{stem}"), format!("rebuild_{stem}")]).collect()
}

/// Reads a method such as `fn intern(&mut self, text: String) -> Symbol` as a conversion. It must
/// take `self` and one argument, return something, and have no type parameters.
fn conversion(
    signature: &Signature,
    [source, target]: &[Reader<'_>; 2],
    has_error: bool,
) -> Option<Conversion> {
    let inputs = Vec::from_iter(&signature.inputs);
    let ([FnArg::Receiver(_), FnArg::Typed(argument)], ReturnType::Type(_, result), None) =
        (&inputs[..], &signature.output, signature.generics.type_params().next())
    else {
        return None;
    };
    let mut to = target.read(result, Scope::Trait);
    let can_fail = has_error
        && to.name == "Result"
        && to.parts.get(1).is_some_and(|error| spelled(&error.tokens) == "Self::Error");
    if can_fail {
        to = to.parts.swap_remove(0);
    }
    let from = source.read(&argument.ty, Scope::Trait);
    let is_misdirected = target.owns_part_of(&from, source) || source.owns_part_of(&to, target);
    Some(Conversion { ident: signature.ident.clone(), from, to, can_fail, is_misdirected })
}

fn side(mut reader: Reader<'_>) -> Side {
    let private = wrappers::private(&reader);
    let wrappers = wrappers::uses(&reader, &private);
    let mut nodes = std::mem::take(&mut reader.distant.grammar.nodes);
    let mut slots = std::mem::take(&mut reader.distant.grammar.slots);
    slots.iter_mut().for_each(|slot| slot.shape.respell(&|tokens| reader.qualify(tokens)));
    for node in &mut nodes {
        let Body::Production(fields) = &mut node.body else { continue };
        for field in fields {
            if let Role::Meta { initial: Some(initial), .. } = &mut field.role {
                *initial = reader.qualify(&*initial);
            }
        }
    }
    let ty = |field: &Field| reader.read_tokens(&field.ty, Scope::Grammar);
    Side {
        paths: nodes.iter().map(|node| reader.qualify(&node.ident)).collect(),
        node_types: nodes.iter().map(|node| reader.qualify(&node.ty)).collect(),
        types: nodes.iter().map(|node| node.fields().iter().map(ty).collect()).collect(),
        wrappers,
        private,
        enumerations: reader.distant.enumerations,
        name: reader.name,
        grammar: Grammar { nodes, slots, ..reader.distant.grammar },
    }
}
