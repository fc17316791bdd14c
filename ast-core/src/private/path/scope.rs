//! Changes a trail for the length of one call.

use super::Identified;
use super::trail::{Activity, Identity, Trail};

/// Lends out the pass `P`, and puts its trail back as it was when dropped. A panic or an early
/// return therefore leaves no stale step.
///
/// `F` finds the pass's trail. It is a function's own type and no pointer, so that for a pass without
/// a path the drop is empty.
pub struct Scope<'pass, P: ?Sized, F: FindsTrail<P>> {
    pass: &'pass mut P,
    trail: F,
    before: Option<(usize, Activity)>,
}

pub trait FindsTrail<P: ?Sized>: Fn(&mut P) -> Option<&mut Trail> {}

impl<P: ?Sized, F: Fn(&mut P) -> Option<&mut Trail>> FindsTrail<P> for F {}

impl<'pass, P: ?Sized, F: FindsTrail<P>> Scope<'pass, P, F> {
    #[inline(always)]
    fn open(pass: &'pass mut P, trail: F, change: impl FnOnce(&mut Trail)) -> Self {
        let before = trail(pass).map(|trail| {
            let before = (trail.crumbs().len(), trail.activity);
            change(trail);
            before
        });
        Scope { pass, trail, before }
    }

    #[inline(always)]
    pub fn pass(&mut self) -> &mut P {
        self.pass
    }
}

impl<P: ?Sized, F: FindsTrail<P>> Drop for Scope<'_, P, F> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some((trail, (length, activity))) = (self.trail)(self.pass).zip(self.before) {
            trail.restore(length, activity);
        }
    }
}

/// Around a whole walk, which a hook of another walk may have started.
#[inline(always)]
pub fn at_root<P: ?Sized, F: FindsTrail<P>>(pass: &mut P, trail: F) -> Scope<'_, P, F> {
    Scope::open(pass, trail, |trail| trail.descend(None))
}

/// Around all the hooks of `node` in a visit.
#[inline(always)]
pub fn at_node<'pass, P: ?Sized, F: FindsTrail<P>, N: Identified>(
    pass: &'pass mut P,
    trail: F,
    node: &N,
) -> Scope<'pass, P, F> {
    Scope::open(pass, trail, |trail| trail.descend(Some(node.identity())))
}

/// Around the `children` hook of `node` in a visit.
#[inline(always)]
pub fn in_children<'pass, P: ?Sized, F: FindsTrail<P>, N: Identified>(
    pass: &'pass mut P,
    trail: F,
    node: &N,
) -> Scope<'pass, P, F> {
    Scope::open(pass, trail, |trail| trail.activity = Activity::Children(node.identity()))
}

/// Calls `hook`, which is the `children` hook of `node` in a transform.
#[inline(always)]
pub fn call_children<P: ?Sized, N: Identified, R>(
    pass: &mut P,
    trail: impl FindsTrail<P>,
    node: N,
    hook: fn(&mut P, N) -> R,
) -> R {
    let mut scope = Scope::open(pass, trail, |trail| {
        let identity = Identity::owned(node.identity().kind());
        trail.descend(Some(identity));
        trail.activity = Activity::Children(identity);
    });
    hook(scope.pass(), node)
}

/// Around the field `name` of the production `owner`. A derived type that is not listed is no
/// production, and adds no step.
#[inline(always)]
pub fn in_field<'pass, P: ?Sized, F: FindsTrail<P>>(
    pass: &'pass mut P,
    trail: F,
    owner: Option<Identity>,
    name: &'static str,
) -> Scope<'pass, P, F> {
    Scope::open(pass, trail, |trail| {
        if let Some(owner) = owner {
            trail.descend(Some(owner));
            trail.push(owner.kind(), Some(name));
        }
    })
}
