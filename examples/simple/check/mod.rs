//! Finds every fault in a program, and fills in the metadata that the passes rely on.

mod flow;
mod names;
mod types;

use crate::common::Diagnostic;
use crate::grammar::*;

/// The faults are in the order of the text.
pub fn check(program: &mut Program) -> Result<(), Vec<Diagnostic>> {
    let mut faults = names::resolve(program);
    faults.extend(types::infer(program));
    faults.extend(flow::check(program));
    faults.sort_by_key(|fault| fault.span);
    if faults.is_empty() { Ok(()) } else { Err(faults) }
}
