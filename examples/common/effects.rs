//! What an interpreted program prints, and the limit that ends it if it never would.

use super::{Diagnostic, Span};

pub const MAX_STEPS: usize = 10_000_000;

/// All that can be seen of a run. A pass keeps a program's meaning if it keeps this.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub output: String,
    pub result: Result<(), Diagnostic>,
}

#[derive(Default)]
pub struct Effects {
    output: String,
    steps: usize,
    /// Where the program last was, leaving out nodes that have no place in the text.
    place: Span,
}

impl Effects {
    pub fn spend(&mut self, steps: usize, span: Span) -> Result<(), Diagnostic> {
        self.steps += steps;
        if span != Span::default() {
            self.place = span;
        }
        if self.steps > MAX_STEPS {
            return Err(Diagnostic::new(
                self.place,
                format!("still running after {MAX_STEPS} steps"),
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
