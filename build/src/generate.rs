//! From specs to files: reading, deciding whose code goes where, and checking.

use std::env;
use std::path::{Path, PathBuf};

use terrace_ods::derive::Program;
use terrace_ods::emit::{Emitter, Layout};
use terrace_ods::model::Model;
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
    println!("cargo::rerun-if-changed=build.rs");
    let mut layout = Layout::default();
    for (index, spec) in build.specs.iter().enumerate() {
        if build.specs[..index].iter().any(|earlier| earlier.name == spec.name) {
            return Err(format!("error: two specs are named `{}`: give one another with `Spec::name`", spec.name));
        }
        for (prefix, folder) in &spec.folders {
            layout.folders.push((prefix.clone(), canonical(folder)?));
        }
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
    let report = program.render([&reader.diagnostics[..], &model.diagnostics].concat());
    if reader.has_errors() || model.has_errors() {
        return Err(report);
    }
    report.lines().filter(|line| !line.is_empty()).for_each(|line| println!("cargo::warning={line}"));
    let mut padded =
        Padded { sources: &reader.sources, modules, folder: format!("{}.code", spec.name), files: Vec::new() };
    let mut emitter = Emitter::new(&model, &mut padded);
    terrace_drr::emit(&rules, &mut emitter);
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
