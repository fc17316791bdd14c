//! One grammar with every feature, which each crate here compiles in its own setting.

use alloc::boxed::Box;
use alloc::vec;

use self::lang::{Add, Expr, Kind, Num, Print, Program, Stmt, Transform, pat};
use crate::runtime::{
    Node, Queryable, Transformable, WILDCARD, ast_match, grammar, lowering, prune,
};

/// A language.
#[grammar(
    crate = crate::runtime,
    api(visit, visit_mut, transform, try_transform, patterns, reflect, fold, path, reflect_mut),
    meta(line: u32)
)]
pub mod lang {
    use alloc::boxed::Box;
    use alloc::collections::BTreeMap;
    use alloc::rc::Rc;
    use alloc::string::String;
    use alloc::vec::Vec;

    /// A program.
    pub struct Program {
        /// Its statements.
        body: Vec<Stmt>,
    }

    /// A statement.
    #[ast(pack = block)]
    pub enum Stmt {
        /// Prints.
        Print(Expr),
        /// Several statements.
        Block(Vec<Stmt>),
        /// A branch.
        If {
            /// The condition.
            cond: Box<Expr>,
            /// If it holds.
            then: Stmt,
            /// If not.
            otherwise: Option<Stmt>,
        },
        /// Nothing.
        #[cfg(not(any()))]
        Skip,
    }

    /// An expression.
    #[ast(meta(is_constant: bool = true))]
    pub enum Expr {
        /// A sum.
        Add(Expr, Op, Expr),
        /// A literal.
        Literal(Literal),
        /// A variable.
        Var(String),
        /// An allocation.
        New,
        /// More fields than a function should take.
        Wide(Var, Var, Var, Var, Vec<Option<Field>>, bool, bool, bool, bool),
        /// A record.
        Record(BTreeMap<String, (u8, Rc<Expr>)>, [Option<Field>; 2]),
    }

    /// A literal.
    #[ast(node)]
    pub enum Literal {
        /// A number.
        Num(i64),
        /// Text.
        String(String),
    }

    /// A field.
    pub struct Field(Expr);

    /// An operator.
    pub enum Op {
        /// Adds.
        Plus,
    }

    fn block(body: Vec<Stmt>) -> Stmt {
        Block::new(body).into()
    }
}

/// The language with less in it, and with its atoms apart.
#[grammar(crate = crate::runtime, extends = super::lang, remove(Wide, Skip))]
pub mod derived {
    /// What needs no evaluation.
    pub enum Atom {
        Var,
        Literal,
    }

    pub enum Expr {
        /// An atom.
        Atom(Atom),
    }
}

/// A generic language.
#[grammar(crate = crate::runtime, prefix, api(visit, visit_mut, transform, try_transform, patterns, reflect, fold))]
pub mod generic {
    /// A term.
    pub enum Term<'src, Ann: Clone> {
        /// A name.
        Name(&'src str),
        /// An annotated term.
        Noted(Self, Ann),
        /// Nothing.
        Unit,
    }
}

/// From the smaller language back to the whole.
#[lowering(crate = crate::runtime, from = &derived, to = lang, inherit(line))]
pub trait Widen {
    /// Why it fails.
    type Error;
}

/// From one annotation to another.
#[lowering(crate = crate::runtime, from = generic<'src, A>, to = generic<'src, B>)]
pub trait Renote<'src, A, B> {
    /// Converts an annotation.
    fn note(&mut self, note: A) -> B;
}

/// From the whole language to the smaller.
#[lowering(crate = crate::runtime, from = lang, to = derived, inherit(line, is_constant))]
trait Narrow {}

struct DropZero;

struct Passes;

impl Widen for Passes {
    type Error = ();
}

impl Renote<'_, u8, bool> for Passes {
    fn note(&mut self, note: u8) -> bool {
        note > 0
    }
}

impl Narrow for DropZero {
    fn lower_wide(&mut self, node: lang::Wide) -> derived::Expr {
        self.rebuild_var(node.0).into()
    }

    fn lower_skip(&mut self, _: lang::Skip) -> derived::Stmt {
        derived::Block::new(vec![]).into()
    }
}

#[prune(crate = crate::runtime)]
impl Transform for DropZero {
    fn post_add(&mut self, node: Box<Add>) -> Expr {
        if node.matches(pat::add(pat::num(0), WILDCARD, WILDCARD)) {
            return node.2;
        }
        ast_match!(match node {
            Add(left, _, Num(0)) => left,
            other => other.into(),
        })
    }
}

/// How many numbers are left of `0 + (number + 0)`.
#[must_use]
pub fn simplified_size(number: i64) -> usize {
    let plus = |left: Expr, right: Expr| Expr::from(Add::new(left, lang::Op::Plus, right));
    let sum: Expr = plus(Num::new(0).into(), plus(Num::new(number).into(), Num::new(0).into()));
    let program: Program = Program::new(vec![Stmt::from(Print::new(sum))]).transform(&mut DropZero);
    program.descendants().filter(|node| crate::runtime::Inspect::kind(*node) == Kind::Num).count()
}

/// Whether a generic term is the unit.
#[must_use]
pub fn is_unit(term: &generic::Term<'_, u8>) -> bool {
    Passes.lower_term(term.clone()).is_term_unit()
}

/// Whether a variable is an atom of the derived language.
#[must_use]
pub fn variables_are_atoms() -> bool {
    let narrowed = DropZero.lower_expr(lang::Var::new("x").into());
    narrowed.is_atom() && Passes.lower_expr(&narrowed).is_ok_and(|whole| whole.is_var())
}

#[test]
fn the_pass_runs() {
    assert_eq!(simplified_size(7), 1);
    assert!(variables_are_atoms());
}
