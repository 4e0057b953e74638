//! Buffers in memory.

mod alloc;
mod atomic;
pub(crate) mod canonicalize;
mod global;
pub(crate) mod mixed;
mod promote;
pub(crate) mod reshape;
mod shape;
mod slice;
mod transfer;
pub(crate) mod view;

use terrace::{Attr, DialectInlinerInterface, Ir, MaterializeConstant, Op, ResultNames, Traits, Type, Value};

#[cfg(feature = "vector")]
pub(crate) use self::canonicalize::before_cast;
#[cfg(feature = "affine")]
pub(crate) use self::canonicalize::look_through_casts;
use self::global::{parse_contents, parse_visibility, print_contents, print_visibility};
pub use self::mixed::Mixed;
#[cfg(feature = "scf")]
pub(crate) use self::mixed::{fills, parse_paren_index_list, print_paren_index_list};
pub(crate) use self::mixed::{parse_index_list, print_index_list};
pub use self::slice::Slice;
pub(crate) use self::transfer::{parse_hint, print_hint};
use self::view::{parse_bare_map, print_bare_map};

terrace::include_spec!("MemRef");

impl DialectInlinerInterface for MemRefDialect {
    /// A buffer on the stack would outlive its call, and in a loop pile up.
    fn may_inline_op(self, ir: &Ir, op: Op, call: Op) -> bool {
        let runs_once = || {
            call.block(ir).is_entry(ir)
                && call.parent(ir).is_some_and(|parent| parent.has(ir, Traits::ISOLATED_FROM_ABOVE))
        };
        !op.is::<AllocaOp>(ir) || runs_once()
    }
}

impl MaterializeConstant for MemRefDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(ir, value, ty)
    }
}

macro_rules! named_results {
    ($($op:ident $name:literal),* $(,)?) => {$(
        impl ResultNames for $op {
            fn result_name(self, _: &Ir, _: usize, name: &mut String) {
                name.push_str($name);
            }
        }
    )*};
}
#[cfg(feature = "tensor")]
pub(crate) use named_results;
named_results! {
    AllocOp "alloc", AllocaOp "alloca", AssumeAlignmentOp "assume_align", CastOp "cast", CollapseShapeOp "collapse_shape",
    DimOp "dim", ExpandShapeOp "expand_shape", ExtractAlignedPointerAsIndexOp "intptr", MemorySpaceCastOp "memspacecast",
    ReinterpretCastOp "reinterpret_cast", ReshapeOp "reshape", SubViewOp "subview", TransposeOp "transpose", ViewOp "view",
}

impl ResultNames for ExtractStridedMetadataOp {
    fn result_name(self, ir: &Ir, index: usize, name: &mut String) {
        let starts =
            [0, 1, 2, self.result_count(ir) / 2 + 1].into_iter().zip(["base_buffer", "offset", "sizes", "strides"]);
        name.extend(starts.filter(|(start, _)| *start == index).map(|(_, name)| name).take(1));
    }
}
