//! `#[derive(Node)]` and `#[grammar(in_place)]`.

mod arena;
mod declarations;
mod depth;
mod language;
mod long;
mod reflecting;
mod sharing;
mod transforming;
mod visiting;

use language::grammar;
