//! From specs to files: reading, deciding whose code goes where, and checking.

use std::env;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::quote;
use terrace_ods::derive::Program;
use terrace_ods::emit::{Emitter, Layout, supplied_by};
use terrace_ods::foreign::Port;
use terrace_ods::model::{Model, Skipped};
use terrace_ods::source::{Origin, SourceFile};
use terrace_ods::tablegen::Reader;

use crate::output::{Padded, write};
use crate::{Build, Spec};

/// The key under which a crate tells its dependents where it saved its layout.
const METADATA: &str = "TERRACE_LAYOUT";

/// A failure is the whole text to print.
type Result<T> = std::result::Result<T, String>;

fn canonical(path: &Path) -> Result<PathBuf> {
    path.canonicalize().map_err(|error| format!("error: cannot read {}: {error}", path.display()))
}

fn variable(name: &str) -> Result<String> {
    env::var(name).map_err(|_| format!("error: {name} is not set: specs are generated from a build script"))
}

fn disk_files(reader: &Reader) -> impl Iterator<Item = &PathBuf> {
    reader
        .sources
        .files()
        .iter()
        .filter_map(|file| if let Origin::Disk(path) = &file.origin { Some(path) } else { None })
}

pub(crate) fn run(build: &Build) -> Result<()> {
    let out = PathBuf::from(variable("OUT_DIR")?);
    // Cargo watches the script by itself, wherever it is. But if it is told of nothing, it watches the whole package.
    println!("cargo::rerun-if-changed=Cargo.toml");
    let mut layout = Layout::default();
    for (index, spec) in build.specs.iter().enumerate() {
        if build.specs[..index].iter().any(|earlier| earlier.name == spec.name) {
            return Err(format!("error: two specs are named `{}`: give one another with `Spec::name`", spec.name));
        }
        for (prefix, folder) in &spec.folders {
            layout.folders.push((prefix.clone(), canonical(folder)?));
        }
        layout.ports.extend(port(spec)?);
        for file in &spec.derives {
            println!("cargo::rerun-if-changed={}", file.display());
            layout.derives.push((canonical(&spec.root)?, canonical(file)?));
            layout.modules.push((module_of(file), canonical(file)?));
        }
    }
    add_dependencies(&mut layout)?;

    let programs: Vec<Program> = build.specs.iter().map(|spec| read(spec, &layout)).collect::<Result<_>>()?;
    let readers: Vec<&Reader> = programs.iter().map(|program| &program.reader).collect();
    let owners = assign_files(build, &readers, &mut layout)?;
    let mut reports: Vec<String> = Vec::new();
    for (index, (spec, program)) in build.specs.iter().zip(&programs).enumerate() {
        let module = |(position, file): (usize, &SourceFile)| match &file.origin {
            Origin::Prelude if spec.prelude => None,
            Origin::Disk(path) if owners.contains(&(path.clone(), index)) => None,
            Origin::Text => layout.module_at(program.rust_file(position)?).map(str::to_owned),
            _ => layout.module(file).map(str::to_owned),
        };
        let modules = program.reader.sources.files().iter().enumerate().map(module).collect();
        let result = generate(spec, program, modules, &out);
        reports.extend(result.err().filter(|report| !reports.contains(report)));
    }
    if !reports.is_empty() {
        return Err(reports.concat());
    }
    save(build, layout, &out)
}

fn port(spec: &Spec) -> Result<Option<Port>> {
    if !spec.skips_code && !spec.hooks.is_empty() {
        return Err(
            "error: `Spec::hooks` needs `Spec::skip_foreign_code`: a spec for Rust asks for its hooks itself".into()
        );
    }
    spec.hooks.iter().for_each(|file| println!("cargo::rerun-if-changed={}", file.display()));
    let supplied = spec
        .hooks
        .iter()
        .map(|file| supplied_by(file).map_err(|why| format!("error: {why}")))
        .collect::<Result<Vec<_>>>()?
        .concat();
    let mut folders = Vec::from_iter(canonical(&spec.root)?.parent().map(Path::to_owned));
    folders.extend(spec.folders.iter().map(|(_, folder)| canonical(folder)).collect::<Result<Vec<_>>>()?);
    Ok(spec.skips_code.then_some(Port { folders, supplied }))
}

/// For each spec directly in a mounted folder, its include path and an expression for its text.
fn mounted(folders: &[(String, PathBuf)]) -> Result<Vec<TokenStream>> {
    let mut specs = Vec::new();
    for (prefix, folder) in folders.iter().filter(|(prefix, _)| !prefix.is_empty()) {
        println!("cargo::rerun-if-changed={}", folder.display());
        let entries = canonical(folder)?
            .read_dir()
            .map_err(|error| format!("error: cannot read {}: {error}", folder.display()))?;
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "td"));
        paths.sort();
        for path in paths {
            let (name, path) =
                (format!("{prefix}/{}", path.file_name().unwrap_or_default().display()), path.to_string_lossy());
            specs.push(quote!((#name, ::core::include_str!(#path))));
        }
    }
    Ok(specs)
}

pub(crate) fn embed_dependencies() -> Result<()> {
    let mut layout = Layout::default();
    add_dependencies(&mut layout)?;
    let specs = mounted(&layout.folders)?;
    write(&Path::new(&variable("OUT_DIR")?).join("specs.rs"), &quote!(&[#(#specs),*]).to_string())
}

fn add_dependencies(layout: &mut Layout) -> Result<()> {
    let is_layout = |name: &str| name.starts_with("DEP_") && name.ends_with(METADATA);
    let mut saved: Vec<_> = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_layout)).collect();
    saved.sort();
    for (_, path) in saved {
        let theirs =
            Layout::load(path.as_ref()).map_err(|error| format!("error: cannot read {}: {error}", path.display()))?;
        layout.folders.extend(theirs.folders);
        layout.modules.extend(theirs.modules);
        layout.derives.extend(theirs.derives);
        layout.ports.extend(theirs.ports);
    }
    Ok(())
}

/// The module that a file under `src` is, by Rust's usual rule.
fn module_of(file: &Path) -> String {
    let stem = file.with_extension("");
    let below = stem.iter().skip_while(|part| *part != "src").skip(1).map(|part| part.to_string_lossy());
    let parts =
        below.enumerate().filter(|(depth, part)| part != "mod" && (*depth > 0 || part != "lib" && part != "main"));
    parts.fold("crate".to_owned(), |path, (_, part)| format!("{path}::{part}"))
}

fn read(spec: &Spec, layout: &Layout) -> Result<Program> {
    let program = Program::read(layout, &spec.root)?;
    disk_files(&program.reader).for_each(|path| println!("cargo::rerun-if-changed={}", path.display()));
    Ok(program)
}

/// Gives each file that no dependency has to a spec: its own, or else the nearest that includes it.
fn assign_files(build: &Build, readers: &[&Reader], layout: &mut Layout) -> Result<Vec<(PathBuf, usize)>> {
    let roots: Vec<PathBuf> = build.specs.iter().map(|spec| canonical(&spec.root)).collect::<Result<_>>()?;
    let mut owners = Vec::new();
    for path in readers.iter().copied().flat_map(disk_files) {
        let includers = (0..readers.len()).filter(|&index| disk_files(readers[index]).any(|file| file == path));
        let distance = |&index: &usize| {
            (roots[index] != *path, roots[index].parent() != path.parent(), disk_files(readers[index]).count())
        };
        if let Some(owner) = includers.min_by_key(distance).filter(|_| layout.module_at(path).is_none()) {
            layout.modules.push((build.specs[owner].module.clone(), path.clone()));
            owners.push((path.clone(), owner));
        }
    }
    Ok(owners)
}

fn generate(spec: &Spec, program: &Program, modules: Vec<Option<String>>, out: &Path) -> Result<()> {
    let reader = &program.reader;
    let mut model = Model::new(reader);
    let rules = terrace_drr::compile(&mut model);
    let own = |skipped: &Skipped| modules[reader.sources.place(skipped.owner.site).file_index].is_none();
    model.skipped.retain(own);
    let report =
        program.render([&reader.diagnostics[..], &model.diagnostics, model.skipped_warning().as_slice()].concat());
    if reader.has_errors() || model.has_errors() {
        return Err(report);
    }
    report.lines().filter(|line| !line.is_empty()).for_each(|line| println!("cargo::warning={line}"));
    let mut padded =
        Padded { sources: &reader.sources, modules, folder: format!("{}.code", spec.name), files: Vec::new() };
    let mut emitter = Emitter::new(&model, &mut padded);
    terrace_drr::emit(&rules, &mut emitter);
    for spec in mounted(&spec.folders)? {
        emitter.add_hidden(quote!(__d::submit! { __d::Entry::Spec #spec }));
    }
    let code = emitter.finish().text();
    padded.files.iter().try_for_each(|(path, text)| write(&out.join(path), text))?;
    write(&out.join(format!("{}.rs", spec.name)), &code)
}

/// Saves the layout for this crate's derives, and then as other crates see it.
fn save(build: &Build, mut layout: Layout, out: &Path) -> Result<()> {
    let (own, exported) = (out.join("terrace-layout.json"), out.join("terrace-exports.json"));
    write(&own, &layout.to_json())?;
    println!("cargo::rustc-env={}={}", Layout::VARIABLE, own.display());
    if env::var_os("CARGO_MANIFEST_LINKS").is_none() {
        return Ok(());
    }
    let this = ("crate".to_owned(), format!("::{}", variable("CARGO_PKG_NAME")?.replace('-', "_")));
    for (module, _) in &mut layout.modules {
        for (from, to) in build.reexports.iter().chain([&this]) {
            if let Some(rest) = module.strip_prefix(from).filter(|rest| rest.is_empty() || rest.starts_with("::")) {
                *module = format!("{to}{rest}");
            }
        }
    }
    write(&exported, &layout.to_json())?;
    println!("cargo::metadata={METADATA}={}", exported.display());
    Ok(())
}
