//! `#[interface(…)]` on a trait, as TableGen.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{FnArg, ItemTrait, Pat, ReturnType, TraitItem, TraitItemFn, Type, TypeParamBound};

use super::text::{Text, docs, short_name};
use crate::model::Subject;

pub(super) fn subject(arguments: &TokenStream) -> syn::Result<Subject> {
    match &*arguments.to_string() {
        "op" => Ok(Subject::Op),
        "type" => Ok(Subject::Type),
        "attr" => Ok(Subject::Attr),
        "dialect" => Ok(Subject::Dialect),
        _ => Err(syn::Error::new(arguments.span(), "say what has the interface: `op`, `type`, `attr` or `dialect`")),
    }
}

pub(super) fn translate(item: &ItemTrait, subject: Subject, text: &mut Text) -> syn::Result<()> {
    if !item.generics.params.is_empty() {
        return Err(syn::Error::new(item.generics.span(), "an interface cannot be generic"));
    }
    let name = item.ident.unraw();
    let bases = item.supertraits.iter().filter_map(|bound| match bound {
        TypeParamBound::Trait(base) => base.path.segments.last(),
        _ => None,
    });
    text.raw(&format!("def {name} : {subject:?}Interface<\"{name}\", ["));
    text.list(bases, |text, base| _ = text.tokens(&base.ident.to_token_stream()));
    text.at(item.ident.span())
        .raw("]>, DeclaredInRust {\nlet description = ")
        .string(&docs(&item.attrs))
        .raw(";\nlet methods = [");
    for member in &item.items {
        let TraitItem::Fn(function) = member else {
            return Err(syn::Error::new(member.span(), "an interface has only methods"));
        };
        method(function, subject, text)?;
    }
    text.raw("];\n}\n");
    Ok(())
}

fn method(function: &TraitItemFn, subject: Subject, text: &mut Text) -> syn::Result<()> {
    let signature = &function.sig;
    let refuse = |message| Err(syn::Error::new(signature.span(), message));
    let mut typed =
        signature.inputs.iter().filter_map(|input| if let FnArg::Typed(typed) = input { Some(typed) } else { None });
    let class = match signature.receiver() {
        _ if !signature.generics.params.is_empty() => return refuse("an interface's method cannot be generic"),
        None => "StaticInterfaceMethod",
        Some(receiver) if quote!(#receiver).to_string() != "self" => {
            return refuse("an interface's method takes `self` by value");
        }
        Some(_) if subject != Subject::Op => "InterfaceMethod",
        Some(_) => match typed.next().map(|first| &*first.ty) {
            Some(Type::Reference(ir)) if short_name(&ir.elem) == "Ir" && ir.mutability.is_some() => {
                "MutatingInterfaceMethod"
            }
            Some(Type::Reference(ir)) if short_name(&ir.elem) == "Ir" => "InterfaceMethod",
            _ => return refuse("an op interface's method takes `&Ir` or `&mut Ir` after `self`"),
        },
    };
    let returns = if let ReturnType::Type(_, ty) = &signature.output { quote!(#ty).to_string() } else { String::new() };
    text.at(signature.ident.span()).raw(&format!("{class}<")).string(&docs(&function.attrs)).raw(", ").string(&returns);
    text.raw(&format!(", \"{}\", (ins ", signature.ident.unraw())).list(typed, |text, parameter| {
        text.at(parameter.ty.span()).string(&parameter.ty.to_token_stream().to_string());
        if let Pat::Ident(name) = &*parameter.pat {
            text.raw(&format!(":${}", name.ident.unraw()));
        }
    });
    // The trait keeps its own default, so the record only says that there is one.
    text.raw(if function.default.is_some() { "), \"\", \"..\">, " } else { ")>, " });
    Ok(())
}
