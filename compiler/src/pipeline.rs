//! The road from the bundled dialects to `llvm`.

use std::fmt;

use terrace::{Ir, ModuleOp, Op, PassManager, Result, Type};
use terrace_dialects::func::FuncOp;
use terrace_dialects::linalg::AnyLinalgOp;

/// What the sizes of tiles and vectors are chosen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Processor {
    /// The width of a vector register, or the least one if it is scalable.
    pub vector_bits: u32,
    /// How many vector registers there are.
    pub registers: u32,
    /// Whether their width is known only when the program runs.
    pub is_scalable: bool,
    /// Whether a load or a store can leave out lanes.
    pub has_masks: bool,
    /// Whether one instruction multiplies and adds.
    pub has_fma: bool,
    /// The size of a core's second cache.
    pub cache_bytes: u32,
}

impl Default for Processor {
    /// The least of those that have vectors.
    fn default() -> Self {
        Processor {
            vector_bits: 128,
            registers: 16,
            is_scalable: false,
            has_masks: false,
            has_fma: false,
            cache_bytes: 256 << 10,
        }
    }
}

/// The passes that take a module of the bundled dialects, at any level, to the `llvm` dialect. It displays as a
/// `--pass-pipeline`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Pipeline {
    /// What to block and vectorise structured ops for. Without one, they become plain loops.
    pub processor: Option<Processor>,
    /// Whether parallel loops run on the JIT's threads.
    pub uses_threads: bool,
}

const TO_BUFFERS: &str = "\
    mark-manual-deallocation,convert-elementwise-to-linalg,linalg-decompose-ops,canonicalize,\
    linalg-generalize-named-ops,linalg-fuse-elementwise-ops,\
    one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},\
    canonicalize,drop-equivalent-buffer-results,canonicalize,buffer-loop-hoisting,\
    buffer-deallocation-pipeline,convert-bufferization-to-memref,convert-copies-to-linalg";

const TO_LLVM: &str = "\
    async-to-async-runtime,convert-alloca-scope-to-llvm,convert-scf-to-cf,convert-to-llvm{check-allocations},\
    reconcile-unrealized-casts";

fn needs_tensor_stage(ir: &Ir, op: Op) -> bool {
    let signature = op.cast::<FuncOp>(ir).map(|function| function.function_type(ir));
    let declared = signature.into_iter().flat_map(|ty| ty.inputs().iter().chain(ty.results())).copied();
    op.result_types(ir).into_iter().chain(declared).any(Type::is_tensor)
        || op.interface::<AnyLinalgOp>(ir).is_some()
        || matches!(op.def(ir).dialect_name(), "bufferization" | "linalg")
}

fn on_module(passes: &str) -> Result<PassManager> {
    PassManager::parse(&format!("builtin.module({passes})"))
}

/// Calls are inlined first, so that what they compute can be fused.
pub(crate) fn lower_any_stablehlo(ir: &mut Ir, module: ModuleOp) -> Result<()> {
    let has_any =
        module.descendants(ir).into_iter().any(|op| matches!(op.def(ir).dialect_name(), "stablehlo" | "chlo"));
    if has_any { on_module("inline,cse,stablehlo-legalize-to-linalg{bf16-as-bits}")?.run(module, ir) } else { Ok(()) }
}

impl Pipeline {
    pub(crate) fn tensor_passes(&self) -> String {
        let Some(Processor { vector_bits, registers, is_scalable, has_masks, has_fma, cache_bytes }) = self.processor
        else {
            return format!("{TO_BUFFERS},convert-linalg-to-loops");
        };
        let registers = format!("vector-bits={vector_bits} registers={registers} scalable={is_scalable}");
        format!(
            "{TO_BUFFERS},math-polynomial-approximation{{only-in=linalg.generic}},linalg-merge-loops,\
             linalg-block{{{registers} cache-bytes={cache_bytes}}},\
             linalg-vectorize{{{registers} masks={has_masks} fuse-multiply-add={has_fma}}},\
             convert-linalg-to-loops,canonicalize,cse"
        )
    }

    fn loop_passes(&self) -> String {
        format!("lower-affine,{}{TO_LLVM}", if self.uses_threads { "async-parallel-for," } else { "" })
    }

    /// The first part: from tensors and structured ops to loops over buffers, which they free. The program's own
    /// memrefs stay its own to free.
    pub fn tensors_to_loops(&self) -> Result<PassManager> {
        on_module(&self.tensor_passes())
    }

    /// The second part, which is all that the core dialects need.
    pub fn loops_to_llvm(&self) -> Result<PassManager> {
        on_module(&self.loop_passes())
    }

    /// Runs the parts that the module needs.
    pub fn run(&self, ir: &mut Ir, module: ModuleOp) -> Result<()> {
        lower_any_stablehlo(ir, module)?;
        if module.descendants(ir).into_iter().any(|op| needs_tensor_stage(ir, op)) {
            self.tensors_to_loops()?.run(module, ir)?;
        }
        self.loops_to_llvm()?.run(module, ir)
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "builtin.module({},{})", self.tensor_passes(), self.loop_passes())
    }
}
