//! The language in the usual layout, with `Box<Expr>` children and every peer's derives.

use super::tokens::{Op, Parser, Span, Token};

macro_rules! for_every_peer {
    ($($node:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[derive(derive_generic_visitor::Drive, derive_generic_visitor::DriveMut)]
        #[derive(derive_visitor::Drive, derive_visitor::DriveMut)]
        #[derive(traversable::Traversable, traversable::TraversableMut)]
        #[derive(uniplate::Uniplate, ast_core::Node)]
        #[ast(grammar = in_place)]
        $node
    )*};
}

for_every_peer! {
    #[biplate(to = Expr)]
    #[biplate(to = Stmt)]
    pub struct Program {
        pub functions: Vec<Function>,
    }

    #[biplate(to = Expr)]
    #[biplate(to = Stmt)]
    pub struct Function {
        #[drive(skip)] #[traverse(skip)] pub name: String,
        pub params: Vec<Param>,
        pub body: Vec<Stmt>,
        #[drive(skip)] #[traverse(skip)] pub span: Span,
    }

    #[biplate(to = Expr)]
    #[biplate(to = Stmt)]
    pub struct Param {
        #[drive(skip)] #[traverse(skip)] pub name: String,
        #[drive(skip)] #[traverse(skip)] pub span: Span,
    }

    #[biplate(to = Expr)]
    pub enum Stmt {
        Let {
            #[drive(skip)] #[traverse(skip)] name: String,
            value: Expr,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Assign {
            target: Expr,
            value: Expr,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Eval {
            value: Expr,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        If {
            cond: Expr,
            then: Vec<Stmt>,
            otherwise: Vec<Stmt>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        While {
            cond: Expr,
            body: Vec<Stmt>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Return {
            value: Option<Expr>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Break {
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
    }

    #[biplate(to = Stmt)]
    // Without this, uniplate silently skips a field of this type.
    #[biplate(to = Option<Expr>)]
    pub enum Expr {
        Num {
            #[drive(skip)] #[traverse(skip)] value: i64,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Str {
            #[drive(skip)] #[traverse(skip)] text: String,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Bool {
            #[drive(skip)] #[traverse(skip)] value: bool,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Var {
            #[drive(skip)] #[traverse(skip)] name: String,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Negate {
            operand: Box<Expr>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Binary {
            left: Box<Expr>,
            #[drive(skip)] #[traverse(skip)] op: Op,
            right: Box<Expr>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Call {
            callee: Box<Expr>,
            args: Vec<Expr>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Index {
            base: Box<Expr>,
            index: Box<Expr>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Field {
            base: Box<Expr>,
            #[drive(skip)] #[traverse(skip)] name: String,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        List {
            items: Vec<Expr>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Choose {
            cond: Box<Expr>,
            then: Box<Expr>,
            otherwise: Box<Expr>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
        Closure {
            body: Vec<Stmt>,
            #[drive(skip)] #[traverse(skip)] span: Span,
        },
    }
}

#[ast_core::grammar(in_place, values(super::Op, super::Span))]
pub mod in_place {
    #[ast(node)]
    use super::{Expr, Program, Stmt};
}

pub fn parse(tokens: &[Token]) -> Program {
    Program { functions: Parser::new(tokens).list(function) }
}

fn function(parser: &mut Parser<'_>) -> Function {
    let (Token::Function(name), span) = parser.token() else { panic!("expected a function") };
    Function { name: name.into(), params: parser.list(param), body: parser.list(stmt), span }
}

fn param(parser: &mut Parser<'_>) -> Param {
    let (Token::Param(name), span) = parser.token() else { panic!("expected a parameter") };
    Param { name: name.into(), span }
}

fn stmt(p: &mut Parser<'_>) -> Stmt {
    let (token, span) = p.token();
    match token {
        Token::Let(name) => Stmt::Let { name: name.into(), value: expr(p), span },
        Token::Assign => Stmt::Assign { target: expr(p), value: expr(p), span },
        Token::Eval => Stmt::Eval { value: expr(p), span },
        Token::If => Stmt::If { cond: expr(p), then: p.list(stmt), otherwise: p.list(stmt), span },
        Token::While => Stmt::While { cond: expr(p), body: p.list(stmt), span },
        Token::Return => Stmt::Return { value: p.optional(expr), span },
        Token::Break => Stmt::Break { span },
        _ => panic!("expected a statement"),
    }
}

fn boxed(parser: &mut Parser<'_>) -> Box<Expr> {
    Box::new(expr(parser))
}

fn expr(p: &mut Parser<'_>) -> Expr {
    let (token, span) = p.token();
    match token {
        Token::Num(value) => Expr::Num { value, span },
        Token::Str(text) => Expr::Str { text: text.into(), span },
        Token::Bool(value) => Expr::Bool { value, span },
        Token::Var(name) => Expr::Var { name: name.into(), span },
        Token::Negate => Expr::Negate { operand: boxed(p), span },
        Token::Binary(op) => Expr::Binary { left: boxed(p), op, right: boxed(p), span },
        Token::Call => Expr::Call { callee: boxed(p), args: p.list(expr), span },
        Token::Index => Expr::Index { base: boxed(p), index: boxed(p), span },
        Token::Field(name) => Expr::Field { base: boxed(p), name: name.into(), span },
        Token::List => Expr::List { items: p.list(expr), span },
        Token::Choose => Expr::Choose { cond: boxed(p), then: boxed(p), otherwise: boxed(p), span },
        Token::Closure => Expr::Closure { body: p.list(stmt), span },
        _ => panic!("expected an expression"),
    }
}
