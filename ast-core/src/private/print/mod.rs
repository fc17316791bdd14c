//! What the code of `template!` calls.
