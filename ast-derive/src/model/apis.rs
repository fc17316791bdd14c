//! What a grammar asks to have generated.

/// One flag for each name in `#[grammar(api(..))]`.
#[derive(Clone, Copy, Default)]
pub struct Apis {
    pub visit: bool,
    pub visit_mut: bool,
    pub transform: bool,
    pub try_transform: bool,
    pub patterns: bool,
    pub reflect: bool,
    pub fold: bool,
    pub observe: bool,
    pub content_hash: bool,
    pub path: bool,
    pub reflect_mut: bool,
}

impl Apis {
    pub fn transforms(self) -> bool {
        self.transform || self.try_transform
    }

    pub fn mutates(self) -> bool {
        self.visit_mut || self.transforms()
    }
}
