//! The text that a printer has written so far, and its indentation.

use std::fmt::{Display, Write};

#[derive(Default)]
pub struct Layout {
    pub text: String,
    pub depth: usize,
}

impl Layout {
    pub fn write(&mut self, part: impl Display) {
        write!(self.text, "{part}").expect("a string takes any text");
    }

    pub fn new_line(&mut self) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("    ", self.depth));
    }
}
