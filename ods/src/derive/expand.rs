//! What the macros expand to.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Data, DeriveInput, ItemTrait};

use super::program::{Declaration, Program, scan};
use super::{Kind, Translation, interface, rules};
use crate::diagnostic::Diagnostic;
use crate::emit::{Emitter, Layout, Placement, interface_bounds, lex};
use crate::model::{Code, Model};
use crate::source::{Origin, SourceFile};
use crate::tablegen::Record;

/// Expands a derive in the Rust file at `file`, if the compiler knows which that is.
pub fn expand_derive(kind: Kind, input: TokenStream, file: Option<PathBuf>) -> TokenStream {
    let expansion = syn::parse2(input).and_then(|input: DeriveInput| {
        let (code, uses) = (expand(&Translation::of_derive(kind, &input)?, file)?, uses(&input));
        Ok(quote!(#code #uses))
    });
    expansion.unwrap_or_else(syn::Error::into_compile_error)
}

/// Expands `#[interface(arguments)]` on a trait.
pub fn expand_interface(arguments: TokenStream, input: TokenStream, file: Option<PathBuf>) -> TokenStream {
    let expansion = syn::parse2(input.clone()).and_then(|mut item: ItemTrait| {
        let code = expand(&Translation::of_interface(&arguments, &item)?, file)?;
        for bound in interface_bounds(interface::subject(&arguments)?) {
            item.supertraits.push(syn::parse2(bound)?);
        }
        Ok(quote!(#item #code))
    });
    expansion.unwrap_or_else(|error| input.into_iter().chain(error.into_compile_error()).collect())
}

/// Expands `rules!`. `compile` checks the model's rules, and `emit` writes them, given the Rust line of each.
pub fn expand_rules<R>(
    input: TokenStream,
    file: Option<PathBuf>,
    compile: fn(&mut Model) -> R,
    emit: impl Fn(R, &dyn Fn(&Record) -> Option<String>, &mut Emitter),
) -> TokenStream {
    let expansion = rules::translate(input).and_then(|item| {
        let name = file.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
        let (context, file_index) = Context::around(&item, file);
        let mut model = Model::new(&context.program.reader);
        let (rules, here) = (compile(&mut model), InPlace { context: &context, item: &item, file_index });
        here.check(&model)?;
        let place = |record: &Record| here.origin(record.site).map(|span| span.start());
        let place = |record: &Record| place(record).map(|at| format!("{name}:{}:{}", at.line, at.column + 1));
        let mut placement = here;
        let mut emitter = Emitter::new(&model, &mut placement);
        emit(rules, &place, &mut emitter);
        Ok(emitter.finish().tokens())
    });
    expansion.unwrap_or_else(syn::Error::into_compile_error)
}

/// A declaration is read at compile time, which the compiler would otherwise take for dead code.
fn uses(input: &DeriveInput) -> TokenStream {
    let name = &input.ident;
    let body = match &input.data {
        Data::Struct(data) => {
            let fields: Vec<_> = data.fields.iter().map(|field| &field.ident).collect();
            quote!(#name { #(#fields: declared.#fields),* })
        }
        Data::Enum(data) => {
            data.variants.iter().map(|it| &it.ident).map(|it| quote!(#name::#it;)).chain([quote!(declared)]).collect()
        }
        Data::Union(_) => quote!(declared),
    };
    quote!(#[allow(unused, path_statements, clippy::all, clippy::pedantic)] const _: () = { #[allow(dead_code)] fn uses(declared: #name) -> #name { #body } };)
}

/// All that a derive can name, checked. The derives of one file share it.
struct Context {
    /// The files that it was made from, as they were.
    inputs: Vec<(PathBuf, &'static str)>,
    layout: Layout,
    program: &'static Program,
    model: Model<'static>,
}

thread_local! {
    static LAST: RefCell<Option<Rc<Context>>> = const { RefCell::new(None) };
}

fn is_unchanged((path, text): &(PathBuf, &str)) -> bool {
    std::fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// The declarations of the inline module, or the file, that has one like `item`.
fn neighbours(items: &[syn::Item], file: &(PathBuf, SourceFile), item: &Translation) -> Option<Vec<Declaration>> {
    let inner = |found: &syn::Item| match found {
        syn::Item::Mod(module) => neighbours(&module.content.as_ref()?.1, file, item),
        _ => None,
    };
    let (here, _) = scan(items, file);
    if here.iter().any(|found| found.text == item.text.text) { Some(here) } else { items.iter().find_map(inner) }
}

fn parse(path: &Path) -> Option<(syn::File, (PathBuf, SourceFile))> {
    let file = SourceFile::read(path).ok()?;
    Some((syn::parse_file(file.text).ok()?, (path.to_owned(), file)))
}

impl Context {
    fn new(item: &Translation, path: Option<&Path>) -> Context {
        let layout =
            std::env::var_os(Layout::VARIABLE).and_then(|saved| Layout::load(saved.as_ref()).ok()).unwrap_or_default();
        let in_file = |path: &Path| parse(path).map(|(parsed, file)| scan(&parsed.items, &file).0).unwrap_or_default();
        // An editor may not say which file it expands.
        let has_item =
            |file: &Path| path.map_or_else(|| in_file(file).iter().any(|it| it.name == item.name), |path| path == file);
        let spec =
            layout.derives.iter().find(|(_, file)| has_item(file)).and_then(|(spec, _)| SourceFile::read(spec).ok());
        let mut declarations: Vec<Declaration> = match &spec {
            Some(spec) => layout.derives_of(spec).into_iter().flat_map(in_file).collect(),
            None => path
                .and_then(parse)
                .and_then(|(parsed, file)| neighbours(&parsed.items, &file, item))
                .unwrap_or_default(),
        };
        if declarations.iter().all(|found| found.text != item.text.text) {
            declarations.retain(|found| (found.kind, &found.name) != (item.kind, &item.name));
            declarations.push(Declaration::new(item, None));
        }
        let program: &Program = Box::leak(Box::new(Program::new(layout.search_path(), spec, declarations)));
        let specs = program.reader.sources.files().iter().filter_map(|file| match &file.origin {
            Origin::Disk(path) => Some((path.clone(), file.text)),
            _ => None,
        });
        let rust = program
            .declarations
            .iter()
            .filter_map(|(_, it)| it.file.as_ref())
            .map(|(path, file)| (path.clone(), file.text));
        let inputs = itertools::Itertools::unique_by(specs.chain(rust), |(path, _)| path.clone()).collect();
        Context { inputs, layout, program, model: Model::new(&program.reader) }
    }

    /// The index of the item's translation among the reader's files.
    fn find(&self, item: &Translation, path: Option<&Path>) -> Option<usize> {
        let is_item = |it: &Declaration| {
            it.text == item.text.text && it.file.as_ref().zip(path).is_none_or(|((file, _), path)| file == path)
        };
        self.program.declarations.iter().find(|(_, declaration)| is_item(declaration)).map(|(index, _)| *index)
    }

    /// The item's context, and its index in it.
    fn around(item: &Translation, path: Option<PathBuf>) -> (Rc<Context>, usize) {
        let path = path.and_then(|path| path.canonicalize().ok());
        let path = path.as_deref();
        let is_current = |last: &Rc<Context>| last.find(item, path).is_some() && last.inputs.iter().all(is_unchanged);
        let context = LAST.take().filter(is_current).unwrap_or_else(|| Rc::new(Context::new(item, path)));
        LAST.set(Some(context.clone()));
        let file_index = context.find(item, path).unwrap_or(usize::MAX);
        (context, file_index)
    }
}

fn expand(item: &Translation, path: Option<PathBuf>) -> syn::Result<TokenStream> {
    let (context, file_index) = Context::around(item, path);
    let mut placement = InPlace { context: &context, item, file_index };
    placement.check(&context.model)?;
    Ok(Emitter::new(&context.model, &mut placement).finish().tokens())
}

/// Generates one item, with the user's code at the user's tokens.
#[derive(Clone, Copy)]
struct InPlace<'a> {
    context: &'a Context,
    item: &'a Translation,
    file_index: usize,
}

impl InPlace<'_> {
    fn origin(&self, span: crate::source::Span) -> Option<Span> {
        let place = self.context.program.reader.sources.place(span);
        (place.file_index == self.file_index).then(|| self.item.origin(place.range.start))
    }

    fn error(&self, diagnostic: &Diagnostic) -> Option<syn::Error> {
        let help = diagnostic.help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
        // A rule of the spec may be at fault only because of one that is here.
        let in_note = || diagnostic.notes.iter().find_map(|(span, _)| self.origin(*span));
        let span = self.origin(diagnostic.span).or_else(|| in_note().filter(|_| self.item.kind == Kind::Rules))?;
        Some(syn::Error::new(span, format!("{}{help}", diagnostic.message)))
    }

    /// The item's own mistakes.
    fn check(&self, model: &Model) -> syn::Result<()> {
        let all = model.reader.diagnostics.iter().chain(&model.diagnostics).filter(|diagnostic| diagnostic.is_error());
        let mut errors = all.filter_map(|diagnostic| self.error(diagnostic));
        errors.next().map_or(Ok(()), |mut first| {
            first.extend(errors);
            Err(first)
        })
    }
}

fn relocate(tokens: TokenStream, place: Span) -> TokenStream {
    let moved = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), relocate(group.stream(), place)).into();
        }
        token.set_span(place);
        token
    };
    tokens.into_iter().map(moved).collect()
}

impl Placement for InPlace<'_> {
    fn module(&self, record: &Record) -> Option<String> {
        let Context { layout, program, .. } = self.context;
        let place = program.reader.sources.place(record.site);
        let rust = program.rust_file(place.file_index).and_then(|path| layout.module_at(path));
        (place.file_index != self.file_index).then(|| layout.module(place.file).or(rust).unwrap_or("self").to_owned())
    }

    fn place(&mut self, before: &str, code: Code, after: &str) -> TokenStream {
        let tokens = lex(&format!("{before}{}\n{after}", code.text));
        relocate(tokens, self.origin(code.span).unwrap_or_else(|| self.item.origin(0)))
    }

    fn place_type(&mut self, ty: Code) -> TokenStream {
        self.place("", ty, "")
    }
}
