// Properties. Each is stored as the attribute that it would convert to.

#ifndef PROPERTIES_TD
#define PROPERTIES_TD

include "mlir/IR/CommonAttrConstraints.td"

// Its storage is a C++ type, so it is refused, unless foreign code is skipped.
class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam>
    : PropConstraint<OnlyCpp<"a property with storage of its own">, desc, interfaceTypeParam> {
  Attr attr = Attr<OnlyCpp<"a property with storage of its own">, desc>;
  string description = "";
  string defaultValue = ?;

  // C++ only.
  code parser = "";
  code optionalParser = "";
  code printer = "";

  // These change nothing.
  code storageType = storageTypeParam;
  code convertFromStorage = "";
  code assignToStorage = "";
  code convertToAttribute = "";
  code convertFromAttribute = "";
  code hashProperty = "";
  code writeToMlirBytecode = "";
  code readFromMlirBytecode = "";
  Property baseProperty = ?;
  string storageTypeValueOverride = "";
}
defvar readMlirBytecodeUsingConvertFromAttribute = "";
defvar writeMlirBytecodeWithConvertToAttribute = "";

class StoredProp<Attr storage, string desc = storage.summary> : Property<"", desc> {
  let attr = storage;
  let predicate = storage.predicate;
}

class IntProp<string storageTypeParam, string desc = storageTypeParam>
    : StoredProp<!cond(!or(!eq(storageTypeParam, "int8_t"), !eq(storageTypeParam, "i8")): I8Attr,
                     !or(!eq(storageTypeParam, "int16_t"), !eq(storageTypeParam, "i16")): I16Attr,
                     !or(!eq(storageTypeParam, "int32_t"), !eq(storageTypeParam, "i32"),
                         !eq(storageTypeParam, "int"), !eq(storageTypeParam, "unsigned")): I32Attr,
                     true: I64Attr), desc>;

def I32Prop : IntProp<"i32">;
def I64Prop : IntProp<"i64">;
def StringProp : StoredProp<StrAttr, "string">;
def BoolProp : StoredProp<BoolAttr, "boolean">;
def UnitProp : StoredProp<UnitAttr, "unit property">;

class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : StoredProp<DefaultValuedAttr<p.attr, !if(!empty(default), storageDefault, default)>, p.summary>;
class OptionalProp<Property p, bit canDelegateParsing = 1>
    : StoredProp<OptionalAttr<p.attr>, "optional " # p.summary>;
class ConfinedProp<Property p, Pred pred, string newSummary = "">
    : StoredProp<WrappedAttr<p.attr, And<[p.predicate, pred]>, !if(!empty(newSummary), p.summary, newSummary)>>;
class ConstantProp<Property prop, string val> : ConstantAttr<prop.attr, val>;

class ArrayProp<Property elem, string newSummary = "">
    : StoredProp<TypedArrayAttrBase<elem.attr, !if(!empty(newSummary), "array of " # elem.summary, newSummary)>>;
class IntArrayProp<Property elem, string newSummary = "">
    : StoredProp<DenseArrayAttrBase<"", "", elem.attr.valueType.builderCall>,
               !if(!empty(newSummary), "array of " # elem.summary, newSummary)>;

// The older names.
class IntProperty<string storageTypeParam, string desc = storageTypeParam> : IntProp<storageTypeParam, desc>;
def I32Property : IntProp<"i32">;
def I64Property : IntProp<"i64">;
def StringProperty : StoredProp<StrAttr, "string">;
def BoolProperty : StoredProp<BoolAttr, "boolean">;
def UnitProperty : StoredProp<UnitAttr, "unit property">;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>;
class OptionalProperty<Property p, bit canDelegateParsing = 1> : OptionalProp<p, canDelegateParsing>;
class ConfinedProperty<Property p, Pred pred, string newSummary = ""> : ConfinedProp<p, pred, newSummary>;
class ArrayProperty<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;
class IntArrayProperty<Property elem, string newSummary = ""> : IntArrayProp<elem, newSummary>;

#endif
