//! Gives each expression its type, from the leaves up, and checks each use of one.

use std::collections::HashMap;

use ast_core::ast_match;

use crate::common::{Diagnostic, Op, Span};
use crate::grammar::*;

pub fn infer(program: &mut Program) -> Vec<Diagnostic> {
    let mut types = Types::default();
    for Function { result, name, parameters, span, .. } in program.find_all() {
        let parameters: Vec<Type> = parameters.iter().map(|parameter| parameter.type_).collect();
        if name == "main" && (*result != Type::Void || !parameters.is_empty()) {
            types.report(*span, "this has to be `void main()`".into());
        }
        if types.functions.insert(name.clone(), (parameters, *result)).is_some() {
            types.report(*span, format!("there is already a function `{name}`"));
        }
    }
    program.visit_mut(&mut types);
    types.faults
}

#[derive(Default)]
struct Types {
    /// The types of each function's parameters and result.
    functions: HashMap<String, (Vec<Type>, Type)>,
    /// The result of the function being checked.
    result: Type,
    faults: Vec<Diagnostic>,
}

impl Types {
    fn report(&mut self, span: Span, message: String) {
        self.faults.push(Diagnostic::new(span, message));
    }

    /// Reports `expr` unless it has the type `wanted`. `Unknown` wants any value.
    fn expect(&mut self, expr: &Expr, wanted: Type) {
        match (*expr.ty(), wanted) {
            (Type::Void, _) => self.report(*expr.span(), "this call gives no value".into()),
            (Type::Unknown, _) | (_, Type::Unknown) => {}
            (found, _) if found == wanted => {}
            (found, _) => {
                self.report(*expr.span(), format!("expected `{wanted}`, found `{found}`"))
            }
        }
    }
}

impl VisitMut for Types {
    fn pre_function(&mut self, node: &mut Function) {
        self.result = node.result;
    }

    fn post_global(&mut self, node: &mut Global) {
        node.value.iter().for_each(|value| self.expect(&value.clone().into(), node.type_));
    }

    fn post_stmt(&mut self, node: &mut Stmt) {
        ast_match!(match &*node {
            If { cond } | While { cond } | DoWhile { cond } | For { cond: Some(cond) } => {
                self.expect(cond, Type::Bool)
            }
            Switch { value } => self.expect(value, Type::Int),
            Print { value } => self.expect(value, Type::Unknown),
            Return { value: Some(value) } if self.result == Type::Void => {
                self.report(*value.span(), "a `void` function returns no value".into())
            }
            Return { value: Some(value) } => self.expect(value, self.result),
            Return { value: None, span } if self.result != Type::Void => {
                self.report(*span, format!("this has to return a value of `{}`", self.result))
            }
            _ => {}
        });
    }

    fn post_declare(&mut self, node: &mut Declare) {
        node.value.iter().for_each(|value| self.expect(value, node.type_));
    }

    fn post_negate(&mut self, node: &mut Negate) {
        node.ty = Type::Int;
        self.expect(&node.operand, Type::Int);
    }

    fn post_not(&mut self, node: &mut Not) {
        node.ty = Type::Bool;
        self.expect(&node.operand, Type::Bool);
    }

    fn post_binary(&mut self, node: &mut Binary) {
        let operands: Type;
        (operands, node.ty) = match node.op {
            Op::Equal | Op::Unequal if *node.left.ty() == Type::Void => (Type::Unknown, Type::Bool),
            Op::Equal | Op::Unequal => (*node.left.ty(), Type::Bool),
            Op::Less | Op::AtMost | Op::Greater | Op::AtLeast => (Type::Int, Type::Bool),
            _ => (Type::Int, Type::Int),
        };
        self.expect(&node.left, operands);
        self.expect(&node.right, operands);
    }

    fn post_logical(&mut self, node: &mut Logical) {
        node.ty = Type::Bool;
        self.expect(&node.left, Type::Bool);
        self.expect(&node.right, Type::Bool);
    }

    fn post_assign(&mut self, node: &mut Assign) {
        node.ty = node.target.ty;
        self.expect(&node.value, node.target.ty);
    }

    fn post_call(&mut self, node: &mut Call) {
        let name = &node.function;
        let given = node.args.len();
        let Some((parameters, result)) = self.functions.get(name) else {
            return self.report(node.span, format!("there is no function `{name}`"));
        };
        node.ty = *result;
        if parameters.len() != given {
            let wanted = parameters.len();
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            return self.report(node.span, format!("`{name}` takes {wanted} {noun}, not {given}"));
        }
        for (argument, ty) in node.args.iter().zip(parameters.clone()) {
            self.expect(argument, ty);
        }
    }
}
