//! The tree of a PHP script.

use ast_core::grammar;

#[grammar(
    strict,
    api(default, try_transform, observe, content_hash),
    hooks(block: Vec<Statement>),
    meta(span: Span)
)]
