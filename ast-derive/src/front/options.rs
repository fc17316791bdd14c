//! The arguments of `#[grammar(..)]`.

use proc_macro2::{Ident, TokenStream};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Path, Token, Type, parse_quote};

use super::arguments::{each_option, flag, list, shared_fields, value};
use super::file::FileOptions;
use super::nesting;
use crate::errors::{Errors, unknown};
use crate::model::{Apis, Depth, Handed};
use crate::syntax::{HookEntry, Options};
use crate::tokens::{option_name, split_at_commas};

const OPTIONS: &[&str] = &[
    "api", "crate", "derive", "export", "extends", "file", "hooks", "inherit", "keep", "meta",
    "prefix", "remove", "roles", "rules", "strict", "types", "values", "without",
];
pub(super) const APIS: &[&str] = &[
    "default",
    "visit",
    "visit_mut",
    "transform",
    "try_transform",
    "patterns",
    "reflect",
    "fold",
    "observe",
    "content_hash",
    "path",
    "reflect_mut",
];
const DEFAULT: [&str; 5] = ["visit", "visit_mut", "transform", "patterns", "reflect"];

pub fn parse(arguments: TokenStream, file: &mut FileOptions, errors: &mut Errors) -> Options {
    // An option that is nested too deeply is reported below, and nothing may parse it again.
    let mut written = split_at_commas(arguments.clone());
    written.retain(|option| nesting::check_option(option).is_ok());
    let mut options = Options {
        written,
        export: false,
        is_spread: false,
        extends: None,
        remove: Vec::new(),
        inherited_hooks: Vec::new(),
        runtime: parse_quote!(::ast_core),
        apis: Apis::default(),
        derives: Vec::new(),
        without: Vec::new(),
        shared: Vec::new(),
        handed: Vec::new(),
        prefix: false,
        hooks: Vec::new(),
        strict: None,
        values: Vec::new(),
        known: Vec::new(),
    };
    let mut has_apis = false;
    each_option(arguments, errors, |name, option, errors| {
        match name {
            "api" => {
                let names = list(option, "api(visit, transform)")?;
                has_apis = true;
                names.iter().for_each(|name| enable(&mut options.apis, api(name, errors)));
            }
            "crate" => options.runtime = value(option, "crate = path::to::ast_core")?,
            "derive" => options.derives.extend(list::<Path>(option, "derive(Eq, Hash)")?),
            "__spread" => options.is_spread = flag(option).map(|_| true)?,
            "export" => options.export = flag(option).map(|_| true)?,
            "extends" => options.extends = Some(module_path(option)?),
            "remove" => options.remove.extend(list::<Path>(option, "remove(When, Op::Xor)")?),
            "file" | "rules" | "types" => file.parse(option, errors)?,
            "hooks" => options.hooks.extend(list(option, "hooks(body: Vec<Stmt>)")?),
            "inherit" => {
                let names = list(option, "inherit(span)")?;
                options.handed.extend(Handed::all(names, Depth::AllNewNodes));
            }
            "keep" => options.handed.extend(Handed::all(list(option, "keep(ty)")?, Depth::Top)),
            "roles" => {
                let roles = list::<HookEntry>(option, "roles(table: Name)")?.into_iter();
                options.hooks.extend(roles.map(|role| HookEntry { is_role: true, ..role }));
            }
            "strict" => options.strict = Some(flag(option)?),
            "values" => options.values.extend(list::<Type>(option, "values(Span, Symbol)")?),
            "__known" => options.known.extend(list::<Type>(option, "__known(Span)")?),
            "meta" => options.shared.extend(shared_fields(option)?),
            "prefix" => options.prefix = flag(option).map(|_| true)?,
            "without" => options.without.extend(list::<Ident>(option, "without(Clone, new)")?),
            _ => return Err(option.error(unknown("option", name, OPTIONS))),
        }
        Ok(())
    });
    let is_extended = options.written.iter().any(|option| option_name(option) == "extends");
    if let Some(entry) = options.remove.first().filter(|_| !is_extended) {
        errors.at(
            entry,
            "`remove` is for an extended grammar; add `extends = super::base`, or leave it out",
        );
    }
    if !has_apis {
        enable(&mut options.apis, "default");
    }
    options
}

fn module_path(option: &syn::meta::ParseNestedMeta<'_>) -> syn::Result<Path> {
    let path: Path = value(option, "extends = super::base")?;
    match path.segments.iter().find(|segment| !segment.arguments.is_none()) {
        Some(segment) => Err(syn::Error::new_spanned(
            &segment.arguments,
            "a base is a module, and takes no arguments; remove these",
        )),
        None => Ok(path),
    }
}

fn api(name: &Ident, errors: &mut Errors) -> &'static str {
    let written = name.to_string();
    if !APIS.contains(&written.as_str()) {
        errors.at(name, unknown("API", &written, APIS));
    }
    // A misspelt `vist` still turns on `visit`, so that code which uses that API adds no errors.
    crate::errors::nearest(&written, APIS.iter().copied()).unwrap_or_default()
}

fn enable(apis: &mut Apis, name: &str) {
    match name {
        "default" => DEFAULT.iter().for_each(|name| enable(apis, name)),
        "visit" => apis.visit = true,
        "visit_mut" => apis.visit_mut = true,
        "transform" => apis.transform = true,
        "try_transform" => apis.try_transform = true,
        "patterns" => apis.patterns = true,
        "reflect" => apis.reflect = true,
        "fold" => apis.fold = true,
        // An observer sees its ancestors as `NodeRef`s, which `reflect` generates.
        "observe" => (apis.observe, apis.reflect) = (true, true),
        "content_hash" => apis.content_hash = true,
        // A path is made of `Kind`s, which `reflect` generates.
        "path" => (apis.path, apis.reflect) = (true, true),
        "reflect_mut" => (apis.reflect_mut, apis.reflect, apis.visit_mut) = (true, true, true),
        _ => {}
    }
}

impl Parse for HookEntry {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let ident = Ident::parse_any(input)?;
        input.parse::<Token![:]>()?;
        Ok(HookEntry { ident, ty: input.parse()?, is_role: false })
    }
}
