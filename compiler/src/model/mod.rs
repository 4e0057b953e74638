//! Models: functions from tensors to tensors, which take and give [`Array`]s, or are called from C.

mod array;
mod entry;
mod export;

use terrace::{Error, Ir, Loc, ModuleOp, PassManager, Result, Type};
use terrace_dialects::func::FuncOp;

pub use self::array::Array;
use crate::backend::{Options, Program};
use crate::pipeline;

/// The function that takes a buffer for each argument and result.
const ENTRY: &str = "terrace.model";

/// A function whose arguments and results are tensors with static shapes, or numbers, which count as tensors of rank 0.
#[derive(Clone, Debug)]
pub struct Model {
    module: ModuleOp,
    name: &'static str,
    loc: Loc,
    inputs: Vec<Type>,
    results: Vec<Type>,
}

/// A model that is compiled and linked into this process.
pub struct LinkedModel {
    model: Model,
    program: Program,
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Model {
    /// The function with that name, in a module that has been verified.
    pub fn find(ir: &Ir, module: ModuleOp, name: &str) -> Result<Model> {
        let function =
            module.symbol(ir, name).and_then(|op| op.cast::<FuncOp>(ir)).filter(|it| !it.body(ir).is_empty(ir));
        let function =
            function.ok_or_else(|| Error::new(module.loc(ir), format!("the entry point '{name}' is not defined")))?;
        let (name, loc, ty) = (function.sym_name(ir), function.loc(ir), function.function_type(ir));
        let as_tensor = |ty: &Type| {
            let tensor = if ty.is_shaped() { *ty } else { Type::tensor(&[], *ty) };
            let refusal = || Error::new(loc, format!("'{name}' takes or gives '{ty}', which no array can hold"));
            array::byte_count(tensor).map(|_| tensor).ok_or_else(refusal)
        };
        let [inputs, results] =
            [ty.inputs(), ty.results()].map(|types| types.iter().map(as_tensor).collect::<Result<_>>());
        Ok(Model { module, name, loc, inputs: inputs?, results: results? })
    }

    /// The tensor type of each argument.
    pub fn input_types(&self) -> &[Type] {
        &self.inputs
    }

    /// The tensor type of each result.
    pub fn result_types(&self) -> &[Type] {
        &self.results
    }

    /// Says what was expected and what was given, unless the model takes these.
    pub fn check(&self, inputs: &[Array]) -> Result<()> {
        let mismatch = |what: String| Err(Error::new(self.loc, format!("'{}' takes {what}", self.name)));
        if inputs.len() != self.inputs.len() {
            return mismatch(format!(
                "{}, {:?}, but was given {}",
                counted(self.inputs.len(), "input"),
                self.inputs,
                inputs.len()
            ));
        }
        match (1..).zip(self.inputs.iter().zip(inputs)).find(|(_, (wanted, given))| **wanted != given.ty()) {
            Some((number, (wanted, given))) => {
                mismatch(format!("'{wanted}' as input {number}, but was given '{}'", given.ty()))
            }
            None => Ok(()),
        }
    }

    /// Leaves a module of the core dialects whose only public function is [`ENTRY`].
    fn prepare(&self, ir: &mut Ir) -> Result<()> {
        entry::isolate(ir, self)?;
        pipeline::lower_any_stablehlo(ir, self.module)?;
        entry::take_buffers(ir, self.module);
        PassManager::on::<ModuleOp>().add_pipeline("symbol-dce")?.run(self.module, ir)
    }

    /// Lowers the module in place, and compiles it for this process.
    pub fn link(self, ir: &mut Ir, options: &Options) -> Result<LinkedModel> {
        self.prepare(ir)?;
        Ok(LinkedModel { program: Program::new(ir, self.module, options)?, model: self })
    }
}

impl LinkedModel {
    /// Arrays for the results, which any number of calls can write to.
    pub fn new_results(&self) -> Result<Vec<Array>> {
        self.model.results.iter().map(|ty| Array::zeros(*ty)).collect()
    }

    /// Runs the model, if the arrays have its types.
    ///
    /// # Safety
    ///
    /// The model must be free of undefined behaviour, as one of only `stablehlo`, `chlo` and `func` ops is, unless it
    /// recurses without end.
    #[allow(unsafe_code)]
    pub unsafe fn call(&self, inputs: &[Array], results: &mut [Array]) -> Result<()> {
        let Model { name, loc, results: wanted, .. } = &self.model;
        self.model.check(inputs)?;
        let given: Vec<Type> = results.iter().map(Array::ty).collect();
        if given != *wanted {
            return Err(Error::new(*loc, format!("'{name}' gives {wanted:?}, not {given:?}")));
        }
        let read = inputs.iter().map(|array| array.bytes().as_ptr());
        let buffers: Vec<*const u8> =
            read.chain(results.iter_mut().map(|it| it.bytes_mut().as_mut_ptr().cast_const())).collect();
        // SAFETY: each buffer has its memref's size, and the entry point only reads the inputs.
        unsafe { self.program.call_with_buffers(ENTRY, &buffers) };
        Ok(())
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/stablehlo.md")]
struct Manual;
