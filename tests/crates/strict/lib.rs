//! A public grammar under every lint, and one without any prelude.

extern crate alloc;

use ast_core as runtime;

#[path = "../fixture.rs"]
pub mod fixture;
#[path = "../in_place.rs"]
pub mod in_place;

/// Generated code relies on no name being in scope.
#[no_implicit_prelude]
pub mod bare {
    /// A grammar.
    #[::ast_core::grammar(api(visit, visit_mut, transform, try_transform, patterns, reflect, fold, reduce, arbitrary), meta(line: u8))]
    #[no_implicit_prelude]
    pub mod lang {
        /// A term.
        pub enum Term {
            /// Several.
            Many(::std::vec::Vec<::std::option::Option<Term>>, [Term; 1]),
            /// A name.
            Name(::std::string::String),
            /// Nothing, which ends a random tree of the extended grammar.
            Empty,
        }
    }

    /// An extended grammar.
    #[::ast_core::grammar(extends = super::lang, remove(Name))]
    #[no_implicit_prelude]
    pub mod derived {}

    /// A lowering.
    #[::ast_core::lowering(from = lang, to = derived, inherit(line))]
    pub trait Lower {}
}
