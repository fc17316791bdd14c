//! Visiting and transforming: the order of hooks, what they may return, and what a walk costs.

mod building;
mod contexts;
mod counting;
mod depth;
mod inheriting;
mod inheriting_properties;
mod language;
mod memory;
mod properties;
mod pruning;
mod recursion;
mod references;
mod stacks;
mod transforming;
mod visiting;
