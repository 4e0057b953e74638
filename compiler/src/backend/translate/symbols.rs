//! The ops at the top of a module.

use inkwell::comdat::ComdatSelectionKind;
use inkwell::module::Linkage;
use inkwell::values::{BasicValue, BasicValueEnum, GlobalValue, UnnamedAddress};
use inkwell::{AddressSpace, GlobalVisibility};
use itertools::Itertools;
use terrace::define::FromAttr;
use terrace::{Attr, Op, Result};
use terrace_dialects::llvm::{self, ComdatKind, FuncOp, GlobalOp, LinkVisibility, UnnamedAddr};

use super::types::{address_space, c_name};
use super::{Outcome, Translator, raw, refuse};

/// An op's alignment, if it has one other than zero.
pub(super) fn alignment(ir: &terrace::Ir, op: Op) -> Outcome<Option<u32>> {
    let Some(given) = op.attr(ir, "alignment").and_then(Attr::as_i64).filter(|given| *given != 0) else {
        return Ok(None);
    };
    let valid = u32::try_from(given).ok().filter(|alignment| alignment.is_power_of_two());
    valid.map_or_else(
        || refuse(format_args!("needs a power of 2 below 2^32 as its alignment, not {given}")),
        |it| Ok(Some(it)),
    )
}

fn linkage(linkage: llvm::Linkage) -> Linkage {
    match linkage {
        llvm::Linkage::External => Linkage::External,
        llvm::Linkage::AvailableExternally => Linkage::AvailableExternally,
        llvm::Linkage::Linkonce => Linkage::LinkOnceAny,
        llvm::Linkage::LinkonceOdr => Linkage::LinkOnceODR,
        llvm::Linkage::Weak => Linkage::WeakAny,
        llvm::Linkage::WeakOdr => Linkage::WeakODR,
        llvm::Linkage::Appending => Linkage::Appending,
        llvm::Linkage::Internal => Linkage::Internal,
        llvm::Linkage::Private => Linkage::Private,
        llvm::Linkage::ExternWeak => Linkage::ExternalWeak,
        llvm::Linkage::Common => Linkage::Common,
    }
}

impl<'c> Translator<'_, 'c> {
    /// Declares every symbol, and then defines the globals and the functions.
    pub(super) fn symbols(&mut self, ops: &[Op]) -> Result<()> {
        let (ir, mut globals, mut functions) = (self.ir, Vec::new(), Vec::new());
        for op in ops.iter().copied() {
            self.for_op(op, |this| {
                match (op.cast::<GlobalOp>(ir), op.cast::<FuncOp>(ir), op.name(ir)) {
                    (Some(global), ..) => globals.push((global, this.declare_global(global)?)),
                    (_, Some(function), _) => functions.push((function, this.declare_function(function)?)),
                    (.., "llvm.comdat" | "llvm.mlir.global_ctors" | "llvm.mlir.global_dtors") => {}
                    _ => return refuse("is not supported by the back end at the top of a module"),
                }
                Ok(())
            })?;
        }
        globals.into_iter().try_for_each(|(op, global)| self.define_global(op, global))?;
        self.symbols.constructors = self.structors(ops, "ctors");
        self.symbols.destructors = self.structors(ops, "dtors").into_iter().rev().collect();
        functions.into_iter().try_for_each(|(op, function)| self.define_function(op, function))
    }

    fn declare_function(&mut self, op: FuncOp) -> Outcome<inkwell::values::FunctionValue<'c>> {
        let (ir, ty) = (self.ir, self.function_type(op.signature(self.ir))?);
        let function = self.module.add_function(c_name(op.sym_name(ir))?, ty, Some(linkage(op.linkage(ir))));
        function.set_call_conventions(op.c_conv(ir).bits() as u32);
        self.attributes(*op)?.into_iter().for_each(|(place, attribute)| function.add_attribute(place, attribute));
        if let Some(collector) = op.garbage_collector(ir) {
            function.set_gc(c_name(collector)?);
        }
        if !op.body(ir).is_empty(ir) {
            self.symbols.definitions.insert(op.sym_name(ir), op.signature(ir));
        }
        self.describe(*op, function.as_global_value()).map(|()| function)
    }

    fn declare_global(&mut self, op: GlobalOp) -> Outcome<GlobalValue<'c>> {
        let (ir, ty) = (self.ir, self.ty(op.global_type(self.ir))?);
        let global =
            self.module.add_global(ty, Some(address_space(op.addr_space(ir) as u32)?), c_name(op.sym_name(ir))?);
        global.set_linkage(linkage(op.linkage(ir)));
        global.set_constant(op.constant(ir));
        global.set_thread_local(op.thread_local(ir));
        global.set_externally_initialized(op.externally_initialized(ir));
        self.describe(*op, global).map(|()| global)
    }

    /// Sets what functions and globals have in common.
    fn describe(&mut self, op: Op, symbol: GlobalValue<'c>) -> Outcome<()> {
        let (ir, name) = (self.ir, op.symbol_name(self.ir).unwrap_or(""));
        self.addresses.insert(name, symbol.as_pointer_value());
        self.symbols.locations.insert(name, op.loc(ir));
        match op.attr(ir, "visibility_").and_then(LinkVisibility::from_attr) {
            Some(LinkVisibility::Hidden) => symbol.set_visibility(GlobalVisibility::Hidden),
            Some(LinkVisibility::Protected) => symbol.set_visibility(GlobalVisibility::Protected),
            _ => {}
        }
        match op.attr(ir, "unnamed_addr").and_then(UnnamedAddr::from_attr) {
            Some(UnnamedAddr::LocalUnnamedAddr) => symbol.set_unnamed_address(UnnamedAddress::Local),
            Some(UnnamedAddr::UnnamedAddr) => symbol.set_unnamed_address(UnnamedAddress::Global),
            _ => {}
        }
        alignment(ir, op)?.into_iter().for_each(|alignment| symbol.set_alignment(alignment));
        if let Some(section) = op.attr(ir, "section").and_then(Attr::as_str) {
            symbol.set_section(Some(c_name(section)?));
        }
        let selector = op.attr(ir, "comdat").and_then(|name| ir.lookup_symbol(op, name.as_symbol()?));
        if let Some(selector) = selector.and_then(|selector| selector.cast::<llvm::ComdatSelectorOp>(ir)) {
            let group = self.module.get_or_insert_comdat(c_name(selector.sym_name(ir))?);
            group.set_selection_kind(match selector.comdat(ir) {
                ComdatKind::Any => ComdatSelectionKind::Any,
                ComdatKind::Exactmatch => ComdatSelectionKind::ExactMatch,
                ComdatKind::Largest => ComdatSelectionKind::Largest,
                ComdatKind::Nodeduplicate => ComdatSelectionKind::NoDuplicates,
                ComdatKind::Samesize => ComdatSelectionKind::SameSize,
            });
            symbol.set_comdat(group);
        }
        Ok(())
    }

    fn define_global(&mut self, op: GlobalOp, global: GlobalValue<'c>) -> Result<()> {
        let (ir, ty) = (self.ir, op.global_type(self.ir));
        let is_elsewhere = matches!(op.linkage(ir), llvm::Linkage::External | llvm::Linkage::ExternWeak);
        let value = match (op.value(ir), op.initializer(ir).entry(ir)) {
            (Some(value), _) => self.for_op(*op, |this| this.constant(value, ty))?,
            (_, Some(block)) => self.initializer(op, block)?,
            _ if is_elsewhere => return Ok(()),
            // MLIR leaves it undefined, and the loader makes that zero.
            _ => self.for_op(*op, |this| this.sized_type(ty))?.const_zero(),
        };
        global.set_initializer(&value);
        Ok(())
    }

    fn initializer(&mut self, global: GlobalOp, block: terrace::Block) -> Result<BasicValueEnum<'c>> {
        let (ir, last) = (self.ir, block.terminator(self.ir));
        block.ops(ir).filter(|op| Some(*op) != last).try_for_each(|op| self.for_op(op, |this| this.instruction(op)))?;
        let value =
            last.map(|last| self.values[&last.operand(ir, 0)]).filter(|value| value.as_instruction_value().is_none());
        value.ok_or_else(|| global.error(ir, "has a region that does not fold to a constant"))
    }

    /// Makes LLVM's list of constructors or destructors, and gives their names by rising priority.
    fn structors(&mut self, ops: &[Op], list: &str) -> Vec<&'static str> {
        let (ir, context) = (self.ir, self.context);
        let entries =
            ops.iter().filter(|op| op.name(ir).strip_prefix("llvm.mlir.global_") == Some(list)).flat_map(|op| {
                let [functions, priorities, data] =
                    [list, "priorities", "data"].map(|name| op.attr(ir, name).and_then(Attr::as_array));
                itertools::izip!(functions.unwrap_or(&[]), priorities.unwrap_or(&[]), data.unwrap_or(&[]))
            });
        let null = context.ptr_type(AddressSpace::default()).const_null();
        let address =
            |symbol: &Attr| symbol.as_symbol().and_then(|it| self.addresses.get(&*it.root).copied()).unwrap_or(null);
        let (names, records): (Vec<_>, Vec<BasicValueEnum>) = entries
            .sorted_by_key(|(_, priority, _)| priority.as_i64())
            .filter_map(|(function, priority, data)| {
                let priority = context.i32_type().const_int(priority.as_i64()? as u64, true);
                let record =
                    context.const_struct(&[priority.into(), address(function).into(), address(data).into()], false);
                Some((function.as_symbol()?.root.as_str(), record.as_basic_value_enum()))
            })
            .unzip();
        if let Some(first) = records.first() {
            let array = raw::array(first.get_type(), &records);
            let global = self.module.add_global(array.get_type(), None, &format!("llvm.global_{list}"));
            global.set_linkage(Linkage::Appending);
            global.set_initializer(&array);
        }
        names
    }
}
