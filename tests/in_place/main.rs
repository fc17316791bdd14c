//! `#[derive(Node)]` and `#[grammar(in_place)]`.

mod declarations;
mod depth;
mod language;
mod reflecting;
mod transforming;
mod visiting;

use language::grammar;
