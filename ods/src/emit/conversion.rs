//! The body of a conversion pass.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use super::text::ident;
use crate::model::Conversion;
use crate::tablegen::Record;

impl Emitter<'_> {
    /// The structs of the ops or dialects in a list.
    fn structs(&self, pass: &Record, list: &str) -> Vec<TokenStream> {
        let name = |record| {
            let dialect = || self.model.dialects.get(record).map(|dialect| dialect.rust_name);
            Some(self.path(record, self.model.ops.get(record).map(|op| op.rust_name).or_else(dialect)?))
        };
        pass.records(list).filter_map(name).collect()
    }

    pub(super) fn conversion_pass(&mut self, record: &'static Record, name: &Ident, conversion: &Conversion) {
        let lists = [
            ("legalDialects", "legal_dialect"),
            ("illegalDialects", "illegal_dialect"),
            ("legalOps", "legal"),
            ("illegalOps", "illegal"),
        ];
        let target = lists.map(|(list, method)| {
            let (method, structs) = (ident(method), self.structs(record, list));
            quote!(#(.#method::<#structs>())*)
        });
        let (retyped, is_full) = (self.structs(record, "retypedOps"), record.flag("full"));
        let sets = record.list("ruleSets").iter().filter_map(|set| set.str());
        let types = conversion.type_converter.map_or(quote!(::terrace::TypeConverter::new()), |code| self.block(code));
        let patterns = conversion.patterns.map(|code| self.block(code));
        self.add_hidden(quote! {
            impl ::terrace::Pass for #name {
                fn run(&self, __op: ::terrace::Op, __ir: &mut ::terrace::Ir) -> ::terrace::Result<()> {
                    let __self = self;
                    let mut __conversion = __d::DeclaredConversion::new(::terrace::ConversionTarget::new() #(#target)*, #types);
                    #(__conversion.retype::<#retyped>();)*
                    let _patterns = &mut __conversion.patterns;
                    #(_patterns.add_named(#sets);)*
                    #patterns;
                    __conversion.run(__op, __ir, #is_full)
                }
            }
        });
    }
}
