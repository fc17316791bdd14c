//! The vias. Each says what one level of a field's type is, and holds the vias of the next level.

use core::marker::PhantomData;

use crate::__private::ByHash;

/// A `T`, with the hooks `H` that run on it and the via `V` of what is inside.
///
/// `H` is `()`, an [`Entry`], or [`Both`].
pub struct At<T: ?Sized, H, V>(pub(super) PhantomData<fn(&T, H, V)>);

/// The hooks of one entry of `hooks(..)` or `roles(..)`, whose code is on the module's type `Key`.
pub struct Entry<Key>(Key);

/// The hooks `Outer` around the hooks `Inner`, such as a role's around a type's.
pub struct Both<Outer, Inner>(Outer, Inner);

/// A type with `#[derive(Node)]` in the grammar `G`.
pub struct Derived<G>(G);

/// A derived wrapper such as `Spanned<Expr>`. `Parts` has the vias that depend on its arguments.
pub struct Wrapped<G, Parts>(G, Parts);

/// A container or a pointer. `Kind` picks its impl of [`Holder`](super::holder::Holder), and `Keys`
/// is the via of a map's keys, or `()`.
pub struct Items<Kind, Keys, Item>(Kind, Keys, Item);

/// A `&`.
pub struct Behind<Target>(Target);

/// A `Result`.
pub struct Either<Success, Failure>(Success, Failure);

/// A set, a cell or a range. It is a value, so `Inner` must hold nothing to walk. `By` says how it is
/// hashed.
pub struct Sealed<Inner, By>(Inner, By);

/// A value. Entry `N` of `Owner` [shows](super::Shows) it, and `By` says how it is hashed.
pub struct Value<Owner, const N: usize, By = ByHash>(Owner, By);

/// A `bool` as a type, so that it can choose an impl.
pub trait Flag {
    const IS_SET: bool;
    type Or<Other: Flag>: Flag;
}

pub struct Yes;
pub struct No;

impl Flag for Yes {
    const IS_SET: bool = true;
    type Or<Other: Flag> = Yes;
}

impl Flag for No {
    const IS_SET: bool = false;
    type Or<Other: Flag> = Other;
}

/// What is known of a via, or of the hooks in an [`At`], without any pass.
pub trait Via {
    /// Whether it holds a derived type, a node or a hook.
    type Walked: Flag;
    /// Whether it holds the type of its field's role.
    type MeetsRole: Flag;
    /// Whether it holds a reference.
    type Borrows: Flag;
    /// Whether it holds anything but the plain values of std, and so may lack `Debug`.
    type Foreign: Flag;
}

/// Implements [`Via`] from the four flags, in the order of their declaration.
macro_rules! facts {
    ($([$($generics:tt)*] $via:ty: $walked:ty, $role:ty, $borrows:ty, $foreign:ty;)*) => {$(
        impl<$($generics)*> $crate::__private::in_place::via::Via for $via {
            type Walked = $walked;
            type MeetsRole = $role;
            type Borrows = $borrows;
            type Foreign = $foreign;
        }
    )*};
}
pub(crate) use facts;

/// Implements [`Via`] for a type that has each flag of `$first` and of `$second`.
macro_rules! union {
    ($([$($generics:tt)*] $via:ty: $first:ty, $second:ty;)*) => {$(
        facts! {
            [$($generics)*] $via:
                <<$first as Via>::Walked as Flag>::Or<<$second as Via>::Walked>,
                <<$first as Via>::MeetsRole as Flag>::Or<<$second as Via>::MeetsRole>,
                <<$first as Via>::Borrows as Flag>::Or<<$second as Via>::Borrows>,
                <<$first as Via>::Foreign as Flag>::Or<<$second as Via>::Foreign>;
        }
    )*};
}

facts! {
    [] (): No, No, No, No;
    [Key] Entry<Key>: Yes, No, No, No;
    // Only a role stands outside other hooks in a field.
    [Outer: Via, Inner: Via] Both<Outer, Inner>:
        <Outer::Walked as Flag>::Or<Inner::Walked>, Outer::Walked, No, No;
    [G] Derived<G>: Yes, No, No, Yes;
    [G, Parts: Via] Wrapped<G, Parts>: Yes, Parts::MeetsRole, Parts::Borrows, Yes;
    [Target: Via] Behind<Target>: Target::Walked, Target::MeetsRole, Yes, Target::Foreign;
    [Inner: Via, By] Sealed<Inner, By>: No, No, Inner::Borrows, Yes;
}

union! {
    [T: ?Sized, H: Via, V: Via] At<T, H, V>: V, H;
    [Kind: Via, Keys, Item: Via] Items<Kind, Keys, Item>: Kind, Item;
    [Success: Via, Failure: Via] Either<Success, Failure>: Success, Failure;
}

/// The via of a tuple is the tuple of its elements' vias.
macro_rules! tuple {
    ($_index:tt $_ty:ident $_item:ident $_hooks:ident $first:ident
        $($_i:tt $_t:ident $_it:ident $_h:ident $rest:ident)*) => {
        union!([$first: Via, $($rest: Via),*] ($first, $($rest,)*): $first, ($($rest,)*););
    };
}
for_each_composite!(tuple);
