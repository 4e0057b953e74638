//! What a `ConversionPass` of a spec runs.

use super::{ConversionTarget, PatternSet, TypeConverter};
use crate::{Ir, Op, OpType, Result};

#[doc(hidden)]
pub struct DeclaredConversion {
    pub target: ConversionTarget,
    pub patterns: PatternSet,
    types: TypeConverter,
}

impl DeclaredConversion {
    pub fn new(target: ConversionTarget, types: TypeConverter) -> Self {
        DeclaredConversion { target, patterns: PatternSet::new(), types }
    }

    pub fn retype<T: OpType>(&mut self) {
        self.target = std::mem::take(&mut self.target).legal_once_retyped::<T>(&self.types);
        self.patterns.add_retyping::<T>(&self.types);
    }

    pub fn run(&self, op: Op, ir: &mut Ir, is_full: bool) -> Result<()> {
        let convert = if is_full { Ir::convert_fully } else { Ir::convert_partially };
        convert(ir, op, &self.target, &self.patterns, &self.types)
    }
}
