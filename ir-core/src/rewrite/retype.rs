//! Ops that stay in a conversion, with the types of their values, blocks and type attributes converted.

use super::{Conversion, ConversionTarget, PatternSet, TypeConverter};
use crate::{Attr, Ir, List, Op, OpState, OpType, Type, TypeKind, Value};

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

impl ConversionTarget {
    /// The ops of one kind may stay once the converter changes no type that they mention.
    #[must_use]
    pub fn legal_once_retyped<T: OpType>(self, types: &TypeConverter) -> Self {
        let types = types.clone();
        self.legal_if(move |op: T, ir| is_converted(op.op(), ir, &types))
    }
}

impl PatternSet {
    /// Adds the pattern that goes with [`ConversionTarget::legal_once_retyped`], as functions and calls need.
    #[track_caller]
    pub fn add_retyping<T: OpType>(&mut self, types: &TypeConverter) -> &mut Self {
        let types = types.clone();
        self.add_conversion(move |op: T, operands: &[Value], conversion: &mut Conversion| {
            retype(op.op(), operands, conversion, &types);
            Some(())
        })
    }
}
