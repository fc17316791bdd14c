//! What can go wrong in an example.

use std::{fmt, io};

use super::Span;

/// A fault at some place in a program. [`Source::report`](super::Source::report) words it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
}

impl Diagnostic {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Diagnostic { span, message: message.into() }
    }
}

#[derive(Debug)]
pub enum Error {
    /// A fault in what the user gave, ready to print.
    Input(String),
    Output(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Error::Output(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input(message) => formatter.write_str(message),
            Error::Output(error) => write!(formatter, "error: cannot write the output: {error}"),
        }
    }
}
