//! The arguments of `#[grammar(..)]`.

use proc_macro2::{Ident, TokenStream};
use syn::{Path, parse_quote};

use super::arguments::{each_option, flag, list, shared_fields, value};
use super::file::FileOptions;
use crate::errors::{Errors, unknown};
use crate::model::Apis;
use crate::syntax::Options;
use crate::tokens::split_at_commas;

const OPTIONS: &[&str] =
    &["api", "crate", "derive", "export", "file", "meta", "prefix", "rules", "types", "without"];
const APIS: &[&str] =
    &["visit", "visit_mut", "transform", "try_transform", "patterns", "reflect", "fold"];
const DEFAULT_APIS: Apis = Apis {
    visit: true,
    visit_mut: true,
    transform: true,
    try_transform: false,
    patterns: true,
    reflect: true,
    fold: false,
    observe: false,
    content_hash: false,
};

pub fn parse(arguments: TokenStream, file: &mut FileOptions, errors: &mut Errors) -> Options {
    let mut options = Options {
        written: split_at_commas(arguments.clone()),
        export: false,
        runtime: parse_quote!(::ast_core),
        apis: DEFAULT_APIS,
        derives: Vec::new(),
        without: Vec::new(),
        shared: Vec::new(),
        prefix: false,
        hooks: Vec::new(),
    };
    let mut apis: Option<Apis> = None;
    each_option(arguments, errors, |name, option, errors| {
        match name {
            "api" => {
                let names = list(option, "api(visit, transform)")?;
                names.iter().for_each(|name| enable(apis.get_or_insert_default(), name, errors));
                apis.get_or_insert_default();
            }
            "crate" => options.runtime = value(option, "crate = path::to::ast_core")?,
            "derive" => options.derives.extend(list::<Path>(option, "derive(Eq, Hash)")?),
            "export" => options.export = flag(option).map(|_| true)?,
            "file" | "rules" | "types" => file.parse(option, errors)?,
            "meta" => options.shared.extend(shared_fields(option)?),
            "prefix" => options.prefix = flag(option).map(|_| true)?,
            "without" => options.without.extend(list::<Ident>(option, "without(Clone, new)")?),
            _ => return Err(option.error(unknown("option", name, OPTIONS))),
        }
        Ok(())
    });
    options.apis = apis.unwrap_or(DEFAULT_APIS);
    options
}

fn enable(apis: &mut Apis, name: &Ident, errors: &mut Errors) {
    let written = name.to_string();
    if !APIS.contains(&written.as_str()) {
        errors.at(name, unknown("API", &written, APIS));
    }
    // Taking the likely spelling spares the code that uses it further errors.
    match crate::errors::nearest(&written, APIS.iter().copied()) {
        Some("visit") => apis.visit = true,
        Some("visit_mut") => apis.visit_mut = true,
        Some("transform") => apis.transform = true,
        Some("try_transform") => apis.try_transform = true,
        Some("patterns") => apis.patterns = true,
        Some("reflect") => apis.reflect = true,
        Some("fold") => apis.fold = true,
        _ => {}
    }
}
