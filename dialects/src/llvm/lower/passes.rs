//! The passes that lower to `llvm`, and their options.

use std::sync::LazyLock;

use terrace::{ConversionTarget, Ir, Op, Pass, PatternSet, Result};

use super::storage::Heap;
use super::{DIALECTS, add_memref, collect, func, patterns, storage, type_converter, vector};
use crate::llvm::*;
use crate::vector::lower::refuse;

fn convert(op: Op, ir: &mut Ir, patterns: &PatternSet) -> Result<()> {
    ir.convert_partially(op, &ConversionTarget::new().legal_dialect::<LLVMDialect>(), patterns, &type_converter())
}

fn check_width(pass: &impl Pass, bits: u32) -> Result<()> {
    refuse(pass, format_args!("index-bitwidth={bits}"), !matches!(bits, 0 | 64))
}

fn of_dialects(names: &[impl AsRef<str>]) -> PatternSet {
    let chosen = DIALECTS.iter().filter(|(name, _)| names.iter().any(|wanted| wanted.as_ref() == *name));
    collect(|set| chosen.for_each(|(_, add)| add(set)))
}

macro_rules! passes {
    ($($pass:ident $(($width:ident))? = $patterns:expr;)*) => {$(
        impl Pass for $pass {
            fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
                static PATTERNS: LazyLock<PatternSet> = LazyLock::new(|| $patterns);
                $(check_width(self, self.$width)?;)?
                convert(op, ir, &PATTERNS)
            }
        }
    )*};
}
passes! {
    ConvertArithToLlvm(index_width) = of_dialects(&["arith"]);
    ConvertCfToLlvm(index_width) = of_dialects(&["cf"]);
    ConvertUbToLlvm(index_width) = of_dialects(&["ub"]);
    ConvertIndexToLlvm(index_width) = of_dialects(&["index"]);
    ConvertAsyncToLlvm = of_dialects(&["async"]);
    ConvertMathToLlvm = of_dialects(&["math"]);
    ConvertAllocaScopeToLlvm = collect(storage::add_scope);
}

impl Pass for ConvertToLlvm {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        static ALL: LazyLock<PatternSet> = LazyLock::new(patterns);
        refuse(self, "dynamic", self.dynamic)?;
        for name in &self.dialects {
            refuse(self, format_args!("filter-dialects={name}"), DIALECTS.iter().all(|(known, _)| known != name))?;
        }
        if self.dialects.is_empty() && !self.check_allocations {
            return convert(op, ir, &ALL);
        }
        let (mut set, heap) = (PatternSet::new(), Heap { is_checked: self.check_allocations, ..Heap::default() });
        let is_chosen = |name: &str| self.dialects.is_empty() || self.dialects.iter().any(|wanted| wanted == name);
        for (name, add) in DIALECTS.iter().filter(|(name, _)| is_chosen(name)) {
            if *name == "memref" { add_memref(&mut set, heap) } else { add(&mut set) }
        }
        convert(op, ir, &set)
    }
}

impl Pass for ConvertFuncToLlvm {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        check_width(self, self.index_width)?;
        convert(op, ir, &collect(|set| func::add(set, self.bare_pointers)))
    }
}

impl Pass for FinalizeMemRefToLlvm {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        check_width(self, self.index_width)?;
        let heap = Heap { is_aligned: self.aligned_alloc, is_generic: self.generic_functions, is_checked: false };
        convert(op, ir, &collect(|set| add_memref(set, heap)))
    }
}

impl Pass for ConvertVectorToLlvm {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let extensions =
            [("amx", self.amx), ("arm-bf16", self.arm_bf16), ("arm-i8mm", self.arm_i8mm), ("arm-neon", self.arm_neon)];
        for (name, is_set) in extensions.into_iter().chain([("arm-sve", self.arm_sve), ("x86vector", self.x86vector)]) {
            refuse(self, format_args!("enable-{name}"), is_set)?;
        }
        refuse(
            self,
            format_args!("vector-contract-lowering={}", self.contractions),
            self.contractions != "outerproduct",
        )?;
        refuse(self, format_args!("vector-transpose-lowering={}", self.transposes), self.transposes != "eltwise")?;
        convert(op, ir, &collect(|set| vector::add(set, self.reassociate)))
    }
}
