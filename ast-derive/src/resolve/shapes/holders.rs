//! The types that a walk looks through, and those that it must not.

use proc_macro2::{Ident, Span};

use super::{OR_SKIP, Reading, Shaper, Sought};
use crate::model::Holder;
use crate::resolve::written::{Named, Syntax, Written, is_standard};

pub const MAPS: &[&str] = &["BTreeMap", "HashMap", "IndexMap"];
const SETS: &[&str] = &["BTreeSet", "BinaryHeap", "HashSet", "IndexSet"];
const CELLS: &[&str] = &["Mutex", "OnceCell", "OnceLock", "RefCell", "RwLock", "UnsafeCell"];

const OR_UNHOOKED: &str = "or mark the field `#[ast(unhooked)]` to run no hook on that type here";

impl Shaper<'_> {
    /// Splits a type such as `Vec<Expr>` into its holder and its item. The type is known to hold a
    /// node or a hooked type, so it is an error if no walk can enter it.
    pub(super) fn holder<'w>(
        &self,
        written: &'w Written,
        reading: Reading<'_>,
    ) -> syn::Result<(Holder, &'w Written)> {
        match &written.syntax {
            Syntax::Path(named) => self.named_holder(named, written, reading),
            Syntax::Array(item, length) => {
                let length = Some(length.clone());
                Ok((Holder::Container { is_standard: true, length, key: None }, item))
            }
            Syntax::Reference(_) if self.options.apis.mutates() => Err(self.refusal(
                written,
                "behind `&` cannot be changed; own it, keep to `#[grammar(api(visit, patterns, reflect))]`",
            )),
            Syntax::Reference(target) => Ok(behind(Holder::Reference, target)),
            Syntax::Mutable(target) => Ok(behind(Holder::Mutable, target)),
            _ => Err(self.refusal(
                written,
                "in this type cannot be walked; use a container, list the type in `values(..)`",
            )),
        }
    }

    fn named_holder<'w>(
        &self,
        named: &'w Named,
        written: &Written,
        reading: Reading<'_>,
    ) -> syn::Result<(Holder, &'w Written)> {
        let (holding, others): (Vec<&Written>, Vec<&Written>) =
            named.types.iter().partition(|ty| self.is_sought(ty, reading.sought));
        others.into_iter().try_for_each(|other| self.check_value(other, reading))?;
        self.refuse_fixed_place(named, reading.sought)?;
        let [item] = holding[..] else {
            let other_way = if reading.sought == Sought::Nodes { OR_SKIP } else { OR_UNHOOKED };
            let message = format!(
                "a container has one type of item, and this has several; use a choice, declare the type in the grammar's module, list it in `values(..)`, {other_way}"
            );
            return Err(syn::Error::new_spanned(&written.tokens, message));
        };
        let name = self.reader.foreign_name(named);
        // The `Container` of an `Rc<[T]>` needs `T: Clone`, which a walk that only reads does not.
        if matches!(name, "Rc" | "Arc") && !self.options.apis.mutates() {
            return Ok(behind(shared(name), item));
        }
        Ok(holder_called(name, named, item))
    }

    /// Refuses a node or a hooked type as the key of a map, in a set, or in a cell. None of those
    /// can lend it to a walk.
    fn refuse_fixed_place(&self, named: &Named, sought: Sought) -> syn::Result<()> {
        let first = named.types.first().filter(|first| self.is_sought(first, sought));
        let (Some(first), Some(name)) = (first, named.origin.last()) else { return Ok(()) };
        let problem = match name.as_str() {
            _ if self.reader.foreign_name(named).is_empty() => return Ok(()),
            name if MAPS.contains(&name) => {
                "cannot be the key of a map, since a walk may change it; use a `Vec` of pairs"
            }
            name if SETS.contains(&name) => {
                "cannot be a member of a set, since a walk may change it; use a `Vec`"
            }
            // A `Cell` from elsewhere may be a container, such as the cell of a table.
            name if CELLS.contains(&name) || name == "Cell" && is_standard(&named.origin) => {
                "in a cell cannot be walked, since a walk cannot borrow it for as long as the tree; take it out of the cell and change it with `VisitMut`"
            }
            _ => return Ok(()),
        };
        Err(self.refusal(first, problem))
    }

    /// The error "a node {problem}, or mark the field ..". For a hooked type, the subject and the
    /// mark differ.
    fn refusal(&self, written: &Written, problem: &str) -> syn::Error {
        let message = if self.holds_node(written) {
            format!("a node {problem}, {OR_SKIP}")
        } else {
            format!("a type with hooks {problem}, {OR_UNHOOKED}")
        };
        syn::Error::new_spanned(&written.tokens, message)
    }
}

/// Recognises a holder by its `name`, and returns it with its item. The item is `argument`, except
/// that the item of a `Box<[T]>` or a `SmallVec<[T; 4]>` is `T`.
pub fn holder_called<'w>(
    name: &str,
    named: &Named,
    argument: &'w Written,
) -> (Holder, &'w Written) {
    // With a further argument, such as an arena's lifetime, a `Vec` is not std's.
    let is_alone = named.arguments.len() == 1;
    match (name, &argument.syntax) {
        ("Box" | "Rc" | "Arc", Syntax::Slice(item)) => (Holder::container(is_alone), item),
        ("SmallVec", Syntax::Array(item, _)) => (Holder::container(false), item),
        ("Cow", _) => behind(Holder::Cow, argument),
        ("Box", _) if is_alone => (Holder::Box, argument),
        ("Subtree", _) => (Holder::Subtree, argument),
        ("Rc" | "Arc", _) => (shared(name), argument),
        ("Option", _) => (Holder::Option, argument),
        ("Vec", _) if is_alone => (Holder::Vec, argument),
        _ if MAPS.contains(&name) => {
            let key = named.types.first().map(|key| key.tokens.clone());
            (Holder::Container { is_standard: name != "IndexMap", length: None, key }, argument)
        }
        _ => (Holder::container(matches!(name, "LinkedList" | "VecDeque")), argument),
    }
}

fn shared(name: &str) -> Holder {
    Holder::Shared(Ident::new(name, Span::call_site()))
}

/// The holder and the item of a `pointer` to `target`. `&[T]` counts as one holder, whose item is
/// `T`.
fn behind(pointer: Holder, target: &Written) -> (Holder, &Written) {
    match &target.syntax {
        Syntax::Slice(item) => (Holder::Slice(Box::new(pointer)), item),
        _ => (pointer, target),
    }
}
