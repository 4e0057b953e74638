//! An entry point that takes and gives tensors.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use itertools::Itertools;
use terrace_compiler::backend::Options;
use terrace_compiler::dialects::func::FuncOp;
use terrace_compiler::model::{Array, LinkedModel, Model};
use terrace_ir_core::{Attr, Error, Ir, Loc, ModuleOp, Result, tool};

use crate::{Arguments, Emit};

/// `--benchmark` runs a model at least this often, and for at least this long.
const LEAST_RUNS: usize = 5;
const LEAST_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(next_help_heading = "Models")]
pub struct Flags {
    /// An argument of the entry point: a .npy file, or `dense<…> : tensor<…>`
    #[arg(long = "input", value_name = "FILE", conflicts_with = "emit")]
    inputs: Vec<PathBuf>,
    /// Print the time to compile and the time to run
    #[arg(long, conflicts_with = "emit")]
    benchmark: bool,
    /// The model's name in C [default: the output's name and the entry point's, as in `model_main`]
    #[arg(long, value_name = "NAME", requires = "emit")]
    symbol: Option<String>,
}

/// The model, if the flags ask for one or the entry point looks like one.
pub fn find(arguments: &Arguments, ir: &Ir, module: ModuleOp) -> Result<Option<Model>> {
    let (model, flags) = (Model::find(ir, module, &arguments.entry_point), &arguments.model);
    let function = module.symbol(ir, &arguments.entry_point).and_then(|op| op.cast::<FuncOp>(ir));
    let types =
        function.map(|it| it.function_type(ir)).into_iter().flat_map(|ty| ty.inputs().iter().chain(ty.results()));
    let has_tensors = types.into_iter().any(|ty| ty.is_tensor());
    let is_wanted = match arguments.emit {
        Some(_) => flags.symbol.is_some() || has_tensors && model.is_ok(),
        None => has_tensors || flags.benchmark || !flags.inputs.is_empty() || !arguments.outputs.is_empty(),
    };
    is_wanted.then_some(model).transpose()
}

fn read(input: &Path) -> Result<Array> {
    let Some(text) = input.to_str().filter(|text| text.starts_with("dense<")) else { return Array::read_npy(input) };
    let dense = text.parse::<Attr>()?.as_dense();
    Array::from_dense(dense.ok_or_else(|| Error::new(Loc::UNKNOWN, format!("'{text}' is not a tensor of numbers")))?)
}

/// How long each run took, from the shortest.
fn time_runs(mut run: impl FnMut() -> Result<()>) -> Result<Vec<Duration>> {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < LEAST_RUNS || start.elapsed() < LEAST_TIME {
        let before = Instant::now();
        run()?;
        times.push(before.elapsed());
    }
    times.sort();
    Ok(times)
}

fn call(model: &LinkedModel, inputs: &[Array], results: &mut [Array]) -> Result<()> {
    // SAFETY: this process exists to run the model, and holds nothing else that it could harm.
    #[allow(unsafe_code)]
    unsafe {
        model.call(inputs, results)
    }
}

/// `reading` is the time that the module took to read.
pub fn run(arguments: &Arguments, model: Model, ir: &mut Ir, options: &Options, reading: Duration) -> Result<()> {
    let inputs: Vec<Array> = arguments.model.inputs.iter().map(|input| read(input)).try_collect()?;
    model.check(&inputs)?;
    let (outputs, types) = (&arguments.outputs, model.result_types());
    if !outputs.is_empty() && outputs.len() != types.len() {
        let (name, count) = (&arguments.entry_point, outputs.len());
        return Err(Error::new(
            Loc::UNKNOWN,
            format!("'{name}' needs an --output for each of {types:?}, but was given {count}"),
        ));
    }
    let start = Instant::now();
    let model = model.link(ir, options)?;
    let (compiling, mut results) = (reading + start.elapsed(), model.new_results()?);
    call(&model, &inputs, &mut results)?;
    results.iter().zip(outputs).try_for_each(|(result, path)| result.write_npy(path))?;

    let mut lines = Vec::new();
    if arguments.model.benchmark {
        let times = time_runs(|| call(&model, &inputs, &mut results))?;
        let [compiling, least, median] = [compiling, times[0], times[times.len() / 2]].map(|it| it.as_secs_f64() * 1e3);
        lines.push(format!("compile: {compiling:.3} ms\n"));
        lines.push(format!("run: {median:.3} ms (the median of {} runs; the least is {least:.3} ms)\n", times.len()));
    } else if outputs.is_empty() {
        lines.extend(results.iter().map(|result| format!("{result}\n")));
    }
    tool::write_output(Path::new("-"), &lines)
}

/// Writes what `--emit` asks for, and beside an object file its header.
pub fn export(arguments: &Arguments, emit: Emit, model: Model, ir: &mut Ir, options: &Options) -> Result<()> {
    let output = arguments.only_output()?;
    let file = Some(output).filter(|path| *path != Path::new("-") && (path.is_file() || !path.exists()));
    let symbol = arguments.model.symbol.clone().unwrap_or_else(|| {
        let stem = file.and_then(Path::file_stem).map_or("model".into(), |stem| stem.to_string_lossy());
        let prefix = if stem.starts_with(|first: char| first.is_ascii_alphabetic()) { "" } else { "model_" };
        format!("{prefix}{stem}_{}", arguments.entry_point).replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
    });
    let (header, beside) =
        (model.c_header(&symbol)?, file.filter(|_| emit == Emit::Obj).map(|it| it.with_extension("h")));
    if beside.as_deref() == Some(output) {
        return Err(Error::new(Loc::UNKNOWN, format!("'{}' is where the header goes", output.display())));
    }
    tool::write_output(output, &[emit.bytes(&model.export(ir, &symbol, options)?)?])?;
    beside.map_or(Ok(()), |path| tool::write_output(&path, &[header]))
}
