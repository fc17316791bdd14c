//! `inherit(span)` and `keep(ty)`, in transforms and in lowerings.
//!
//! Generated code starts a [`HookCall`](call::HookCall) before each hook. When the hook returns,
//! that gives a [`FillSearch`](search::FillSearch), which generated code leads through the result to fill
//! the nodes whose metadata is still initial.
//!
//! A node without the metadata cannot show that it has been searched. So each of a thousand nested
//! hooks that return one wide node would search all of it again. The `ledger` prevents that: hooks
//! earn steps, and searches spend them. A search that starts in debt stays near the top of its
//! result, and leaves the rest to one *sweep* of the outermost hook's result.

pub(super) mod call;
mod ledger;
pub(super) mod search;
pub(super) mod unshared;
