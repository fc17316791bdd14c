//! Which types in a derived wrapper are looked at where the wrapper is used.
//!
//! In `struct Group<T>(Vec<T>)`, only the user of `Group<Stmt>` can see that the field has the hook on
//! `Vec<Stmt>`. So in a grammar with hooks, the type of each field is *open*. But a field that leads back
//! to the wrapper cannot be, since its via would hold itself. There, only the parameters are open, and the
//! wrapper finds the rest by itself.

use std::collections::HashSet;

use proc_macro2::Ident;
use quote::ToTokens;
use syn::Type;

use crate::model::{DerivedField, Need, OpenType, Usage};
use crate::syntax::inner_types;
use crate::tokens::{names_in, projected_in, text};

const LISTS: &str = "Box LinkedList Option PhantomData Result Subtree Vec VecDeque";
/// What a walk asks of these depends on whether they hold a node.
const POINTERS: &str = "Arc Cow Rc";
/// The first argument of these may hold nothing to walk.
const SEALED: &str = "BTreeMap BTreeSet BinaryHeap Cell HashMap HashSet IndexMap IndexSet OnceCell \
    Mutex OnceLock Range RangeInclusive RefCell RwLock Saturating Wrapping";

pub struct Wrapper<'a> {
    pub ident: &'a Ident,
    /// The type parameters that are not the grammar's. A type without any is no wrapper.
    pub walked: &'a [&'a Ident],
    /// The names of the grammar's parameters.
    pub shared: &'a HashSet<String>,
    pub has_hooks: bool,
}

impl Wrapper<'_> {
    pub fn holds_argument(&self, ty: &Type) -> bool {
        !self.walked.is_empty() && {
            let used = names_in(ty.to_token_stream());
            used.contains("Self") || self.walked.iter().any(|own| used.contains(&text(own)))
        }
    }

    pub fn add_open_types(&self, ty: &Type, field: &DerivedField, open: &mut Vec<OpenType>) {
        if self.walked.is_empty() || field.usage != Usage::Walked {
            return;
        }
        let mut add = |ty: &dyn ToTokens, need: Need| {
            let (ty, scope) = (ty.to_token_stream(), field.scope);
            let is_same = |known: &&mut OpenType| {
                known.scope == scope && known.ty.to_string() == ty.to_string()
            };
            match open.iter_mut().find(is_same) {
                Some(known) if need != Need::Hooks && known.need != Need::InertVia => {
                    known.need = need
                }
                Some(_) => {}
                None => open.push(OpenType { ty, scope, need }),
            }
        };
        let parts = parts(ty);
        if self.is_open(ty, &parts) {
            return add(ty, Need::Via);
        }
        if !field.holds_argument {
            return;
        }
        let sealed = parts.iter().filter(|part| is_among(part, SEALED));
        let sealed: HashSet<String> = sealed
            .filter_map(|part| {
                inner_types(&mut part.clone()).first().map(|first| first.to_token_stream())
            })
            .flat_map(names_in)
            .collect();
        for parameter in self.walked {
            add(
                parameter,
                if sealed.contains(&text(parameter)) { Need::InertVia } else { Need::Via },
            );
        }
        let can_have_hooks = |part: &&Type| {
            self.has_hooks && self.holds_argument(part) && !matches!(part, Type::Slice(_))
        };
        parts.iter().filter(can_have_hooks).for_each(|part| add(part, Need::Hooks));
    }

    fn is_open(&self, ty: &Type, parts: &[Type]) -> bool {
        let is_itself =
            |part: &Type| last_name(part).is_some_and(|name| name == "Self" || *self.ident == name);
        // Only the wrapper knows that its associated types are values.
        let has_projection =
            parts.iter().any(|part| matches!(part, Type::Path(own) if own.qself.is_some()))
                || projected_in(ty.to_token_stream()).iter().any(|name| self.shared.contains(name));
        if has_projection || parts.iter().any(is_itself) {
            return false;
        }
        // Without hooks, a field is left closed where it can be. Another wrapper may then hold this
        // one in turn, and the wrapper's private types stay unknown outside it.
        let asks_more = |part: &Type| {
            matches!(part, Type::Reference(_)) || is_among(part, POINTERS) || is_among(part, SEALED)
        };
        self.has_hooks
            || self.holds_argument(ty)
                && parts.iter().any(asks_more)
                && !parts.iter().any(is_foreign_generic)
    }
}

/// The type, and all the types inside it.
fn parts(ty: &Type) -> Vec<Type> {
    let (mut parts, mut pending) = (Vec::new(), vec![ty.clone()]);
    while let Some(mut part) = pending.pop() {
        pending.extend(inner_types(&mut part).into_iter().map(|inner| inner.clone()));
        parts.push(part);
    }
    parts
}

pub fn last_name(ty: &Type) -> Option<String> {
    let Type::Path(path) = ty else { return None };
    Some(text(&path.path.segments.last()?.ident))
}

fn is_among(ty: &Type, names: &str) -> bool {
    last_name(ty).is_some_and(|name| names.split_whitespace().any(|known| known == name))
}

pub fn is_std_generic(name: &str) -> bool {
    [LISTS, POINTERS, SEALED]
        .iter()
        .flat_map(|names| names.split_whitespace())
        .any(|known| known == name)
}

fn is_foreign_generic(ty: &Type) -> bool {
    last_name(ty).is_some_and(|name| !is_std_generic(&name))
        && !inner_types(&mut ty.clone()).is_empty()
}

/// Whether the type has a generic part, other than a list, that could be a value.
pub fn may_be_generic_value(ty: &Type) -> bool {
    parts(ty).iter().any(|part| is_foreign_generic(part) || is_among(part, SEALED))
}
