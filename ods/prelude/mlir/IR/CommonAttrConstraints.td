// Constraints on attributes.

#ifndef COMMONATTRCONSTRAINTS_TD
#define COMMONATTRCONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  string description = "";
  // What accessors give and builders take. It implements `FromAttr` and `IntoAttr`.
  string rustType = "::terrace::Attr";
  // How a constant is written in MLIR's syntax, with `$0` for its value.
  string constBuilderCall = "$0";
  // The attribute's type. Formats leave it out if it is buildable.
  Type valueType = ?;
  string defaultValue = ?;
  bit isOptional = 0;
  // The attribute that this one only restricts or gives a default.
  Attr baseAttr = ?;

  // These change nothing.
  string cppNamespace = "";
  code storageType = "";
  code returnType = "";
  code convertFromStorage = "";
}

class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> { Dialect dialect = d; }

class AttrInterface<string name, list<Interface> baseInterfaces = []>
    : Interface<name, baseInterfaces>, Attr<Holds<(_implements $_self, name)>, name # " instance">;
class NamedAttrInterface<string name> : AttrInterface<name>, NameOnly;
class PromisedAttrInterface<AttrInterface interface> : AttrConstraint<interface.predicate, interface.summary>;
class DeclareAttrInterfaceMethods<AttrInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<interface, overridenMethods>;

// Wrappers.

class WrappedAttr<Attr attr, Pred condition = attr.predicate, string summary = attr.summary>
    : Attr<condition, summary> {
  let baseAttr = attr;
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
}

class OptionalAttr<Attr attr> : WrappedAttr<attr> { let isOptional = 1; }
class DefaultValuedAttr<Attr attr, string val> : WrappedAttr<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : OptionalAttr<attr> { let defaultValue = val; }
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val> : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;

class ConfinedAttr<Attr attr, list<AttrConstraint> constraints>
    : WrappedAttr<attr, Holds<(_and attr, constraints)>,
                  !foldl(attr.summary, constraints, text, constraint, text # " " # constraint.summary)> {
  list<AttrConstraint> attrConstraints = constraints;
}

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<Holds<(_and constraints)>, !interleave(!foreach(c, constraints, c.summary), " and ")>;

class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "", string fromStorage = "">
    : Attr<Holds<(_or allowedAttrs)>,
           !if(!empty(summary), !interleave(!foreach(a, allowedAttrs, a.summary), " or "), summary)> {
  list<Attr> allowedAttributes = allowedAttrs;
  let returnType = cppType;
  let convertFromStorage = fromStorage;
}

def AnyAttr : Attr<TruePred, "any attribute">;
def LocationAttr : Attr<IsBuiltin<"location">, "location attribute">;

// Numbers.

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr> : Attr<condition, descr> {
  let valueType = attrValType;
  let storageType = attrKind;
  let constBuilderCall = !if(!empty(attrValType.builderCall), "$0", "$0 : " # attrValType.builderCall);
}

class NumberAttr<string kind, Type type, string rust, string descr>
    : TypedAttrBase<type, kind, Holds<(_and IsBuiltin<kind>, (_with (_type_of $_self), type))>, descr> {
  let rustType = rust;
}

class AnyIntegerAttrBase<AnyI attrValType, string descr> : NumberAttr<"integer", attrValType, "::terrace::Attr", descr>;
class SignlessIntegerAttrBase<I attrValType, string descr>
    : NumberAttr<"integer", attrValType, !if(!le(attrValType.bitwidth, 32), "i32", "i64"), descr>;
class SignedIntegerAttrBase<SI attrValType, string descr>
    : NumberAttr<"integer", attrValType, !if(!le(attrValType.bitwidth, 32), "i32", "i64"), descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr>
    : NumberAttr<"integer", attrValType, !if(!le(attrValType.bitwidth, 32), "u32", "u64"), descr>;
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
    : SignlessIntegerAttrBase<attrValType, descr> { let returnType = retType; }
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
    : UnsignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }
class FloatAttrBase<F attrValType, string descr> : NumberAttr<"float", attrValType, "f64", descr>;

foreach width = [1, 8, 16, 32, 64] in {
  def AnyI # width # Attr : AnyIntegerAttrBase<AnyI<width>, width # "-bit integer attribute">;
  def SI # width # Attr : SignedIntegerAttrBase<SI<width>, width # "-bit signed integer attribute">;
  def UI # width # Attr : UnsignedIntegerAttrBase<UI<width>, width # "-bit unsigned integer attribute">;
}
foreach width = [8, 16, 32, 64] in
  def I # width # Attr : SignlessIntegerAttrBase<I<width>, width # "-bit signless integer attribute">;

let constBuilderCall = "$0", rustType = "bool" in {
  def BoolAttr : SignlessIntegerAttrBase<I1, "bool attribute">;
  def I1Attr : SignlessIntegerAttrBase<I1, "1-bit signless integer attribute">;
}
def IndexAttr : NumberAttr<"integer", Index, "i64", "index attribute">;
def APIntAttr : Attr<IsBuiltin<"integer">, "arbitrary integer attribute">;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

// Strings, symbols and types.

def StrAttrPred : IsBuiltin<"string">;
class StringBasedAttr<Pred condition, string descr> : Attr<condition, descr> {
  let rustType = "&str";
  let valueType = NoneType;
}
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;
class TypedStrAttr<Type ty> : Attr<StrAttrPred, "string attribute"> { let valueType = ty; }

class SymbolRefAttrBase<Pred condition, string summary> : Attr<And<[IsBuiltin<"symbol_ref">, condition]>, summary> {
  let rustType = "::terrace::SymbolRef";
}
def SymbolRefAttr : SymbolRefAttrBase<TruePred, "symbol reference attribute">;
def FlatSymbolRefAttr
    : SymbolRefAttrBase<Holds<(_equal (_length (_field $_self, "nested")), 0)>, "flat symbol reference attribute">;

class TypeAttrBase<string retType, string summary, Pred typePred = TruePred>
    : Attr<Holds<(_and IsBuiltin<"type">, (_with (_field $_self, "value"), Type<typePred>))>, summary> {
  let rustType = "::terrace::Type";
  let returnType = retType;
}
def TypeAttr : TypeAttrBase<"", "any type attribute">;
class TypeAttrOf<Type ty> : TypeAttrBase<"", "type attribute of " # ty.summary, ty.predicate>;

def UnitAttr : Attr<IsBuiltin<"unit">, "unit attribute"> {
  let rustType = "bool";
  let constBuilderCall = "unit";
  let isOptional = 1;
}

def AffineMapAttr : Attr<IsBuiltin<"affine_map">, "AffineMap attribute"> { let rustType = "::terrace::AffineMap"; }
def IntegerSetAttr : Attr<IsBuiltin<"integer_set">, "IntegerSet attribute"> { let rustType = "::terrace::IntegerSet"; }

class DictionaryAttrBase<Pred condition, string summary> : Attr<condition, summary>;
def DictionaryAttr : DictionaryAttrBase<IsBuiltin<"dictionary">, "dictionary of named attribute values">;

// Elements.

class ElementsAttrBase<Pred condition, string summary> : Attr<condition, summary>;
def ElementsAttr : ElementsAttrBase<Or<[IsBuiltin<"dense">, IsBuiltin<"sparse">, IsBuiltin<"dense_resource">]>,
                                    "constant vector/tensor attribute">;

class DenseElementsOf<Type element, string summary, Pred condition = TruePred>
    : ElementsAttrBase<Holds<(_and IsBuiltin<"dense">, (_with (_element_type $_self), element), condition)>, summary> {
  let rustType = "::terrace::Dense";
}
class HasShapePred<list<int> dims> : Holds<(_equal (_shape $_self), (_list dims))>;

class IntElementsAttrBase<Pred condition, string summary>
    : DenseElementsOf<AnyTypeOf<[AnyInteger, Index]>, summary, condition>;
class IntElementsAttrOf<int width> : DenseElementsOf<AnyI<width>, width # "-bit integer elements attribute">;
class SignlessIntElementsAttr<int width>
    : DenseElementsOf<I<width>, width # "-bit signless integer elements attribute">;
class FloatElementsAttr<int width> : DenseElementsOf<F<width>, width # "-bit float elements attribute">;
class RankedSignlessIntElementsAttr<int width, list<int> dims>
    : DenseElementsOf<I<width>, width # "-bit signless int elements attribute of shape [" # !interleave(dims, ", ") # "]",
                      HasShapePred<dims>>;
class RankedFloatElementsAttr<int width, list<int> dims>
    : DenseElementsOf<F<width>, width # "-bit float elements attribute of shape [" # !interleave(dims, ", ") # "]",
                      HasShapePred<dims>>;
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;

def DenseElementsAttr : DenseElementsOf<AnyType, "dense elements attribute">;
def IndexElementsAttr : DenseElementsOf<Index, "index elements attribute">;
def AnyIntElementsAttr : DenseElementsOf<AnyInteger, "integer elements attribute">;
def AnyI32ElementsAttr : IntElementsAttrOf<32>;
def AnyI64ElementsAttr : IntElementsAttrOf<64>;
def I32ElementsAttr : SignlessIntElementsAttr<32>;
def I64ElementsAttr : SignlessIntElementsAttr<64>;
def F32ElementsAttr : FloatElementsAttr<32>;
def F64ElementsAttr : FloatElementsAttr<64>;
def StringElementsAttr
    : DenseElementsOf<Type<Neg<AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>.predicate>>,
                      "string elements attribute">;

// Arrays.

class DenseArrayAttrBase<string denseAttrName, string cppType, string element>
    : Attr<Holds<(_and IsBuiltin<"dense_array">, (_equal (_field $_self, "element"), (_type element)))>,
           element # " dense array attribute"> {
  string elementType = element;
  let storageType = denseAttrName;
  let returnType = cppType;
  let rustType = !if(!eq(!substr(element, 0, 1), "f"), "::terrace::Attr", "&[i64]");
}
def DenseBoolArrayAttr : DenseArrayAttrBase<"", "", "i1">;
foreach width = [8, 16, 32, 64] in
  def DenseI # width # ArrayAttr : DenseArrayAttrBase<"", "", "i" # width>;
foreach width = [32, 64] in
  def DenseF # width # ArrayAttr : DenseArrayAttrBase<"", "", "f" # width>;

defvar ElementsOfSelf = (_field $_self, "elements");

class ArrayAttrBase<Pred condition, string summary> : Attr<condition, summary> { let rustType = "&[::terrace::Attr]"; }
def ArrayAttr : ArrayAttrBase<IsBuiltin<"array">, "array attribute">;
class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<Holds<(_and IsBuiltin<"array">, (_all ElementsOfSelf, element))>, summary> {
  Attr elementAttr = element;
}

def AffineMapArrayAttr : TypedArrayAttrBase<AffineMapAttr, "AffineMap array attribute">;
def BoolArrayAttr : TypedArrayAttrBase<BoolAttr, "1-bit boolean array attribute">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def F32ArrayAttr : TypedArrayAttrBase<F32Attr, "32-bit float array attribute">;
def F64ArrayAttr : TypedArrayAttrBase<F64Attr, "64-bit float array attribute">;
def FlatSymbolRefArrayAttr : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
def I32ArrayAttr : TypedArrayAttrBase<I32Attr, "32-bit integer array attribute">;
def I64ArrayAttr : TypedArrayAttrBase<I64Attr, "64-bit integer array attribute">;
def I64SmallVectorArrayAttr : TypedArrayAttrBase<I64Attr, "64-bit integer array attribute">;
def IndexListArrayAttr : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;
def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
def StrArrayAttr : TypedArrayAttrBase<StrAttr, "string array attribute">;
def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
def TypeArrayAttr : TypedArrayAttrBase<TypeAttr, "type array attribute">;

// Not stored: an accessor of the Rust type `ret`, whose Rust body sees `$_op` and `ir`.
class DerivedAttr<code ret, code b, code convert = ""> : Attr<TruePred, "derived attribute"> {
  code body = b;
  let rustType = ret;
  let convertFromStorage = convert;
}
class DerivedTypeAttr<code body> : DerivedAttr<"::terrace::Type", body>;

// Constants.

class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<Holds<(_equal $_self, (_constant attribute, val))>, "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "unit">;

// For `ConfinedAttr`.

class AttrHolds<dag condition, string summary> : AttrConstraint<Holds<condition>, summary>;
defvar ValueOfSelf = (_field $_self, "value");
defvar LengthOfSelf = (_length ElementsOfSelf);

def IsNullAttr : AttrHolds<(_not (_is_present $_self)), "empty attribute (for optional attributes)">;

class IntNEQValue<int n> : AttrHolds<(_not (_equal ValueOfSelf, n)), "whose value is not " # n>;
class IntMinValue<int n> : AttrHolds<(_less_or_equal n, ValueOfSelf), "whose minimum value is " # n>;
class IntMaxValue<int n> : AttrHolds<(_less_or_equal ValueOfSelf, n), "whose maximum value is " # n>;
class IntIsOneOf<list<int> values>
    : AttrHolds<(_one_of ValueOfSelf, values), "whose value is one of {" # !interleave(values, ", ") # "}">;
def IntNonNegative : AttrHolds<(_less_or_equal 0, ValueOfSelf), "whose value is non-negative">;
def IntPositive : AttrHolds<(_less 0, ValueOfSelf), "whose value is positive">;
def IntPowerOf2 : AttrHolds<(_and IntPositive, (_equal (_bit_and ValueOfSelf, (_add ValueOfSelf, -1)), 0)),
                            "whose value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class ArrayCount<int n> : AttrHolds<(_equal LengthOfSelf, n), "with exactly " # n # " elements">;
class ArrayMinCount<int n> : AttrHolds<(_less_or_equal n, LengthOfSelf), "with at least " # n # " elements">;
class ArrayMaxCount<int n> : AttrHolds<(_less_or_equal LengthOfSelf, n), "with at most " # n # " elements">;
class DenseArrayCount<int n> : ArrayCount<n>;
class DenseArrayMinCt<int n> : ArrayMinCount<n>;
class DenseArrayMaxCt<int n> : ArrayMaxCount<n>;

class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : AttrHolds<(_and arrayType, (_all ElementsOfSelf, (_less 0, $_self))), "whose value is positive">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : AttrHolds<(_and arrayType, (_all ElementsOfSelf, (_less_or_equal 0, $_self))), "whose value is non-negative">;

class DenseArraySorted<DenseArrayAttrBase arrayType>
    : AttrHolds<(_and arrayType, (_is_sorted ElementsOfSelf, 0)), "in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : AttrHolds<(_and arrayType, (_is_sorted ElementsOfSelf, 1)), "in increasing order">;

class IntArrayNthElem<int index, AttrConstraint constraint, string summary>
    : AttrHolds<(_with (_at ElementsOfSelf, index), constraint), "whose " # index # "-th element must be " # summary>;
class IntArrayNthElemEq<int index, int value> : IntArrayNthElem<index, IntIsOneOf<[value]>, !cast<string>(value)>;
class IntArrayNthElemMinValue<int index, int min> : IntArrayNthElem<index, IntMinValue<min>, "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max> : IntArrayNthElem<index, IntMaxValue<max>, "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : IntArrayNthElem<index, AllAttrOf<[IntMinValue<min>, IntMaxValue<max>]>, "at least " # min # " and at most " # max>;

#endif
