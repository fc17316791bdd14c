//! What a template can start and end with. White space does not count.

use super::notation::{Hole, Part};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Start,
    End,
}

/// The holes that stand at one side of `parts`, for some values of its groups.
pub fn holes_at(side: Side, parts: &[Part]) -> Vec<&Hole> {
    let mut inwards: Vec<&Part> = parts.iter().filter(|part| !part.is_blank()).collect();
    if side == Side::End {
        inwards.reverse();
    }
    let mut holes = Vec::new();
    for part in inwards {
        match part {
            Part::Hole(hole) => {
                holes.push(hole);
                if !hole.is_optional {
                    break;
                }
            }
            Part::List(list) => {
                holes.extend(list.groups.iter().flat_map(|group| holes_at(side, &group.parts)));
            }
            Part::Text(_) | Part::Line(_) => break,
        }
    }
    holes
}

pub fn is_lone_hole(parts: &[Part]) -> bool {
    let mut visible = parts.iter().filter(|part| !part.is_blank());
    matches!((visible.next(), visible.next()), (Some(Part::Hole(_)), None))
}

/// The word that `parts` start with, which is empty for a sign. `None` if they are blank.
///
/// What a hole prints is not known, so its word is its own `$name`. An `else` then dangles in
/// `$then$( $else_clause)?` as it does in `$then$( else $otherwise)?`.
pub fn first_word(parts: &[Part]) -> Option<String> {
    parts.iter().filter(|part| !part.is_blank()).find_map(|part| match part {
        Part::Text(text) => {
            let mut words = text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_');
            words.next().map(String::from)
        }
        Part::Hole(hole) => Some(format!("${}", hole.name)),
        Part::List(list) => first_word(&list.groups[0].parts),
        Part::Line(_) => None,
    })
}
