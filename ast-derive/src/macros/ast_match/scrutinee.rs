//! The matched expression, as a place that can be named many times but is evaluated once.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, UnOp};

use super::runtime::{Runtime, hidden, local};

pub struct Scrutinee {
    pub place: TokenStream,
    pub span: Span,
    /// The subexpressions that must run only once, each with the local that holds its value. In
    /// `trees[next()].left`, that is `next()`.
    operands: Vec<(Ident, Expr)>,
}

/// A local that is `()`, unless the matched expression has an error, which its type then shares.
pub fn error_probe(at: Span) -> Ident {
    local("error", 0, at)
}

impl Scrutinee {
    pub fn new(expr: Expr, runtime: &Runtime) -> Self {
        let mut this =
            Scrutinee { place: TokenStream::new(), span: expr.span(), operands: Vec::new() };
        this.place = this.place_of(expr, runtime);
        this
    }

    fn place_of(&mut self, expr: Expr, runtime: &Runtime) -> TokenStream {
        let span = hidden(self.span);
        match expr {
            Expr::Path(path) => path.into_token_stream(),
            Expr::Paren(paren) => self.place_of(*paren.expr, runtime),
            Expr::Field(field) => {
                let base = self.place_of(*field.base, runtime);
                let dot = field.dot_token;
                let member = field.member;
                quote_spanned!(span=> #base #dot #member)
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => {
                let pointer = self.place_of(*unary.expr, runtime);
                quote_spanned!(span=> (*#pointer))
            }
            Expr::Index(index) => {
                let list = self.place_of(*index.expr, runtime);
                let position = self.hoist(*index.index);
                let private = runtime.private(span);
                quote_spanned!(span=> #list[#private::Clone::clone(&#position)])
            }
            value => self.hoist(value).into_token_stream(),
        }
    }

    fn hoist(&mut self, value: Expr) -> Ident {
        let name = local("matched", self.operands.len(), value.span());
        self.operands.push((name.clone(), value));
        name
    }

    /// Evaluates the operands, and then `block`. Each is bound by a `match`, which keeps its
    /// temporaries alive as long as the user's own `match` would.
    pub fn evaluate(&self, block: TokenStream) -> TokenStream {
        let span = hidden(self.span);
        let place = &self.place;
        let probe = error_probe(span);
        let innermost = quote_spanned! {span=>
            match #place { _ => { let #probe = if false { (&#place, ()).1 } else {}; #block } }
        };
        self.operands.iter().rfold(innermost, |inner, (name, value)| {
            // The operand goes in a tuple, since it may be a struct literal, which cannot follow
            // `match` bare.
            quote_spanned!(span=> match (#value,).0 { mut #name => #inner })
        })
    }
}
