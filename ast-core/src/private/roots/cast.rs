//! Safe proof that two types are one, for code that is generic over the first.

use core::any::{Any, TypeId};

/// Functions that turn an `A` into a `B`, which is the same type.
pub struct Cast<A, B> {
    pub(super) shared: fn(&A) -> &B,
    pub(super) mutable: fn(&mut A) -> &mut B,
    pub(super) owned: fn(A) -> B,
}

/// The casts between `A` and `B`, both ways.
#[doc(hidden)]
pub struct Casts<A, B> {
    pub(super) to: Cast<A, B>,
    pub(super) back: Cast<B, A>,
}

impl<T> Casts<T, T> {
    pub(crate) const SAME: Self = {
        let identity = Cast { shared: |item| item, mutable: |item| item, owned: |item| item };
        Casts { to: Cast { ..identity }, back: identity }
    };
}

impl<A: 'static, B: 'static> Casts<A, B> {
    #[inline(always)]
    pub(super) fn by_any() -> Option<Self> {
        (TypeId::of::<A>() == TypeId::of::<B>())
            .then_some(Casts { to: Cast::BY_ANY, back: Cast::BY_ANY })
    }
}

const ARE_ONE: &str = "the two types have one id";

impl<A: 'static, B: 'static> Cast<A, B> {
    const BY_ANY: Self = Cast {
        shared: |item| <dyn Any>::downcast_ref(item).expect(ARE_ONE),
        mutable: |item| <dyn Any>::downcast_mut(item).expect(ARE_ONE),
        owned: |item| {
            <dyn Any>::downcast_mut(&mut Some(item)).and_then(Option::take).expect(ARE_ONE)
        },
    };
}
