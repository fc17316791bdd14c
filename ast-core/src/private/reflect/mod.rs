//! What a grammar generates for `api(reflect)`.
//!
//! Generated code implements `Handle` for the grammar's `NodeRef` and `Reflect` for each node, and calls
//! `report` to hand a production's fields to a `Sink`. Each search, cursor and view in the public
//! `reflect` and `view` is such a sink, so none of them has to be generated.

pub(super) mod field_reports;
pub(super) mod node_ref;
pub(super) mod printing;
