//! What follows from the way nodes hold one another.

pub mod contexts;
pub mod graph;
pub mod routes;
