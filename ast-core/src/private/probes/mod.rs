//! Questions that generated code asks the compiler, because a macro sees a type's name and no more.
//!
//! A *probe* is two items of one name. In `Value(&field).debug()`, rustc picks the inherent method if
//! the field is `Debug`, and otherwise falls back to a trait's method. So the call compiles either
//! way. Generated code imports the traits from `fallbacks`.

mod standard_types;
pub(super) mod type_checks;
pub(super) mod values;
