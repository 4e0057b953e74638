//! What a `ConversionPass` of a spec runs.

use std::sync::Arc;

use super::{Conversion, ConversionTarget, PatternSet, TypeConverter};
use crate::{Attr, Ir, List, Op, OpState, OpType, Result, Type, TypeKind, Value};

#[doc(hidden)]
pub struct DeclaredConversion {
    pub target: ConversionTarget,
    pub patterns: PatternSet,
    types: Arc<TypeConverter>,
}

/// An attribute that holds a type, with that type converted. A function type is converted part by part.
fn converted(attr: Attr, types: &TypeConverter) -> Attr {
    let each = |list: &[Type]| list.iter().map(|ty| types.convert(*ty)).collect::<List<_>>();
    attr.as_type().map_or(attr, |ty| match ty.kind() {
        TypeKind::Function { inputs, results } => Attr::of_type(Type::function(&each(inputs), &each(results))),
        _ => Attr::of_type(types.convert(ty)),
    })
}

fn is_converted(op: Op, ir: &Ir, types: &TypeConverter) -> bool {
    let blocks = op.regions(ir).into_iter().flat_map(|region| region.blocks(ir));
    let values = op.iter_operands(ir).chain(op.iter_results(ir)).chain(blocks.flat_map(|block| block.arguments(ir)));
    values.map(|value| value.ty(ir)).all(|ty| types.convert(ty) == ty)
        && op.attrs(ir).all(|(_, attr)| converted(attr, types) == attr)
}

fn retype(op: Op, operands: &[Value], conversion: &mut Conversion, types: &TypeConverter) {
    operands.iter().enumerate().for_each(|(index, operand)| op.set_operand(conversion, index, *operand));
    for (name, attr) in Vec::from_iter(op.attrs(conversion).filter(|(_, attr)| attr.as_type().is_some())) {
        op.set_attr(conversion, name, Some(converted(attr, types)));
    }
    let blocks = Vec::from_iter(op.regions(conversion).into_iter().flat_map(|region| region.blocks(conversion)));
    blocks.into_iter().for_each(|block| conversion.convert_arguments(block));
    let result_types: List<Type> = op.result_types(conversion).into_iter().map(|ty| types.convert(ty)).collect();
    if result_types != op.result_types(conversion) {
        let regions = (0..op.region_count(conversion)).map(|index| conversion.take_region(op, index)).collect();
        let state = OpState { result_types, regions, ..OpState::like(conversion, op) };
        let results = conversion.insert(state).results(conversion);
        conversion.replace(op, &results);
    }
}

impl DeclaredConversion {
    pub fn new(target: ConversionTarget, types: TypeConverter) -> Self {
        DeclaredConversion { target, patterns: PatternSet::new(), types: Arc::new(types) }
    }

    /// Ops of this kind stay, with every type that they mention converted.
    pub fn retype<T: OpType>(&mut self) {
        let (for_target, for_pattern) = (self.types.clone(), self.types.clone());
        self.target =
            std::mem::take(&mut self.target).legal_if(move |op: T, ir| is_converted(op.op(), ir, &for_target));
        self.patterns.add_conversion(move |op: T, operands: &[Value], conversion: &mut Conversion| {
            retype(op.op(), operands, conversion, &for_pattern);
            Some(())
        });
    }

    pub fn run(&self, op: Op, ir: &mut Ir, is_full: bool) -> Result<()> {
        let convert = if is_full { Ir::convert_fully } else { Ir::convert_partially };
        convert(ir, op, &self.target, &self.patterns, &self.types)
    }
}
