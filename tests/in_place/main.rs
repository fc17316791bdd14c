//! `#[derive(Node)]` and `#[grammar(in_place)]`.

mod declarations;
mod depth;
mod language;
mod long;
mod reflecting;
mod transforming;
mod visiting;

use language::grammar;
