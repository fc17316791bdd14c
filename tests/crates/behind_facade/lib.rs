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
