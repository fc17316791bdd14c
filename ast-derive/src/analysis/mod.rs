//! Tables that follow from the way nodes hold one another.

pub mod contexts;
pub mod graph;
pub mod holding;
pub mod inheritance;
pub mod lowering;
pub mod metadata;
pub mod routes;
