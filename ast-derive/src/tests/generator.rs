//! Random grammars, whose nodes are `N0`, `N1` and so on. The workspace compiles some of them too.

use fastrand::Rng;

/// Ways to hold a node, and whether each allows absence and many.
const HOLDERS: &[(&str, bool, bool)] = &[
    ("Box<_>", false, false),
    ("Option<Box<_>>", true, false),
    ("Option<ast_core::Subtree<_>>", true, false),
    ("Vec<_>", false, true),
    ("Vec<Box<_>>", false, true),
    ("Option<Vec<_>>", false, true),
    ("Vec<Option<_>>", true, true),
    ("Vec<Box<Option<_>>>", true, true),
    ("Vec<(u8, _)>", false, false),
    ("std::collections::VecDeque<Option<_>>", true, false),
];

pub struct Slot {
    pub node: usize,
    pub holder: &'static str,
    pub absence: bool,
    pub many: bool,
}

/// A choice if it has members, which come after it, and otherwise a production.
pub struct Node {
    pub members: Vec<usize>,
    pub fields: Vec<Slot>,
    packs: bool,
}

pub struct Description(pub Vec<Node>);

pub fn grammar(seed: u64) -> Description {
    let mut rng = Rng::with_seed(seed);
    let (choices, productions) = (rng.usize(1..6), rng.usize(2..6));
    let count = choices + productions;
    // Each grammar uses few kinds of holder. With many, hardly any node would allow `None` or a
    // list.
    let holders = rng.choose_multiple(HOLDERS, 1 + seed as usize % 3);
    let node = |n| {
        let members = (n + 1..count).filter(|_| n < choices && rng.u8(..3) == 0);
        let mut members: Vec<_> = members.collect();
        members.extend((n < choices && members.is_empty()).then(|| rng.usize(n + 1..count)));
        let field_count = if n < choices { 0 } else { rng.usize(..3) };
        let field = |_| {
            let &(holder, absence, many) = holders[rng.usize(..holders.len())];
            Slot {
                node: rng.usize(..count).min(rng.usize(..count)).min(rng.usize(..count)),
                holder,
                absence,
                many,
            }
        };
        Node {
            fields: (0..field_count).map(field).collect(),
            packs: n < choices && rng.u8(..6) == 0,
            members,
        }
    };
    Description((0..count).map(node).collect())
}

/// The grammar of `seed` after a few edits, and by node whether it is renamed `M0`, `M1` and so on.
pub fn edited(seed: u64) -> (Description, Vec<bool>) {
    let (mut grammar, mut rng) = (grammar(seed), Rng::with_seed(!seed));
    let count = grammar.len();
    let mut is_renamed = vec![false; count];
    for _ in 0..rng.usize(1..6) {
        let (n, other) = (rng.usize(..count), rng.usize(..count));
        let Node { members, fields, packs } = &mut grammar.0[n];
        let (holder, absence, many) = HOLDERS[rng.usize(..HOLDERS.len())];
        match (rng.u8(..5), members.len(), fields.first_mut()) {
            (0, ..) => is_renamed[n] = true,
            (1, 0, Some(slot)) => *slot = Slot { node: slot.node, holder, absence, many },
            (2 | 3, 0, Some(slot)) => slot.node = other,
            (_, 0, Some(_)) => drop(fields.pop()),
            (_, 0, None) => fields.push(Slot { node: other, holder, absence, many }),
            (1, ..) => *packs = !*packs,
            (_, 2.., _) => drop(members.remove(other % members.len())),
            _ if other > n && !members.contains(&other) => members.push(other),
            _ => members.clear(),
        }
    }
    (grammar, is_renamed)
}

impl Description {
    pub fn renamed_items(&self, is_renamed: &[bool]) -> String {
        let renamed = (0..self.len()).filter(|n| is_renamed[*n]);
        renamed.fold(self.items(), |items, n| items.replace(&format!("N{n}"), &format!("M{n}")))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.0.iter().flat_map(|node| &node.fields)
    }

    pub fn packs(&self, node: usize) -> bool {
        self.0[node].packs
    }

    pub fn holds(&self, choice: usize, node: usize) -> bool {
        self.0[choice].members.contains(&node)
    }

    pub fn fits(&self, node: usize, choice: usize) -> bool {
        node == choice || self.0[choice].members.iter().any(|member| self.fits(node, *member))
    }

    pub fn items(&self) -> String {
        let item = |(n, node): (usize, &Node)| {
            let members: String = node.members.iter().map(|m| format!("N{m}(N{m}),")).collect();
            let fields: String = node
                .fields
                .iter()
                .map(|slot| {
                    slot.holder
                        .replacen("_>", &format!("N{}>", slot.node), 1)
                        .replace("_)", &format!("N{})", slot.node))
                        + ","
                })
                .collect();
            match (members.is_empty(), node.packs) {
                (true, _) => format!("pub struct N{n}({fields});\n"),
                (false, false) => format!("pub enum N{n} {{ {members} }}\n"),
                (false, true) => {
                    format!("#[ast(pack = super::pack)] pub enum N{n} {{ {members} }}\n")
                }
            }
        };
        self.0.iter().enumerate().map(item).collect()
    }
}
