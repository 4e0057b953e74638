//! Calls of functions, intrinsics and inline assembly.

use inkwell::InlineAsmDialect;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::basic_block::BasicBlock;
use inkwell::intrinsics::Intrinsic;
use inkwell::llvm_sys::LLVMTailCallKind;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::types::{BasicTypeEnum, FunctionType};
use inkwell::values::{BasicMetadataValueEnum, BasicValueEnum, CallSiteValue, FunctionValue, PointerValue};
use itertools::Itertools;
use terrace::schema::Presence;
use terrace::{Attr, List, Op};
use terrace_dialects::llvm::{self, CallingConventionAttr, InlineAsmOp, InvokeOp, TailCallKind, TailCallKindAttr};

use super::types::c_name;
use super::{Outcome, Translator, raw, refuse, unsupported};

/// These only say what is true anyway, or describe variables to a debugger.
const IGNORED: [&str; 4] = ["experimental.noalias.scope.decl", "dbg.declare", "dbg.value", "dbg.label"];

/// Where LLVM's name is not the op's.
const RENAMED: [(&str, &str); 3] = [("vastart", "va_start"), ("vaend", "va_end"), ("vacopy", "va_copy")];

type Arguments<'c> = List<BasicValueEnum<'c>>;

impl<'c> Translator<'_, 'c> {
    /// The type of a function that takes just these arguments, and gives the op's result.
    fn type_for(&mut self, op: Op, arguments: &[BasicValueEnum<'c>]) -> Outcome<FunctionType<'c>> {
        let inputs = arguments.iter().map(|argument| argument.get_type().into()).collect_vec();
        self.signature(&inputs, op.result_types(self.ir).first().copied(), false)
    }

    /// What a call or an invoke calls, its type, and its arguments.
    fn callee(&mut self, op: Op) -> Outcome<(PointerValue<'c>, FunctionType<'c>, Arguments<'c>)> {
        let (ir, mut arguments) = (self.ir, self.values(&op.operand_group(self.ir, 0))?);
        if op.attr(ir, "op_bundle_tags").and_then(Attr::as_array).is_some_and(|tags| !tags.is_empty()) {
            return unsupported("operand bundles");
        }
        let ty =
            |this: &mut Self, arguments: &[_]| match op.attr(ir, "var_callee_type").and_then(|ty| ty.as_type()?.cast())
            {
                Some(variadic) => this.function_type(variadic),
                None => this.type_for(op, arguments),
            };
        let callee = match (op.cast::<InlineAsmOp>(ir), op.cast::<llvm::CallIntrinsicOp>(ir), op.attr(ir, "callee")) {
            (Some(assembly), ..) => {
                let syntax =
                    (assembly.asm_dialect(ir) == Some(llvm::AsmDialect::Intel)).then_some(InlineAsmDialect::Intel);
                let (text, constraints) = (assembly.asm_string(ir).into(), assembly.constraints(ir).into());
                let (has_effects, aligns) = (assembly.has_side_effects(ir), assembly.is_align_stack(ir));
                self.context.create_inline_asm(
                    ty(self, &arguments)?,
                    text,
                    constraints,
                    has_effects,
                    aligns,
                    syntax,
                    false,
                )
            }
            (_, Some(call), _) => {
                let ty = ty(self, &arguments)?;
                self.declare_intrinsic(call.intrin(ir), ty)?.as_global_value().as_pointer_value()
            }
            (.., Some(name)) => match name.as_symbol().and_then(|name| self.addresses.get(&*name.root)) {
                Some(address) => *address,
                None => return refuse(format_args!("names {name}, which is no function")),
            },
            _ => arguments.remove(0).into_pointer_value(),
        };
        Ok((callee, ty(self, &arguments)?, arguments))
    }

    fn finish_call(&mut self, op: Op, call: CallSiteValue<'c>) -> Outcome<Option<BasicValueEnum<'c>>> {
        if let Some(convention) = op.attr(self.ir, "CConv").and_then(Attr::cast::<CallingConventionAttr>) {
            call.set_call_convention(convention.value().bits() as u32);
        }
        match op.attr(self.ir, "TailCallKind").and_then(Attr::cast).map(TailCallKindAttr::value) {
            Some(TailCallKind::Tail) => call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindTail),
            Some(TailCallKind::Musttail) => call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindMustTail),
            Some(TailCallKind::Notail) => call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindNoTail),
            _ => {}
        }
        self.attributes(op)?.into_iter().for_each(|(place, attribute)| call.add_attribute(place, attribute));
        Ok(call.try_as_basic_value().basic())
    }

    pub(super) fn call(&mut self, op: Op) -> Outcome<Option<BasicValueEnum<'c>>> {
        let (callee, ty, arguments) = self.callee(op)?;
        let arguments = arguments.into_iter().map(BasicMetadataValueEnum::from).collect_vec();
        let call = self.builder.build_indirect_call(ty, callee, &arguments, "")?;
        self.finish_call(op, call)
    }

    pub(super) fn invoke(&mut self, op: InvokeOp, normal: BasicBlock<'c>, unwind: BasicBlock<'c>) -> Outcome<()> {
        let (callee, ty, arguments) = self.callee(*op)?;
        let call = self.builder.build_indirect_invoke(ty, callee, &arguments, normal, unwind, "")?;
        let result = self.finish_call(*op, call)?;
        self.values.extend(op.returned(self.ir).zip(result));
        Ok(())
    }

    pub(super) fn landing_pad(
        &self,
        op: Op,
        ty: BasicTypeEnum<'c>,
        clauses: &[BasicValueEnum<'c>],
    ) -> Outcome<BasicValueEnum<'c>> {
        let function = self.builder.get_insert_block().and_then(BasicBlock::get_parent);
        let Some(personality) = function.and_then(FunctionValue::get_personality_function) else {
            return refuse("needs a function with a personality");
        };
        Ok(self.builder.build_landing_pad(ty, personality, clauses, op.attr(self.ir, "cleanup").is_some(), "")?)
    }

    /// An overloaded intrinsic has its types in its name. LLVM's reader works that name out for any intrinsic, and
    /// unlike its C interface it survives a type that is wrong.
    fn mangled_name(&self, name: &str, ty: FunctionType<'c>) -> Option<String> {
        let result = ty.get_return_type().map_or("void".into(), |result| result.print_to_string().to_string());
        let inputs = ty.get_param_types().iter().map(|input| input.print_to_string().to_string()).collect_vec();
        let zeros = inputs.iter().map(|input| format!("{input} zeroinitializer")).join(", ");
        let declaration = format!("declare {result} @{name}({})", inputs.join(", "));
        let probe = format!("{declaration} define void @probe() {{ call {result} @{name}({zeros}) ret void }}");
        let module = self
            .context
            .create_module_from_ir(MemoryBuffer::create_from_memory_range_copy(probe.as_bytes(), ""))
            .ok()?;
        // The zeros may be wrong in other ways, which say nothing of the real call.
        if module.verify().is_err_and(|cause| cause.to_string_lossy().starts_with("Intrinsic has incorrect")) {
            return None;
        }
        let function = module.get_functions().find(|it| it.get_intrinsic_id() != 0 && it.get_type() == ty)?;
        Some(function.get_name().to_string_lossy().into_owned())
    }

    fn declare_intrinsic(&mut self, name: &str, ty: FunctionType<'c>) -> Outcome<FunctionValue<'c>> {
        let key = (name.to_owned(), ty.print_to_string().to_string());
        if let Some(known) = self.intrinsics.get(&key) {
            return Ok(*known);
        }
        let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte));
        if !is_plain || Intrinsic::find(name).is_none() {
            return refuse(format_args!("calls '{name}', which is none of LLVM's intrinsics"));
        }
        let full_name = self.mangled_name(name, ty);
        let Some(full_name) = full_name else {
            return refuse(format_args!("calls '{name}' with the type '{}', which it cannot have", key.1));
        };
        let function = self
            .module
            .get_function(c_name(&full_name)?)
            .unwrap_or_else(|| self.module.add_function(&full_name, ty, None));
        if function.get_type() != ty {
            return refuse(format_args!("calls '{full_name}', which is also used with another type"));
        }
        self.intrinsics.insert(key, function);
        Ok(function)
    }

    /// An `llvm.intr.*` op. Its arguments are its operands, and then its required attributes.
    pub(super) fn intrinsic(&mut self, op: Op) -> Outcome<Option<BasicValueEnum<'c>>> {
        let (ir, name) = (self.ir, &op.name(self.ir)["llvm.intr.".len()..]);
        if IGNORED.contains(&name) {
            return Ok(None);
        }
        if let Some(cast) = name.strip_prefix("experimental.constrained.") {
            // The attributes only describe the processor's mode, and the plain cast obeys that mode.
            return self.computed(op, cast, &self.values(&op.operands(ir))?).map(Some);
        }
        let (mut arguments, mut alignment) = (self.values(&op.operands(ir))?, None);
        for slot in op.def(ir).schema.slots.iter().filter(|slot| slot.presence == Presence::Required) {
            match op.attr(ir, slot.name).and_then(|attr| attr.ty().map(|ty| (attr, ty))) {
                Some((attr, _)) if slot.name == "alignment" => {
                    alignment = attr.as_i64().filter(|it| *it > 0 && it.count_ones() == 1)
                }
                Some((attr, ty)) if slot.name != "op_bundle_sizes" => arguments.push(self.constant(attr, ty)?),
                _ => {}
            }
        }
        match name {
            "ssa.copy" => return Ok(Some(arguments[0])),
            "assume" => arguments.truncate(1),
            "invariant.start" => arguments.swap(0, 1),
            "invariant.end" => arguments.swap(1, 2),
            "masked.load" | "masked.gather" if arguments.len() == 2 => {
                arguments.push(raw::poison(self.ty(op.result_types(ir)[0])?))
            }
            _ => {}
        }
        let own_name = RENAMED.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new);
        let ty = self.type_for(op, &arguments)?;
        let function = self.declare_intrinsic(&format!("llvm.{own_name}"), ty)?;
        let call = self.builder.build_call(function, &arguments.into_iter().map_into().collect_vec(), "")?;
        if let Some(alignment) = alignment {
            // The masked accesses. One that gives nothing takes its value before its address.
            let attribute =
                self.context.create_enum_attribute(Attribute::get_named_enum_kind_id("align"), alignment as u64);
            call.add_attribute(AttributeLoc::Param(u32::from(op.result_count(ir) == 0)), attribute);
        }
        self.finish_call(op, call)
    }
}
