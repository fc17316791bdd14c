//! Queries, rewriting, folds and views.
//!
//! The ignored tests need Graphviz and Chromium; `.ci/checks/views` runs them.

mod browser;
mod cursor;
mod cursor_cost;
mod depth;
mod differences;
mod dump;
mod fold;
mod graphviz;
mod language;
mod mutating;
mod rewriting;
mod searching;
mod small_thread;
