//! Gives a function's local variables fresh names.

use std::collections::HashMap;

use crate::common::FreshNames;
use crate::grammar::simple::*;

/// Locals of one name get one new name, so each still hides what it hid before. That needs no
/// scopes, only the `is_global` that `check` left on each variable.
pub fn rename_locals(
    function: &mut Function,
    names: &mut FreshNames,
    chosen: impl Fn(&str) -> bool,
) {
    let mut renamed = HashMap::new();
    function.for_each_mut(|variable: &mut Var| {
        if !variable.is_global && chosen(&variable.name) {
            let fresh = renamed.entry(variable.name.clone()).or_insert_with_key(|n| names.make(n));
            variable.name.clone_from(fresh);
        }
    });
}
