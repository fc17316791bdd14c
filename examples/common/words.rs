//! The values of names and numbers.

use super::{Diagnostic, Token};

/// Passes copy names and interpreters hash them, so each must cost little.
const MAX_NAME_BYTES: usize = 255;

impl<'s, K> Token<'s, K> {
    pub fn name(&self) -> Result<&'s str, Diagnostic> {
        if self.text.len() > MAX_NAME_BYTES {
            let message = format!("a name has at most {MAX_NAME_BYTES} characters");
            return Err(Diagnostic::new(self.span, message));
        }
        Ok(self.text)
    }

    pub fn integer(&self) -> Result<i64, Diagnostic> {
        self.text.parse().map_err(|_| Diagnostic::new(self.span, "this does not fit in 64 bits"))
    }
}
