//! Names for the variables that a pass adds.

use std::collections::HashSet;

pub struct FreshNames {
    taken: HashSet<String>,
    last: usize,
}

impl FreshNames {
    pub fn avoiding<'a>(taken: impl Iterator<Item = &'a String>) -> Self {
        FreshNames { taken: taken.cloned().collect(), last: 0 }
    }

    /// `stem` and a number.
    pub fn make(&mut self, stem: &str) -> String {
        loop {
            self.last += 1;
            let name = format!("{stem}{}", self.last);
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}
