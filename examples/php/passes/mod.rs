//! One pass in each file.

pub mod comment_branches;
pub mod count_statements;
pub mod expand_includes;
pub mod mark_database_functions;
pub mod rename_calls;
