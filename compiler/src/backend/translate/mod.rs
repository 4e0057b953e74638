//! Translates the `llvm` dialect to LLVM IR.

mod attributes;
mod bfloat;
mod body;
mod calls;
mod constants;
mod debug;
mod instructions;
mod raw;
mod symbols;
mod types;

use inkwell::builder::{Builder, BuilderError};
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{BasicValueEnum, FunctionValue, PointerValue};
use rustc_hash::FxHashMap;
use terrace::{Error, Ir, Loc, Op, Result, Type, UnrealizedConversionCastOp, Value};
use terrace_dialects::llvm::FunctionType;

use self::debug::DebugLines;
use super::Options;

/// What the JIT needs to know of a module's symbols.
#[derive(Default)]
pub(super) struct Symbols {
    locations: FxHashMap<&'static str, Loc>,
    module: Option<Loc>,
    /// The functions that have a body.
    pub definitions: FxHashMap<&'static str, FunctionType>,
    /// In the order in which they run.
    pub constructors: Vec<&'static str>,
    pub destructors: Vec<&'static str>,
}

impl Symbols {
    /// Where the symbol is, or else the module.
    pub fn loc(&self, name: &str) -> Loc {
        self.locations.get(name).copied().or(self.module).unwrap_or(Loc::UNKNOWN)
    }
}

/// Why an op cannot be translated. It follows the op's name in a message.
struct Refusal(String);

type Outcome<T> = Result<T, Refusal>;

impl From<BuilderError> for Refusal {
    fn from(cause: BuilderError) -> Self {
        Refusal(format!("is refused by LLVM: {cause}"))
    }
}

impl From<inkwell::values::InstructionValueError> for Refusal {
    fn from(cause: inkwell::values::InstructionValueError) -> Self {
        Refusal(format!("is refused by LLVM: {cause}"))
    }
}

fn refuse<T>(cause: impl std::fmt::Display) -> Outcome<T> {
    Err(Refusal(cause.to_string()))
}

fn unsupported<T>(what: impl std::fmt::Display) -> Outcome<T> {
    refuse(format_args!("uses {what}, which the back end does not support"))
}

struct Translator<'a, 'c> {
    ir: &'a Ir,
    context: &'c Context,
    module: &'a Module<'c>,
    builder: Builder<'c>,
    debug: Option<DebugLines<'c>>,
    types: FxHashMap<Type, BasicTypeEnum<'c>>,
    /// Of the region that is being translated.
    values: FxHashMap<Value, BasicValueEnum<'c>>,
    addresses: FxHashMap<&'static str, PointerValue<'c>>,
    intrinsics: FxHashMap<(String, String), FunctionValue<'c>>,
    symbols: Symbols,
}

impl Translator<'_, '_> {
    /// Does a step for an op, and blames that op if it fails.
    fn for_op<T>(&mut self, op: Op, step: impl FnOnce(&mut Self) -> Outcome<T>) -> Result<T> {
        step(self).map_err(|Refusal(cause)| op.error(self.ir, cause))
    }
}

/// Names the first op that is not lowered. A cast is only the trace of one, so it comes last.
fn check_lowered(ir: &Ir, module: Op) -> Result<()> {
    let foreign = module.descendants(ir).into_iter().filter(|op| *op != module && op.def(ir).dialect_name() != "llvm");
    let rank = |op: &Op| (op.is::<UnrealizedConversionCastOp>(ir), op.def(ir).dialect_name() == "cf");
    foreign.min_by_key(rank).map_or(Ok(()), |op| {
        let types = Type::function(&op.operand_types(ir), &op.result_types(ir));
        let ty = op.attr(ir, "function_type").and_then(|ty| ty.as_type()).unwrap_or(types);
        Err(op.error(ir, format_args!("of type '{ty}' has no lowering to LLVM")))
    })
}

pub(super) fn translate<'c>(
    ir: &Ir,
    source: Op,
    context: &'c Context,
    module: &Module<'c>,
    options: &Options,
) -> Result<Symbols> {
    check_lowered(ir, source)?;
    // The builder folds constants, but only while it stands in some block.
    let scratch = context.create_module("constants");
    let block = context.append_basic_block(scratch.add_function("", context.void_type().fn_type(&[], false), None), "");
    let debug = options.debug_lines.then(|| DebugLines::new(context, module, source.loc(ir), options.opt_level > 0));
    let (builder, (types, values, addresses, intrinsics, symbols)) = (context.create_builder(), Default::default());
    let mut translator =
        Translator { ir, context, module, builder, debug, types, values, addresses, intrinsics, symbols };
    translator.symbols.module = Some(source.loc(ir));
    translator.builder.position_at_end(block);
    translator.symbols(&source.regions(ir).iter().flat_map(|region| region.ops(ir)).collect::<Vec<_>>())?;
    translator.debug.iter().for_each(DebugLines::finish);
    module.verify().map_err(|cause| {
        let broken =
            module.get_functions().find(|function| function.count_basic_blocks() > 0 && !function.verify(false));
        let loc =
            broken.map_or(source.loc(ir), |function| translator.symbols.loc(&function.get_name().to_string_lossy()));
        Error::new(loc, format!("LLVM's verifier refuses this: {}", cause.to_string_lossy().trim_end()))
    })?;
    translator.add_bfloat_rounding()?;
    Ok(translator.symbols)
}
