//! A printed tree, with the place of each token and node in its text. `reprint` compares two.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::Brackets;

/// An index into [`Transcript::nodes`].
pub type NodeId = usize;

/// One piece of a node's text: a token, or a child.
#[derive(Clone)]
pub struct Atom {
    /// Where it is in the printed text. For a child, that includes its brackets.
    pub printed: Range<usize>,
    /// Where the white space before it starts.
    space_start: usize,
    /// The width of the indentation of the line that it starts on.
    pub indent: usize,
    pub child: Option<NodeId>,
    /// The outermost operand without a span that starts with this atom.
    operand: Option<SpanlessOperand>,
}

impl Atom {
    /// Where the spanless operand that starts with this atom ends, or else where the atom does.
    pub fn operand_end(&self) -> usize {
        self.operand.map_or(self.printed.end, |operand| operand.end)
    }
}

#[derive(Clone, Copy)]
struct SpanlessOperand {
    /// Where it ends in the printed text.
    end: usize,
    is_bracketed: bool,
}

/// A node that has a span. The tokens and children of one without count as its parent's.
pub struct Node {
    pub span: Range<usize>,
    pub type_name: &'static str,
    /// Its part of [`Transcript::atoms`], without the brackets that the printer added.
    atoms: Range<usize>,
    pub brackets: Brackets,
    pub is_bracketed: bool,
}

impl Node {
    pub fn is_operand(&self) -> bool {
        matches!(self.brackets, Brackets::Operand(..))
    }

    /// The brackets without the white space round them.
    pub fn bracket_tokens(&self) -> Option<(&'static str, &'static str)> {
        self.brackets.texts().map(|(open, close)| (open.trim_ascii(), close.trim_ascii()))
    }
}

pub struct Transcript {
    pub text: String,
    /// Children come before their parents. The last stands for the whole file, and is not the
    /// tree's own.
    pub nodes: Vec<Node>,
    atoms: Vec<Atom>,
}

impl Transcript {
    pub fn file(&self) -> NodeId {
        self.nodes.len() - 1
    }

    pub fn atoms(&self, node: NodeId) -> &[Atom] {
        &self.atoms[self.nodes[node].atoms.clone()]
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.atoms(node).iter().filter_map(|atom| atom.child)
    }

    /// The text of a token, or `None` for a child.
    pub fn token(&self, atom: &Atom) -> Option<&str> {
        atom.child.is_none().then(|| &self.text[atom.printed.clone()])
    }

    pub fn space_before(&self, atom: &Atom) -> &str {
        &self.text[atom.space_start..atom.printed.start]
    }

    pub fn starts_line(&self, atom: &Atom) -> bool {
        atom.space_start == 0 || self.space_before(atom).contains('\n')
    }

    /// The text of a node, without its brackets.
    pub fn text_of(&self, node: NodeId) -> &str {
        let atoms = self.atoms(node);
        let ends = atoms.first().zip(atoms.last());
        ends.map_or("", |(first, last)| &self.text[first.printed.start..last.printed.end])
    }

    /// If `atoms` are exactly one operand, whether the printer bracketed it.
    pub fn as_operand(&self, atoms: &[&Atom]) -> Option<bool> {
        if let [Atom { child: Some(child), .. }] = atoms {
            let node = &self.nodes[*child];
            return node.is_operand().then_some(node.is_bracketed);
        }
        let (operand, last) = (atoms.first()?.operand?, atoms.last()?);
        (operand.end == last.printed.end).then_some(operand.is_bracketed)
    }

    /// For each atom of a node, whether it is one of several in an operand that has no span.
    pub fn spanless_operand_mask(&self, node: NodeId) -> Vec<bool> {
        let mut end = 0;
        let is_inside = |atom: &Atom| {
            if atom.operand_end() > atom.printed.end {
                end = end.max(atom.operand_end());
            }
            atom.printed.start < end
        };
        self.atoms(node).iter().map(is_inside).collect()
    }

    /// The tree's own root, if that has a span.
    pub fn root(&self) -> Option<NodeId> {
        if let [only] = self.atoms(self.file()) { only.child } else { None }
    }

    /// Makes the file hold the tokens and children of the tree's root, so that the comments above
    /// and below those are in one node with them.
    pub fn dissolve_root(&mut self) {
        if self.root().is_some_and(|root| !self.nodes[root].is_bracketed) {
            // The root is the last node before the file.
            self.nodes.pop();
        }
    }
}

#[derive(Default)]
pub struct Recorder {
    /// The tokens and children of the nodes that have not ended yet.
    open: Vec<Atom>,
    /// The part of `open` that brackets were last put round, and which those were.
    bracketed: Option<(Range<usize>, Brackets)>,
    last_token_end: usize,
    nodes: Vec<Node>,
    atoms: Vec<Atom>,
}

impl Recorder {
    pub fn open_atoms(&self) -> usize {
        self.open.len()
    }

    pub fn token(&mut self, printed: Range<usize>, indent: usize) {
        let space_start = core::mem::replace(&mut self.last_token_end, printed.end);
        self.open.push(Atom { printed, space_start, indent, child: None, operand: None });
    }

    /// Notes that the atoms from `start` on begin and end with a bracket.
    pub fn bracketed(&mut self, start: usize, brackets: Brackets) {
        self.bracketed = Some((start..self.open.len(), brackets));
    }

    /// Makes a node of the atoms from `start` on.
    pub fn end_node(
        &mut self,
        start: usize,
        span: Option<Range<usize>>,
        type_name: &'static str,
        brackets: Brackets,
    ) {
        let Some(first) = self.open.get(start).cloned() else { return };
        let printed = first.printed.start..self.last_token_end;
        let is_bracketed = self.bracketed == Some((start..self.open.len(), brackets))
            && self.open.len() > start + 2;
        let Some(span) = span.filter(|span| span.start != span.end) else {
            if matches!(brackets, Brackets::Operand(..)) {
                self.open[start].operand = Some(SpanlessOperand { end: printed.end, is_bracketed });
            }
            return;
        };
        // A node that prints only a child of its own type and span could not be told from it.
        if let [Atom { child: Some(only), .. }] = self.open[start..]
            && (&self.nodes[only].span, self.nodes[only].type_name) == (&span, type_name)
        {
            return;
        }
        let is_bracketed = is_bracketed && self.has_single_brackets(start, brackets);
        let margin = usize::from(is_bracketed);
        let atoms = self.atoms.len() + margin..self.atoms.len() + self.open.len() - start - margin;
        self.atoms.extend(self.open.drain(start..));
        self.open.push(Atom { printed, child: Some(self.nodes.len()), operand: None, ..first });
        self.nodes.push(Node { span, type_name, atoms, brackets, is_bracketed });
        self.bracketed = None;
    }

    /// Whether each bracket was recorded as one token. Longer ones stay among the node's own tokens.
    fn has_single_brackets(&self, start: usize, brackets: Brackets) -> bool {
        let lengths = [start, self.open.len() - 1].map(|index| self.open[index].printed.len());
        brackets.texts().is_some_and(|(open, close)| {
            lengths == [open, close].map(|bracket| bracket.trim_ascii().len())
        })
    }

    pub fn finish(self, text: String) -> Transcript {
        let Recorder { open, mut nodes, mut atoms, .. } = self;
        nodes.push(Node {
            span: 0..0,
            type_name: "file",
            atoms: atoms.len()..atoms.len() + open.len(),
            brackets: Brackets::None,
            is_bracketed: false,
        });
        atoms.extend(open);
        Transcript { text, nodes, atoms }
    }
}
