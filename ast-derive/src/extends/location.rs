//! The path in `extends = super::base`, which is resolved from inside the extended grammar's
//! module.

use proc_macro2::Ident;
use syn::{Path, parse_quote};

use crate::errors::Errors;
use crate::syntax::{Item, Other};
use crate::tokens::{names_in, text};

/// The name with which the path starts, which may need an import. `None` for `crate` and `super`.
fn root(base: &Path) -> Option<&Ident> {
    let root = base.segments.iter().map(|segment| &segment.ident).find(|name| *name != "self")?;
    (!matches!(&*text(root), "crate" | "$crate" | "super")).then_some(root)
}

/// Whether `item` is a `use` that the path `base` may depend on. Such an item has to be emitted
/// before the base is asked for its definition.
pub fn leads_to(base: &Path, item: &Other) -> bool {
    let start = item.tokens.clone().into_iter().take(3).collect();
    root(base).is_some_and(|root| {
        names_in(start).contains("use")
            && (item.opens_scope || item.names.iter().any(|name| text(name) == text(root)))
    })
}

/// The path of the base. `extends = base`, with no import of `base`, is reported and read as
/// `super::base`. A longer path is left alone, since it may start at a crate.
pub fn base_path(written: &Path, items: &[Item], errors: &mut Errors) -> Path {
    let is_import = |item: &Item| matches!(item, Item::Other(own) if leads_to(written, own));
    let is_lone = written.leading_colon.is_none()
        && written.segments.iter().filter(|segment| segment.ident != "self").count() == 1;
    match root(written).filter(|_| is_lone && !items.iter().any(is_import)) {
        Some(name) => {
            let message = format!(
                "the path of a base starts inside this module; write `extends = super::{name}`"
            );
            errors.at(written, message);
            parse_quote!(super::#name)
        }
        None => written.clone(),
    }
}
