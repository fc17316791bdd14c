//! Takes a value apart where `==` will not do: for floats, which `content_eq` compares by their
//! bits, and for shared pointers, which are equal to themselves at once.

use super::holders::holder_called;
use super::{Reading, Shaper, Sought};
use crate::model::names::is_builtin;
use crate::model::{Form, Holder, Shape};
use crate::resolve::attributes::derives;
use crate::resolve::written::{Syntax, Written};

/// The runtime compares tuples of up to this many elements.
const LONGEST_TUPLE: usize = 12;

pub fn is_float(written: &Written) -> bool {
    written.named().is_some_and(|named| matches!(&*named.name, "f32" | "f64"))
}

impl Shaper<'_> {
    /// Takes the value apart by one level, as `Vec<f64>` into a list of `f64`. `None` if `==` on
    /// the whole value is right, or if the type cannot be taken apart.
    pub(super) fn parts(&mut self, written: &Written, reading: Reading<'_>) -> Option<Shape> {
        let reading = Reading { sought: Sought::Floats, ..reading };
        if written.is_listed {
            return None;
        }
        let has_parts =
            written.walk().into_iter().any(|part| is_float(part) || self.lacks_hash(part))
                || written.mentions().any(|name| self.with_parts.contains(name));
        if !has_parts && !written.walk().into_iter().any(|part| self.may_differ(part)) {
            return None;
        }
        let ty = written.tokens.clone();
        let list = Holder::container(true);
        let (holder, item) = match &written.syntax {
            Syntax::Tuple(elements) if elements.len() <= LONGEST_TUPLE => {
                let elements = elements.iter().map(|element| self.unwalked(element, reading));
                return Some(Shape { ty, form: Form::Tuple(elements.collect()) });
            }
            Syntax::Array(item, _) | Syntax::Slice(item) => (list, &**item),
            Syntax::Reference(item) => (Holder::Reference, &**item),
            Syntax::Mutable(item) => (Holder::Mutable, &**item),
            Syntax::Path(named) if has_parts && self.is_result(named) => {
                return self.result(named, written, reading).ok();
            }
            Syntax::Path(named) => match (self.reader.foreign_name(named), &named.types[..]) {
                ("", _) => {
                    let is_derived = derives(&self.values.get(&named.name)?.attrs, "PartialEq");
                    return (has_parts && is_derived)
                        .then(|| self.wrapper(named, written, reading).ok())?;
                }
                (
                    name @ ("Option" | "Vec" | "VecDeque" | "Box" | "Subtree" | "Rc" | "Arc"),
                    [item],
                ) if named.arguments.len() == 1 => holder_called(name, named, item),
                (name @ ("BTreeMap" | "HashMap"), [_, item, ..])
                | (name @ "LinkedList", [item])
                    if has_parts =>
                {
                    holder_called(name, named, item)
                }
                ("Cow", [item]) if has_parts => (Holder::Cow, item),
                _ => return None,
            },
            _ => return None,
        };
        Some(Shape { ty, form: Form::Held(holder, Box::new(self.unwalked(item, reading))) })
    }

    /// Whether the type is one of std's that has `==` but no `Hash`, such as `HashMap`.
    /// `content_hash` has to go through its items itself.
    fn lacks_hash(&self, written: &Written) -> bool {
        let name = written.named().map(|named| self.reader.foreign_name(named));
        self.options.apis.content_hash
            && matches!(name, Some("Cell" | "HashMap" | "HashSet" | "RefCell"))
    }

    /// Whether `content_eq` may differ from `==` on this type. A parameter or a type from outside
    /// may turn out to be a float, and an `Rc` is compared by its address first.
    fn may_differ(&self, written: &Written) -> bool {
        match &written.syntax {
            Syntax::Parameter => true,
            Syntax::Path(named) => match self.reader.foreign_name(named) {
                "" => false,
                "Rc" | "Arc" => true,
                name => named.types.is_empty() && !is_builtin(name) && !self.ids.contains_key(name),
            },
            _ => false,
        }
    }
}
