//! `ast-core` reached only through another crate, and a grammar that is private and mostly unused.

extern crate alloc;

use facade::trees as runtime;

#[path = "../fixture.rs"]
mod fixture;

pub use fixture::{is_unit, simplified_size, variables_are_atoms};

/// A grammar whose base is in another crate.
#[runtime::grammar(crate = crate::runtime, extends = facade::exported, remove(Twice))]
pub mod derived {}

#[test]
fn a_base_may_be_in_another_crate() {
    let name = derived::Name::new('x', facade::exported::Case::Lower);
    assert_eq!(name.span().0, 4);
    assert!(derived::Term::from(name).is_name());
}

/// A lowering whose source is in another crate, with a type that only that crate can name.
#[runtime::lowering(crate = crate::runtime, from = facade::exported, to = derived, inherit(span))]
pub trait Desugar<W> {}

impl Desugar<char> for () {
    fn lower_twice(
        &mut self,
        node: facade::exported::Twice<char>,
    ) -> runtime::Splice<derived::Term<char>> {
        self.lower_term(*node.0)
    }
}

#[test]
fn a_source_may_be_in_another_crate() {
    use facade::exported::{Case, Name, Twice};

    let lowered = ().lower_term(Twice::new(Name::new('x', Case::Lower)).into());
    assert_eq!(*lowered, [derived::Name::new('x', Case::Lower).into()]);
}
