//! Keeping a token from the start of a node.

use core::mem;

use super::printer::Context;
use super::{Print, Printer, Style};

/// Prints a node, and brackets the operand that would make it start with one of these tokens.
///
/// A JavaScript statement is `NotStarting(&["{", "function"], expression)`, which prints `({}).x`.
///
/// # Panics
///
/// If such a token is in no [operand](super::Brackets::Operand), so that nothing has brackets.
#[derive(Clone, Copy, Debug)]
pub struct NotStarting<T>(pub &'static [&'static str], pub T);

impl<S: Style, T: Print<S>> Print<S> for NotStarting<T> {
    fn print(&self, out: &mut Printer<'_, S>) {
        out.print(self);
    }

    fn print_in(&self, out: &mut Printer<'_, S>, context: Context) {
        let earlier = out.ban.tokens.len();
        let was_opened = mem::take(&mut out.ban.is_opened);
        out.ban.tokens.extend(self.0);
        out.update_speed();
        self.1.print_in(out, context);
        // The first token lifts the ban, so this matters only if the node printed nothing.
        out.ban.tokens.truncate(earlier);
        out.ban.is_opened |= was_opened;
        out.update_speed();
    }
}
