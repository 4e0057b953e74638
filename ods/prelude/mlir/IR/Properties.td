// Properties. Each is stored as the attribute that it would convert to.

#ifndef PROPERTIES_TD
#define PROPERTIES_TD

include "mlir/IR/CommonAttrConstraints.td"

class Property<Attr storage, string desc = storage.summary> : PropConstraint<storage.predicate, desc> {
  Attr attr = storage;
  string description = "";
}

class IntProp<string storageTypeParam, string desc = storageTypeParam>
    : Property<!cond(!or(!eq(storageTypeParam, "int8_t"), !eq(storageTypeParam, "i8")): I8Attr,
                     !or(!eq(storageTypeParam, "int16_t"), !eq(storageTypeParam, "i16")): I16Attr,
                     !or(!eq(storageTypeParam, "int32_t"), !eq(storageTypeParam, "i32"),
                         !eq(storageTypeParam, "int"), !eq(storageTypeParam, "unsigned")): I32Attr,
                     true: I64Attr), desc>;

def I32Prop : IntProp<"i32">;
def I64Prop : IntProp<"i64">;
def StringProp : Property<StrAttr, "string">;
def BoolProp : Property<BoolAttr, "boolean">;
def UnitProp : Property<UnitAttr, "unit property">;

class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : Property<DefaultValuedAttr<p.attr, !if(!empty(default), storageDefault, default)>, p.summary>;
class OptionalProp<Property p> : Property<OptionalAttr<p.attr>, "optional " # p.summary>;
class ConfinedProp<Property p, Pred pred, string newSummary = "">
    : Property<WrappedAttr<p.attr, And<[p.predicate, pred]>, !if(!empty(newSummary), p.summary, newSummary)>>;
class ConstantProp<Property prop, string val> : ConstantAttr<prop.attr, val>;

class ArrayProp<Property elem, string newSummary = "">
    : Property<TypedArrayAttrBase<elem.attr, !if(!empty(newSummary), "array of " # elem.summary, newSummary)>>;
class IntArrayProp<Property elem, string newSummary = "">
    : Property<DenseArrayAttrBase<"", "", elem.attr.valueType.builderCall>,
               !if(!empty(newSummary), "array of " # elem.summary, newSummary)>;

#endif
