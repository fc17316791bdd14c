//! The procedural macros of `ast-core`. Depend on that crate instead, which documents them.
