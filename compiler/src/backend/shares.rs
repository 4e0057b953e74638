//! Generates a module's machine code on several threads, as objects that the JIT links together.

use inkwell::GlobalVisibility;
use inkwell::module::{Linkage, Module};
use inkwell::targets::FileType;
use inkwell::values::{FunctionValue, GlobalValue};
use itertools::Itertools;
use terrace::Result;

use super::optimise::Rest;
use super::{Compiled, failure, target};

/// A thread reads the whole module again, which so many instructions of its own repay.
const LEAST_INSTRUCTIONS: usize = 300;

fn size(function: FunctionValue) -> usize {
    function.get_basic_block_iter().map(|block| block.get_instructions().count()).sum()
}

fn definitions<'c>(module: &Module<'c>) -> impl Iterator<Item = GlobalValue<'c>> {
    let functions = module.get_functions().map(FunctionValue::as_global_value);
    functions.chain(module.get_globals()).filter(|symbol| !symbol.is_declaration())
}

/// The share of each function, in order. The largest go first, each to the share that has least.
fn deal(sizes: &[usize], count: usize) -> Vec<usize> {
    let (mut loads, mut shares) = (vec![0; count], vec![0; sizes.len()]);
    for function in (0..sizes.len()).sorted_by_key(|function| std::cmp::Reverse(sizes[*function])) {
        shares[function] = loads.iter().position_min().unwrap_or(0);
        loads[shares[function]] += sizes[function];
    }
    shares
}

impl Compiled {
    /// The object with the functions of one share. The first also has the data.
    fn share(&self, module: &Module, shares: &[usize], own: usize, rest: Rest) -> Result<Vec<u8>> {
        let functions = module.get_functions().map(FunctionValue::as_global_value).zip(shares.iter().copied());
        for (symbol, share) in functions.chain(module.get_globals().map(|global| (global, 0))) {
            if share != own && !symbol.is_declaration() {
                symbol.set_linkage(Linkage::AvailableExternally);
            }
        }
        let machine = target::machine(&self.options, true)?;
        rest.run(module, &machine)?;
        let object = machine.write_to_memory_buffer(module, FileType::Object);
        Ok(object.map_err(failure)?.as_slice().to_vec())
    }

    /// The objects of a module that is optimised, but for the rest.
    pub(super) fn objects(&self, module: &Module, rest: Rest) -> Result<Vec<Vec<u8>>> {
        let sizes = module.get_functions().map(size).collect_vec();
        let is_plain = |symbol: GlobalValue| {
            matches!(symbol.get_linkage(), Linkage::External | Linkage::Internal | Linkage::Private)
                && symbol.get_comdat().is_none()
                && !symbol.is_thread_local()
                && !symbol.get_name().is_empty()
        };
        let most = if definitions(module).all(is_plain) { rayon::current_num_threads() } else { 1 };
        let count = (sizes.iter().sum::<usize>() / LEAST_INSTRUCTIONS).min(definitions(module).count()).clamp(1, most);
        let shares = deal(&sizes, count);
        if shares.iter().zip(&sizes).all(|(share, size)| *share == 0 || *size == 0) {
            return Ok(vec![self.share(module, &vec![0; sizes.len()], 0, rest)?]);
        }
        for symbol in definitions(module).filter(|symbol| symbol.get_linkage() != Linkage::External) {
            symbol.set_linkage(Linkage::External);
            symbol.set_visibility(GlobalVisibility::Hidden);
        }
        let (bitcode, shares) = (module.write_bitcode_to_memory(), &shares);
        let bitcode = bitcode.as_slice();
        std::thread::scope(|scope| {
            let other =
                |own| scope.spawn(move || self.with_copy(bitcode, |module| self.share(module, shares, own, rest)));
            let others = (1..count).map(other).collect_vec();
            let first = self.share(module, shares, 0, rest);
            let others =
                others.into_iter().map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            std::iter::once(first).chain(others).collect()
        })
    }
}
