//! Multiplies out the `|`s that bind. `N(A(x) | B(x))` becomes `N(A(x))` and `N(B(x))`, so that in
//! each result `x` comes from one place.

use super::pattern::Pattern;

/// How many patterns one arm may stand for. Each is emitted in full, with the guard.
pub const MAX_ALTERNATIVES: usize = 256;

pub fn count(pattern: &Pattern) -> usize {
    match pattern {
        Pattern::Or(cases) if pattern.binds() => {
            cases.iter().map(count).fold(0, usize::saturating_add)
        }
        Pattern::Parts(_, parts, _) => parts.iter().map(count).fold(1, usize::saturating_mul),
        Pattern::Bind(_, inner) => count(inner),
        _ => 1,
    }
}

/// The patterns that `pattern` stands for, in the order in which `match` tries them: the leftmost
/// `|` changes last.
pub fn expand(pattern: &Pattern) -> Vec<Pattern> {
    match pattern {
        Pattern::Or(cases) if pattern.binds() => cases.iter().flat_map(expand).collect(),
        Pattern::Parts(compound, parts, span) => product(parts)
            .into_iter()
            .map(|row| Pattern::Parts(compound.clone(), row, *span))
            .collect(),
        Pattern::Bind(binding, inner) => expand(inner)
            .into_iter()
            .map(|inner| Pattern::Bind(binding.clone(), Box::new(inner)))
            .collect(),
        _ => vec![pattern.clone()],
    }
}

fn product(parts: &[Pattern]) -> Vec<Vec<Pattern>> {
    let mut rows = vec![Vec::new()];
    for part in parts {
        let choices = expand(part);
        rows = rows
            .into_iter()
            .flat_map(|row| std::iter::repeat_n(row, choices.len()).zip(&choices))
            .map(|(mut row, choice)| {
                row.push(choice.clone());
                row
            })
            .collect();
    }
    rows
}

/// The first result of [`expand`], without the cost of the others.
pub fn first(pattern: &Pattern) -> Pattern {
    match pattern {
        Pattern::Or(cases) => cases.first().map_or(Pattern::Any, first),
        Pattern::Parts(compound, parts, span) => {
            Pattern::Parts(compound.clone(), parts.iter().map(first).collect(), *span)
        }
        Pattern::Bind(binding, inner) => Pattern::Bind(binding.clone(), Box::new(first(inner))),
        _ => pattern.clone(),
    }
}
