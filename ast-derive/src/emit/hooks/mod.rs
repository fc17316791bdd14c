//! The traits that users implement, and the code that runs their hooks in order.

pub mod fold;
pub mod observe;
pub mod seekers;
pub mod transform;
pub mod visit;
