//! Affine loops, conditions and accesses.

mod access;
mod analysis;
mod basis;
mod bound_map;
mod canonicalize;
mod control;
mod dma;
mod frame;
mod lower;
mod maps;
mod parallel;
mod transforms;
pub(crate) mod validity;
pub(crate) mod widen;

use terrace::{Attr, Ir, MaterializeConstant, Type, Value};

use self::access::{parse_subscripts, print_subscripts};
use self::basis::{parse_disjoint, print_disjoint};
pub use self::bound_map::BoundMap;
use crate::memref::{parse_hint, parse_paren_index_list, print_hint, print_paren_index_list};

terrace::include_spec!("Affine");

impl MaterializeConstant for AffineDialect {
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
        crate::arith::ArithDialect::materialize_constant(ir, value, ty)
    }
}
