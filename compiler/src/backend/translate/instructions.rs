//! The ops inside a block, other than calls.

use inkwell::llvm_sys::LLVMAtomicRMWBinOp as Update;
use inkwell::types::{BasicTypeEnum, VectorType};
use inkwell::values::{BasicValue, BasicValueEnum, FastMathFlags, InstructionOpcode as Code, InstructionValue};
use inkwell::{AtomicOrdering, FloatPredicate, IntPredicate};
use terrace::define::FromAttr;
use terrace::{Attr, List, Op, Type, Value};
use terrace_dialects::llvm::{self, FastmathFlags, FastmathFlagsAttr, GEPOp, Index, OverflowFlags};

use super::bfloat::is_bfloat;
use super::symbols::alignment;
use super::{Outcome, Translator, raw, refuse, unsupported};

/// The tables below are in the order of the dialect's enums.
const INT_PREDICATES: [IntPredicate; 10] = {
    use IntPredicate::*;
    [EQ, NE, SLT, SLE, SGT, SGE, ULT, ULE, UGT, UGE]
};
const FLOAT_PREDICATES: [FloatPredicate; 16] = {
    use FloatPredicate::*;
    [PredicateFalse, OEQ, OGT, OGE, OLT, OLE, ONE, ORD, UEQ, UGT, UGE, ULT, ULE, UNE, UNO, PredicateTrue]
};
const ORDERINGS: [AtomicOrdering; 8] = {
    use AtomicOrdering::*;
    [NotAtomic, Unordered, Monotonic, Acquire, Acquire, Release, AcquireRelease, SequentiallyConsistent]
};
#[rustfmt::skip]
const UPDATES: [Update; 21] = {
    use Update::*;
    [
        LLVMAtomicRMWBinOpXchg, LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpSub, LLVMAtomicRMWBinOpAnd,
        LLVMAtomicRMWBinOpNand, LLVMAtomicRMWBinOpOr, LLVMAtomicRMWBinOpXor, LLVMAtomicRMWBinOpMax,
        LLVMAtomicRMWBinOpMin, LLVMAtomicRMWBinOpUMax, LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpFAdd,
        LLVMAtomicRMWBinOpFSub, LLVMAtomicRMWBinOpFMax, LLVMAtomicRMWBinOpFMin, LLVMAtomicRMWBinOpUIncWrap,
        LLVMAtomicRMWBinOpUDecWrap, LLVMAtomicRMWBinOpUSubCond, LLVMAtomicRMWBinOpUSubSat, LLVMAtomicRMWBinOpFMaximum,
        LLVMAtomicRMWBinOpFMinimum,
    ]
};

/// Applies a generic method of the builder to whichever of the kinds the values are.
macro_rules! by_kind {
    ($($kind:ident)|+, $values:expr, |$first:ident, $second:ident| $build:expr) => {
        match $values {
            $((BasicValueEnum::$kind($first), BasicValueEnum::$kind($second)) => $build?.as_basic_value_enum(),)+
            _ => return refuse("has operands of a kind that the back end does not support"),
        }
    };
}

fn binary_code(name: &str) -> Option<Code> {
    Some(match name {
        "add" => Code::Add,
        "sub" => Code::Sub,
        "mul" => Code::Mul,
        "udiv" => Code::UDiv,
        "sdiv" => Code::SDiv,
        "urem" => Code::URem,
        "srem" => Code::SRem,
        "and" => Code::And,
        "or" => Code::Or,
        "xor" => Code::Xor,
        "shl" => Code::Shl,
        "lshr" => Code::LShr,
        "ashr" => Code::AShr,
        "fadd" => Code::FAdd,
        "fsub" => Code::FSub,
        "fmul" => Code::FMul,
        "fdiv" => Code::FDiv,
        "frem" => Code::FRem,
        _ => return None,
    })
}

fn cast_code(name: &str) -> Option<Code> {
    Some(match name {
        "trunc" => Code::Trunc,
        "zext" => Code::ZExt,
        "sext" => Code::SExt,
        "fptrunc" => Code::FPTrunc,
        "fpext" => Code::FPExt,
        "sitofp" => Code::SIToFP,
        "uitofp" => Code::UIToFP,
        "fptosi" => Code::FPToSI,
        "fptoui" => Code::FPToUI,
        "ptrtoint" => Code::PtrToInt,
        "inttoptr" => Code::IntToPtr,
        "bitcast" => Code::BitCast,
        "addrspacecast" => Code::AddrSpaceCast,
        _ => return None,
    })
}

fn have_same_shape(first: Type, second: Type) -> bool {
    first.with_element(Type::I1) == second.with_element(Type::I1)
}

/// The dialect allows more than LLVM does, and LLVM folds a cast of a constant before it verifies anything.
fn is_valid_cast(code: Code, from: Type, to: Type) -> bool {
    let [old, new] = [from, to].map(|ty| ty.element().bit_width());
    let size = |ty: Type, width: Option<u32>| Some(ty.element_count().unwrap_or(1) * i64::from(width?));
    let is_float = |ty: Type| ty.element().float_kind().is_some();
    match code {
        Code::BitCast => from == to || size(from, old).is_some_and(|bits| Some(bits) == size(to, new)),
        _ if !have_same_shape(from, to) => false,
        Code::Trunc => new < old,
        Code::FPTrunc => is_float(from) && is_float(to) && new < old,
        Code::FPExt => is_float(from) && is_float(to) && new > old,
        Code::SIToFP | Code::UIToFP => from.element().is_integer() && is_float(to),
        _ => true,
    }
}

impl<'c> Translator<'_, 'c> {
    pub(super) fn value(&self, value: Value) -> Outcome<BasicValueEnum<'c>> {
        self.values.get(&value).copied().map_or_else(|| refuse("uses a value before it is defined"), Ok)
    }

    pub(super) fn values(&self, values: &[Value]) -> Outcome<List<BasicValueEnum<'c>>> {
        values.iter().map(|value| self.value(*value)).collect()
    }

    /// The number of an enum's case.
    fn case(&self, op: Op, name: &str) -> usize {
        op.attr(self.ir, name).and_then(Attr::as_i64).unwrap_or(0) as usize
    }

    pub(super) fn instruction(&mut self, op: Op) -> Outcome<()> {
        let (ir, operands) = (self.ir, self.values(&op.operands(self.ir))?);
        let name = op.name(ir).strip_prefix("llvm.").unwrap_or("");
        let result = match name {
            "call" | "call_intrinsic" | "inline_asm" => self.call(op)?,
            _ if name.starts_with("intr.") => self.intrinsic(op)?,
            "store" => {
                let store = self.builder.build_store(operands[1].into_pointer_value(), operands[0])?;
                return self.set_access(op, store);
            }
            "fence" => return Ok(_ = self.builder.build_fence(ORDERINGS[self.case(op, "ordering")], false, "")?),
            _ if op.result_count(ir) == 1 => Some(self.computed(op, name, &operands)?),
            _ => return refuse("is not supported by the back end"),
        };
        if let Some(result) = result {
            // The builder gives no new instruction where it folds.
            if let Some(instruction) = result.as_instruction_value().filter(|_| !operands.contains(&result)) {
                self.set_flags(op, instruction)?;
            }
            self.values.insert(op.result(ir, 0), result);
        }
        Ok(())
    }

    pub(super) fn computed(
        &mut self,
        op: Op,
        name: &str,
        operands: &[BasicValueEnum<'c>],
    ) -> Outcome<BasicValueEnum<'c>> {
        let (ir, result) = (self.ir, op.result(self.ir, 0).ty(self.ir));
        let (ty, b) = (self.sized_type(result)?, &self.builder);
        if let Some(code) = binary_code(name) {
            return Ok(b.build_binop(code, operands[0], operands[1], "")?);
        }
        if let Some(code) = cast_code(name) {
            let source = op.operand(ir, 0).ty(ir);
            let input = match code {
                _ if !is_valid_cast(code, source, result) => {
                    return refuse(format_args!("cannot cast '{source}' to '{result}'"));
                }
                Code::SIToFP | Code::UIToFP if is_bfloat(result) => {
                    self.round_to_odd(operands[0], source, code == Code::SIToFP)?
                }
                _ => operands[0],
            };
            return Ok(self.builder.build_cast(code, input, ty, "")?);
        }
        let attr = |name: &str| op.attr(ir, name).unwrap_or_else(Attr::unit);
        Ok(match name {
            "mlir.constant" => self.constant(attr("value"), result)?,
            "mlir.undef" => raw::undefined(ty),
            "mlir.poison" => raw::poison(ty),
            "mlir.zero" => ty.const_zero(),
            "mlir.addressof" => {
                match attr("global_name").as_symbol().and_then(|name| self.addresses.get(&*name.root)) {
                    Some(address) => address.as_basic_value_enum(),
                    None => return unsupported("a symbol that is neither a global nor a function"),
                }
            }
            "freeze" => raw::freeze(b, operands[0]),
            "fneg" => {
                by_kind!(FloatValue | VectorValue | ScalableVectorValue, (operands[0], operands[0]), |x, _same| b
                    .build_float_neg(x, ""))
            }
            "icmp" => by_kind!(
                IntValue | PointerValue | VectorValue | ScalableVectorValue,
                (operands[0], operands[1]),
                |x, y| { b.build_int_compare(INT_PREDICATES[self.case(op, "predicate")], x, y, "") }
            ),
            "fcmp" => by_kind!(FloatValue | VectorValue | ScalableVectorValue, (operands[0], operands[1]), |x, y| {
                b.build_float_compare(FLOAT_PREDICATES[self.case(op, "predicate")], x, y, "")
            }),
            "select" if op.operand(ir, 0).ty(ir) != Type::I1 && !have_same_shape(op.operand(ir, 0).ty(ir), result) => {
                return refuse("needs a condition of type 'i1' or with the shape of its result");
            }
            "select" => {
                by_kind!(IntValue | VectorValue | ScalableVectorValue, (operands[0], operands[0]), |x, _same| {
                    b.build_select(x, operands[1], operands[2], "")
                })
            }
            "extractvalue" => self.extract(operands[0], attr("position").as_dense_array().unwrap_or(&[]))?,
            "insertvalue" => self.insert(operands[0], operands[1], attr("position").as_dense_array().unwrap_or(&[]))?,
            "extractelement" => by_kind!(VectorValue | ScalableVectorValue, (operands[0], operands[0]), |x, _same| {
                b.build_extract_element(x, operands[1].into_int_value(), "")
            }),
            "insertelement" => by_kind!(VectorValue | ScalableVectorValue, (operands[0], operands[0]), |x, _same| {
                b.build_insert_element(x, operands[1], operands[2].into_int_value(), "")
            }),
            "shufflevector" => self.shuffle(operands, attr("mask").as_dense_array().unwrap_or(&[]))?,
            "va_arg" => b.build_va_arg(operands[0].into_pointer_value(), ty, "")?,
            "landingpad" => self.landing_pad(op, ty, operands)?,
            _ => self.memory(op, name, ty, operands)?,
        })
    }

    fn extract(&self, container: BasicValueEnum<'c>, position: &[i64]) -> Outcome<BasicValueEnum<'c>> {
        position.iter().try_fold(container, |container, index| {
            Ok(by_kind!(ArrayValue | StructValue, (container, container), |x, _same| self.builder.build_extract_value(
                x,
                *index as u32,
                ""
            )))
        })
    }

    fn insert(
        &self,
        container: BasicValueEnum<'c>,
        value: BasicValueEnum<'c>,
        position: &[i64],
    ) -> Outcome<BasicValueEnum<'c>> {
        let member = match position {
            [] => return Ok(value),
            [_] => value,
            [first, rest @ ..] => {
                terrace::with_stack(|| self.insert(self.extract(container, &[*first])?, value, rest))?
            }
        };
        Ok(by_kind!(ArrayValue | StructValue, (container, container), |x, _same| {
            self.builder.build_insert_value(x, member, position[0] as u32, "")
        }))
    }

    fn shuffle(&self, operands: &[BasicValueEnum<'c>], mask: &[i64]) -> Outcome<BasicValueEnum<'c>> {
        let (int, b) = (self.context.i32_type(), &self.builder);
        if let [BasicValueEnum::ScalableVectorValue(x), BasicValueEnum::ScalableVectorValue(y)] = *operands {
            return Ok(b.build_shuffle_vector(x, y, int.scalable_vec_type(mask.len() as u32).const_zero(), "")?.into());
        }
        let (x, y) = (operands[0].into_vector_value(), operands[1].into_vector_value());
        if mask.iter().any(|index| !(-1..2 * i64::from(x.get_type().get_size())).contains(index)) {
            return refuse("has an index in its mask that is out of range");
        }
        let mask: Vec<_> = mask
            .iter()
            .map(|index| u64::try_from(*index).map_or(int.get_poison(), |it| int.const_int(it, false)))
            .collect();
        Ok(b.build_shuffle_vector(x, y, VectorType::const_vector(&mask), "")?.into())
    }

    fn element_pointer(&mut self, op: GEPOp) -> Outcome<BasicValueEnum<'c>> {
        let (ir, element) = (self.ir, self.sized_type(op.elem_type(self.ir))?);
        let index = |index: Index| match index {
            Index::Constant(index) => Ok(self.context.i32_type().const_int(index as u64, true).into()),
            Index::Dynamic(index) => self.value(index),
        };
        let indices = op.indices(ir).into_iter().map(index).collect::<Outcome<List<_>>>()?;
        Ok(raw::element_pointer(&self.builder, element, self.value(op.base(ir))?, &indices, op.no_wrap_flags(ir)))
    }

    fn memory(
        &mut self,
        op: Op,
        name: &str,
        ty: BasicTypeEnum<'c>,
        operands: &[BasicValueEnum<'c>],
    ) -> Outcome<BasicValueEnum<'c>> {
        let ordering = |name: &str| ORDERINGS[self.case(op, name)];
        let value = match (name, op.cast::<GEPOp>(self.ir), op.cast::<llvm::AllocaOp>(self.ir)) {
            (_, Some(address), _) => self.element_pointer(address)?,
            (.., Some(alloca)) => {
                let element = self.sized_type(alloca.elem_type(self.ir))?;
                let slot = self.builder.build_array_alloca(element, operands[0].into_int_value(), "")?;
                self.set_access_of(op, slot.into())?;
                self.builder.build_cast(Code::AddrSpaceCast, slot, ty, "")?
            }
            ("load", ..) => {
                self.set_access_of(op, self.builder.build_load(ty, operands[0].into_pointer_value(), "")?)?
            }
            ("atomicrmw", ..) => {
                let (update, ordering) = (UPDATES[self.case(op, "bin_op")], ordering("ordering").into());
                self.set_access_of(op, raw::atomic_update(&self.builder, update, [operands[0], operands[1]], ordering))?
            }
            ("cmpxchg", ..) => {
                let (address, success, failure) =
                    (operands[0].into_pointer_value(), ordering("success_ordering"), ordering("failure_ordering"));
                self.set_access_of(
                    op,
                    self.builder.build_cmpxchg(address, operands[1], operands[2], success, failure)?.into(),
                )?
            }
            _ => return refuse("is not supported by the back end"),
        };
        if value.get_type() == ty {
            Ok(value)
        } else {
            refuse("has a result type that does not follow from its operands")
        }
    }

    fn set_access_of(&self, op: Op, value: BasicValueEnum<'c>) -> Outcome<BasicValueEnum<'c>> {
        value.as_instruction_value().map_or(Ok(()), |access| self.set_access(op, access)).map(|()| value)
    }

    /// Every scope of synchronisation becomes the whole system, which is never too little.
    fn set_access(&self, op: Op, access: InstructionValue<'c>) -> Outcome<()> {
        let code = access.get_opcode();
        if let Some(alignment) =
            alignment(self.ir, op)?.filter(|_| matches!(code, Code::Alloca | Code::Load | Code::Store))
        {
            access.set_alignment(alignment)?;
        }
        if op.attr(self.ir, "volatile_").is_some() {
            access.set_volatile(true)?;
        }
        if matches!(code, Code::Load | Code::Store) && self.case(op, "ordering") != 0 {
            access.set_atomic_ordering(ORDERINGS[self.case(op, "ordering")])?;
        }
        Ok(())
    }

    fn set_flags(&self, op: Op, instruction: InstructionValue<'c>) -> Outcome<()> {
        for (name, attr) in op.attrs(self.ir).take(op.attrs(self.ir).count() - op.extra_attrs(self.ir).len()) {
            match name {
                "isExact" => instruction.set_exact_flag(true)?,
                "isDisjoint" => instruction.set_disjoint_flag(true)?,
                "nonNeg" if instruction.get_opcode() == Code::ZExt => instruction.set_non_negative_flag(true)?,
                "overflowFlags" if instruction.get_opcode() != Code::Trunc => {
                    let flags = OverflowFlags::from_attr(attr).unwrap_or_default();
                    instruction.set_no_signed_wrap_flag(flags.contains(OverflowFlags::NSW))?;
                    instruction.set_no_unsigned_wrap_flag(flags.contains(OverflowFlags::NUW))?;
                }
                "fastmathFlags" if instruction.can_use_fast_math_flags() => {
                    // LLVM has `reassoc` first, and the dialect has it last.
                    let flags = attr.cast::<FastmathFlagsAttr>().map(FastmathFlagsAttr::value).unwrap_or_default();
                    let bits = (flags - FastmathFlags::REASSOC).bits() << 1
                        | u64::from(flags.contains(FastmathFlags::REASSOC));
                    instruction.set_fast_math_flags(FastMathFlags::from_bits_truncate(bits as u32))?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
