//! Which of a derived type's parameters stand for the grammar's.

use std::collections::HashMap;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident};
use syn::{GenericParam, Generics, Lifetime};

use crate::errors::{Errors, unknown};
use crate::syntax::Derive;
use crate::tokens::parameter_name;

/// What stands for each of the grammar's parameters.
#[derive(Default)]
pub struct Sharing {
    pub arguments: Vec<TokenStream>,
    pub types: Vec<TokenStream>,
    /// The grammar's parameters that the type lacks, under names that it cannot have used.
    pub lacking: Generics,
}

pub fn of(derive: &Derive, errors: &mut Errors) -> Sharing {
    let (own, offered) = (&derive.definition.generics.params, &derive.offer.parameters);
    let own_names: Vec<String> = own.iter().map(parameter_name).collect();
    let mut renames = HashMap::new();
    for rename in &derive.renames {
        let sides = [
            (&rename.own, &own_names, "parameter"),
            (&rename.shared, &offered.names, "parameter of the grammar"),
        ];
        for (side, known, what) in
            sides.into_iter().filter(|(side, known, _)| !known.contains(&side.to_string()))
        {
            match known.is_empty() {
                true => errors.at(side, format!("there is no {what}; remove this entry")),
                false => errors.at(
                    side,
                    unknown(
                        what,
                        &side.to_string(),
                        &Vec::from_iter(known.iter().map(String::as_str)),
                    ),
                ),
            }
        }
        renames.insert(rename.own.to_string(), rename.shared.to_string());
    }
    let mut sharing = Sharing::default();
    for (position, shared) in offered.generics.params.iter().enumerate() {
        let namesake = own.iter().zip(&own_names).find(|(own, name)| {
            let is_wrapped = derive.is_wrapper && matches!(own, GenericParam::Type(_));
            let name = renames.get(*name).or((!is_wrapped).then_some(*name));
            name == Some(&parameter_name(shared))
                && std::mem::discriminant(*own) == std::mem::discriminant(shared)
        });
        let parameter = namesake.map(|(own, _)| own.clone()).unwrap_or_else(|| {
            let fresh = renamed(shared, position);
            sharing.lacking.params.push(fresh.clone());
            fresh
        });
        let argument = match &parameter {
            GenericParam::Lifetime(own) => own.lifetime.to_token_stream(),
            GenericParam::Type(own) => own.ident.to_token_stream(),
            GenericParam::Const(own) => own.ident.to_token_stream(),
        };
        if matches!(parameter, GenericParam::Type(_)) {
            sharing.types.push(argument.clone());
        }
        sharing.arguments.push(argument);
    }
    sharing
}

fn renamed(parameter: &GenericParam, position: usize) -> GenericParam {
    let mut fresh = parameter.clone();
    match &mut fresh {
        GenericParam::Lifetime(own) => {
            own.lifetime = Lifetime::new(&format!("'__g{position}"), Span::call_site())
        }
        GenericParam::Type(own) => own.ident = format_ident!("__G{position}"),
        GenericParam::Const(own) => own.ident = format_ident!("__G{position}"),
    }
    fresh
}
