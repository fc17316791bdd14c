//! What a grammar tells `ast_match!` about each node, and the search for what no arm covers.

use core::marker::PhantomData;

use super::sets::{Bool, Entry, Get, Id, Put, Set};
use crate::__private::Held;

/// Implemented by each node of a grammar in a module.
#[diagnostic::on_unimplemented(
    message = "`ast_match!` cannot tell whether these arms cover `{Self}`",
    label = "write every variant as `Enum::Variant`, with one name for the enum, or end with `_ => ..`"
)]
#[doc(hidden)]
pub trait Cases {
    type Id: Id;
    /// A [`Production`]. For a choice, a tree of pairs with a `(Member,)` for each variant.
    type Members: Members;
}

/// The `Members` of a production. `Required` is how many fields a tuple pattern has to list: `()`
/// for none, `((),)` for one, and so on.
pub struct Production<Required = ()>(Required);
/// Stands among the members of a `#[non_exhaustive]` choice.
pub struct NonExhaustive;
/// A member that several variants hold. An arm for one variant is known only by its member's type,
/// and so does not count there.
pub struct Repeated<Member>(Member);
/// Stands for a member that is more private than its choice, and so cannot be named in the impl.
pub struct Unnamed<Id, Members>(Id, Members);
/// What an error says is missing from a `#[non_exhaustive]` choice of another crate.
pub struct FutureVariantsOf<Choice>(PhantomData<Choice>);

impl<I: Id, M: Members> Cases for Unnamed<I, M> {
    type Id = I;
    type Members = M;
}

pub trait Members {
    /// The set `Found`, with each production added that a value of these members of `Owner` can be
    /// and that `Arms` does not cover. `IsLocal` says whether this is the grammar's own crate.
    type Uncovered<Owner: Cases, Arms: Set, IsLocal: Bool, Found: Set>: Set;
}

type Has<N, S> = <Get<N, S> as Set>::IsEntry;
type If<Condition, Then, Else> = <Condition as Bool>::If<Then, Else>;

impl Members for () {
    type Uncovered<Owner: Cases, Arms: Set, IsLocal: Bool, Found: Set> = Found;
}

impl<A: Members, B: Members> Members for (A, B) {
    type Uncovered<Owner: Cases, Arms: Set, IsLocal: Bool, Found: Set> =
        B::Uncovered<Owner, Arms, IsLocal, A::Uncovered<Owner, Arms, IsLocal, Found>>;
}

impl<M: Cases> Members for (M,) {
    type Uncovered<Owner: Cases, Arms: Set, IsLocal: Bool, Found: Set> = If<
        Has<M, Get<Owner, Arms>>,
        Found,
        <M::Members as Members>::Uncovered<M, Arms, IsLocal, Found>,
    >;
}

impl<M: Cases> Members for Repeated<M> {
    type Uncovered<Owner: Cases, Arms: Set, IsLocal: Bool, Found: Set> =
        If<Has<Owner, Arms>, Found, <M::Members as Members>::Uncovered<M, Arms, IsLocal, Found>>;
}

impl<Required> Members for Production<Required> {
    type Uncovered<Owner: Cases, Arms: Set, IsLocal: Bool, Found: Set> =
        If<Has<Owner, Arms>, Found, Put<Owner, Found, Entry<Owner>>>;
}

impl Members for NonExhaustive {
    type Uncovered<Owner: Cases, Arms: Set, IsLocal: Bool, Found: Set> =
        If<IsLocal::Or<Has<Owner, Arms>>, Found, Put<Owner, Found, Entry<FutureVariantsOf<Owner>>>>;
}

/// The `Members` of a struct. A lone name in a pattern may also be an imported variant of a choice,
/// and `Name(_)` then does not match every value of its type.
#[diagnostic::on_unimplemented(
    message = "`ast_match!` cannot tell whether these arms cover every case",
    label = "write every variant as `Enum::Variant`, or end with `_ => ..`"
)]
pub trait OfProduction {}

impl<Required> OfProduction for Production<Required> {}

/// A variant of `Choice` as a function. `H` is what it holds: a choice, or a production's `Subtree`.
#[diagnostic::on_unimplemented(
    message = "`ast_match!` cannot tell whether these arms cover `{Choice}`",
    label = "write every variant as `Enum::Variant`, with one name for the enum, or end with `_ => ..`"
)]
pub trait Variant<Choice, H> {
    type Member: Cases;
}

#[diagnostic::do_not_recommend]
impl<Choice, H: Held<Content: Cases>, F: FnOnce(H) -> Choice> Variant<Choice, H> for F {
    type Member = H::Content;
}
