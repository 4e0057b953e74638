//! An interface's trait, its table of functions, and the handle that calls them.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use super::tables::option;
use super::text::{docs, ident, record_docs};
use crate::model::{Implemented, Interface, Method, Receiver, Subject};
use crate::tablegen::Record;

/// What implements an interface: its untyped form, and the trait of its typed forms.
fn subject_types(subject: Subject) -> (TokenStream, TokenStream) {
    match subject {
        Subject::Op => (quote!(::terrace::Op), quote!(::terrace::define::OpType)),
        Subject::Type => (quote!(::terrace::Type), quote!(::terrace::define::TypeType)),
        Subject::Attr => (quote!(::terrace::Attr), quote!(::terrace::define::AttrType)),
        Subject::Dialect => (quote!(&'static ::terrace::define::DialectDef), quote!(::terrace::define::DialectType)),
    }
}

/// The supertraits of every interface of that subject.
pub(crate) fn bounds(subject: Subject) -> Vec<TokenStream> {
    match (subject, subject_types(subject)) {
        (Subject::Dialect, (_, typed)) => vec![typed, quote!(Copy), quote!(Default)],
        (_, (raw, typed)) => vec![typed, quote!(Into<#raw>), quote!(::core::ops::Deref<Target = #raw>)],
    }
}

/// One method, as each of the generated items has it.
struct MethodCode {
    in_trait: TokenStream,
    field: TokenStream,
    thunk: TokenStream,
    in_handle: TokenStream,
}

impl Emitter<'_> {
    /// The table of the interfaces that `owner` has. It adds the impls that the user need not write.
    pub(super) fn implementations(&mut self, owner: &Ident, all: &[Implemented]) -> TokenStream {
        self.slice(all, |this, &Implemented { interface, span, by_user, is_name_only }| {
            let name = interface.str("cppInterfaceName");
            if is_name_only {
                return quote!(__d::Implementation::name_only(#name));
            }
            if !by_user {
                let path = this.path(interface, name);
                this.add_hidden(quote!(impl #path for #owner {}));
            }
            let handle = this.path(interface, &format!("Any{name}"));
            this.blamed(span, quote!(#handle::__implementation::<#owner>()))
        })
    }

    pub(super) fn interface(&mut self, record: &'static Record, interface: &Interface) {
        let (text, name) = (interface.name, ident(interface.name));
        let (handle, vtable) = (format_ident!("Any{text}"), format_ident!("{}Vtable", name));
        let (raw, typed) = subject_types(interface.subject);
        let methods: Vec<_> = interface.methods.iter().map(|method| self.method(interface, method)).collect();
        let base_paths = |prefix: &str| -> Vec<_> {
            interface
                .bases
                .iter()
                .map(|base| self.path(base, &format!("{prefix}{}", base.str("cppInterfaceName"))))
                .collect()
        };
        let (bases, base_handles) = (base_paths(""), base_paths("Any"));
        let base_fields: Vec<_> = (0..bases.len()).map(|position| format_ident!("__base{position}")).collect();

        if !record.is_a("DeclaredInRust") {
            let bounds = bounds(interface.subject);
            let message = format!("`{{Self}}` declares the interface `{text}`, but nobody implemented it");
            let note = format!("write `impl {name} for {{Self}} {{{{ … }}}}`");
            let (declarations, items) = (
                methods.iter().map(|it| &it.in_trait),
                interface.trait_items.iter().map(|code| self.placement.place_type(*code)),
            );
            let item = quote! {
                #[diagnostic::on_unimplemented(message = #message, note = #note)]
                pub trait #name: #(#bounds)+* #(+ #bases)* { #(#declarations)* #(#items)* }
            };
            self.add_public(record_docs(text, record), item);
        }
        // The handle wraps that of its first base, whose methods it then has too.
        let (inner, wrapped, unwrapped) = match base_handles.first() {
            Some(base) => {
                (base.clone(), quote!(__d::Interface::wrap(subject, &vtable.__base0)), quote!(handle.0.into()))
            }
            None => (raw.clone(), quote!(subject), quote!(handle.0)),
        };
        let summary = format!("Any of the {} that implement [`{text}`].", interface.subject.plural());
        self.add_public(
            docs(&[&summary]),
            quote!(#[derive(Clone, Copy)] pub struct #handle(#inner, &'static #vtable);),
        );
        let fields = methods.iter().map(|it| &it.field);
        self.add_public(
            quote!(#[doc(hidden)]),
            quote!(pub struct #vtable { #(#fields,)* #(#base_fields: <#base_handles as ::terrace::define::Interface>::Vtable,)* }),
        );

        let verify = option(interface.verify.map(|code| {
            let body = self.block(code);
            quote!(|op, ir| { let __op = <__T as __d::OpType>::wrap(op); #body })
        }));
        let (thunks, calls) = (methods.iter().map(|it| &it.thunk), methods.iter().map(|it| &it.in_handle));
        self.add_hidden(quote! {
            impl #handle {
                #(#calls)*
                #[doc(hidden)]
                pub const fn __vtable<__T: #name>() -> #vtable { #vtable { #(#thunks,)* #(#base_fields: #base_handles::__vtable::<__T>(),)* } }
                #[doc(hidden)]
                pub const fn __implementation<__T: #name>() -> __d::Implementation {
                    __d::Implementation { name: #text, vtable: const { &Self::__vtable::<__T>() }, verify: #verify }
                }
                #[doc(hidden)]
                pub const fn __attachment<__T: #name + #typed>() -> __d::Attachment {
                    __d::Attachment { to: || <__T as #typed>::def().schema.name, implementation: Self::__implementation::<__T>() }
                }
            }
            impl __d::Interface for #handle {
                type Subject = #raw;
                type Vtable = #vtable;
                #[inline] fn wrap(subject: #raw, vtable: &'static #vtable) -> Self { Self(#wrapped, vtable) }
            }
            impl ::core::ops::Deref for #handle {
                type Target = #inner;
                #[inline] fn deref(&self) -> &#inner { &self.0 }
            }
            impl From<#handle> for #raw { #[inline] fn from(handle: #handle) -> Self { #unwrapped } }
            #(impl From<#handle> for #base_handles {
                fn from(handle: #handle) -> Self { __d::Interface::wrap(handle.into(), &handle.1.#base_fields) }
            })*
            impl ::core::fmt::Debug for #handle {
                fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result { ::core::fmt::Debug::fmt(&self.0, f) }
            }
        });
        self.add_items(&handle, &interface.handle_items);
    }

    fn method(&mut self, interface: &Interface, method: &Method) -> MethodCode {
        let (owner, name, docs) = (ident(interface.name), ident(&method.name), docs(&[method.description]));
        let (raw, typed) = subject_types(interface.subject);
        let (mut names, mut types) = self.parameters(&method.parameters);
        if let Receiver::WithIr | Receiver::WithMutableIr = method.receiver {
            names.insert(0, ident("ir"));
            types.insert(
                0,
                if method.receiver == Receiver::WithIr { quote!(&::terrace::Ir) } else { quote!(&mut ::terrace::Ir) },
            );
        }
        let returns = method.returns.map(|ty| self.placement.place_type(ty)).map(|ty| quote!(-> #ty));
        let has_self = method.receiver != Receiver::Static;
        let only_with_self = |tokens: TokenStream| has_self.then_some(tokens);
        let placeholder = format_ident!("_{}", interface.subject.placeholder());
        let bindings = only_with_self(quote!(let (#placeholder, __self) = (self, self);));
        let default = method.default.map(|code| self.block(code)).map_or(quote!(;), |body| quote!({ #bindings #body }));
        let receiver = only_with_self(quote!(self,));
        // A dialect has no state, and its reference would get in the way of elided lifetimes.
        let passes_subject = has_self && interface.subject != Subject::Dialect;
        let [raw, this, subject] =
            [quote!(#raw,), quote!(__this,), quote!(self.into(),)].map(|tokens| passes_subject.then_some(tokens));
        let typed = only_with_self(if passes_subject {
            quote!(<__T as #typed>::wrap(__this),)
        } else {
            quote!(__T::default(),)
        });
        MethodCode {
            in_trait: quote!(#docs fn #name(#receiver #(#names: #types),*) #returns #default),
            field: quote!(#name: fn(#raw #(#types),*) #returns),
            thunk: quote!(#name: |#this #(#names),*| <__T as #owner>::#name(#typed #(#names),*)),
            in_handle: quote!(#docs #[inline] pub fn #name(self, #(#names: #types),*) #returns { (self.1.#name)(#subject #(#names),*) }),
        }
    }
}
