//! What an interpreted program prints, and the limit that ends it if it never would.

use super::{Diagnostic, Span};

pub const MAX_STEPS: usize = 10_000_000;

const CUT_SHORT: &str = "still running after";

/// All that can be seen of a run. A pass keeps a program's meaning if it keeps this.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub output: String,
    pub result: Result<(), Diagnostic>,
}

impl Outcome {
    /// Whether the program was stopped at its limit of steps.
    pub fn is_cut_short(&self) -> bool {
        self.result.as_ref().is_err_and(|fault| fault.message.starts_with(CUT_SHORT))
    }
}

pub struct Effects {
    output: String,
    steps: usize,
    max_steps: usize,
    /// Where the program last was, leaving out nodes that have no place in the text.
    place: Span,
}

impl Default for Effects {
    fn default() -> Self {
        Effects::within(MAX_STEPS)
    }
}

impl Effects {
    pub fn within(max_steps: usize) -> Self {
        Effects { output: String::new(), steps: 0, max_steps, place: Span::default() }
    }

    pub fn spend(&mut self, steps: usize, span: Span) -> Result<(), Diagnostic> {
        self.steps += steps;
        if span != Span::default() {
            self.place = span;
        }
        if self.steps > self.max_steps {
            return Err(Diagnostic::new(
                self.place,
                format!("{CUT_SHORT} {} steps", self.max_steps),
            ));
        }
        Ok(())
    }

    /// Each byte is a step, so the output has a limit too.
    pub fn print(&mut self, text: &str, span: Span) -> Result<(), Diagnostic> {
        self.spend(text.len(), span)?;
        self.output.push_str(text);
        Ok(())
    }

    pub fn finish(self, result: Result<(), Diagnostic>) -> Outcome {
        Outcome { output: self.output, result }
    }
}
