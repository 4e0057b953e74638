// A dialect's own types and attributes.

#ifndef ATTRTYPEBASE_TD
#define ATTRTYPEBASE_TD

include "mlir/IR/CommonAttrConstraints.td"

class NativeAttrTrait<string name, code extraAttrDeclaration = "", code extraAttrDefinition = "">
    : NativeTrait<name, "Attribute", extraAttrDeclaration, extraAttrDefinition>;
class NativeTypeTrait<string name, code extraTypeDeclaration = "", code extraTypeDefinition = "">
    : NativeTrait<name, "Type", extraTypeDeclaration, extraTypeDefinition>;
class ParamNativeAttrTrait<string prop, string params> : ParamNativeTrait<prop, params, "Attribute">;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class GenInternalAttrTrait<string prop> : GenInternalTrait<prop, "Attribute">;
class GenInternalTypeTrait<string prop> : GenInternalTrait<prop, "Type">;
def MutableType : NativeTypeTrait<"IsMutable">;

// The predicate names parameters as `$name`.
class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;
class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;

// A further constructor. Its Rust body sees the parameters. It is called `name`, or else `from_` and its parameters'
// names.
class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = "", string methodName = ""> {
  dag dagParams = parameters;
  code body = bodyCode;
  string returnType = returnTypeStr;
  string name = methodName;
  // This changes nothing.
  bit hasInferredContextParam = 0;
}
class AttrBuilder<dag parameters, code bodyCode = "", string returnType = "", string methodName = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType, methodName>;
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = "", string methodName = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType, methodName>;
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrBuilder<parameters, bodyCode, returnType>;
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : TypeBuilder<parameters, bodyCode, returnType>;

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits, string baseCppClass> {
  // The Rust struct.
  string cppClassName = name # valueType;
  string mnemonic = "";
  dag parameters = (ins);
  list<Trait> traits = defTraits;
  string assemblyFormat = ?;
  list<AttrOrTypeBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  bit genAccessors = 1;
  // An attribute is printed once, at the top of the file, as `#mnemonic = …`. On a type it changes nothing.
  bit genMnemonicAlias = 0;

  // Each asks for an `impl`: of `DataSyntax` and `VerifyData`.
  bit hasCustomAssemblyFormat = 0;
  bit genVerifyDecl = 0;

  // Rust items for the struct's `impl` block.
  code extraClassDeclaration = "";
  code extraClassDefinition = "";

  // These change nothing.
  string cppBaseClassName = baseCppClass;
  string storageClass = "";
  string storageNamespace = "";
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
}

class TypeDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "">
    : DialectType<dialect, ?>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  string irName = dialect.name # "." # !if(!initialized(mnemonic), mnemonic, "");
  let predicate = Holds<(_is $_self, irName)>;
  let builderCall = !if(!empty(parameters), "!" # irName, "");
  let summary = "!" # irName;

  // These change nothing.
  string typeName = irName;
  string cppNamespace = dialect.cppNamespace;
  let cppType = dialect.cppNamespace # "::" # cppClassName;
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "">
    : DialectAttr<dialect, ?>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  string irName = dialect.name # "." # !if(!initialized(mnemonic), mnemonic, "");
  let predicate = Holds<(_is $_self, irName)>;
  let summary = "#" # irName;

  // These change nothing.
  string attrName = irName;
  string cppType = dialect.cppNamespace # "::" # cppClassName;
  let storageType = cppType;
  let returnType = cppType;
}

class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []>
    : AttrDef<dialect, name, traits # [NativeAttrTrait<"IsLocation">]>;

// Parameters. One is a type's name in a string, a type or attribute constraint, an enum, or one of these.

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string cppType = type;
  string summary = desc;
  // As it would be written in the type or attribute.
  string defaultValue = ?;
  bit isOptional = 0;

  // C++ only.
  string parser = ?;
  string printer = ?;

  // These change nothing.
  code allocator = ?;
  code comparator = ?;
  string convertFromStorage = "";
  string cppAccessorType = accessorType;
  string cppStorageType = type;
  string syntax = ?;
}
class AttrParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;
class TypeParameter<string type, string desc, string accessorType = ""> : AttrOrTypeParameter<type, desc, accessorType>;

class OptionalParameter<string type, string desc = ""> : AttrOrTypeParameter<type, desc> { let isOptional = 1; }
class DefaultValuedParameter<string type, string value, string desc = ""> : AttrOrTypeParameter<type, desc> {
  let defaultValue = value;
}
class StringRefParameter<string desc = "", string value = ""> : DefaultValuedParameter<"String", value, desc>;
class APIntParameter<string desc> : AttrOrTypeParameter<"i64", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"f64", desc>;
class ArrayRefParameter<string arrayOf, string desc = ""> : AttrOrTypeParameter<"Vec<" # arrayOf # ">", desc>;
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;
class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc> : ArrayRefParameter<arrayOf, desc>;
class OptionalArrayRefParameter<string arrayOf, string desc = ""> : OptionalParameter<"Vec<" # arrayOf # ">", desc>;

// A type or attribute, or a list of them, that must meet a constraint.
class ConstrainedParameter<string type, string desc, string value, AttrTypeConstraint each = ?>
    : DefaultValuedParameter<type, value, desc> {
  AttrTypeConstraint constraint = each;
}

// An attribute's own type, written after a colon.
class AttributeSelfTypeParameter<string desc, string derivedType = "Type", string typeBuilder = "">
    : AttrOrTypeParameter<derivedType, desc>;

class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName, list<Trait> traits = []>
    : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
}

// Lets a parameter's type be `typeName`, meaning whatever meets the constraint.
class ParameterType<string typeName, AttrTypeConstraint meaning> {
  string name = typeName;
  AttrTypeConstraint constraint = meaning;
}
def : ParameterType<"IntegerType", AnyInteger>;
def : ParameterType<"IndexType", Index>;
def : ParameterType<"FloatType", AnyFloat>;
def : ParameterType<"ComplexType", AnyComplex>;
def : ParameterType<"FunctionType", FunctionType>;
def : ParameterType<"TupleType", AnyTuple>;
def : ParameterType<"ShapedType", AnyShaped>;
def : ParameterType<"VectorType", AnyVectorOfAnyRank>;
def : ParameterType<"TensorType", AnyTensor>;
def : ParameterType<"RankedTensorType", AnyRankedTensor>;
def : ParameterType<"MemRefType", AnyMemRef>;
def : ParameterType<"IntegerAttr", APIntAttr>;
def : ParameterType<"TypedAttr", Attr<Holds<(_is_present (_type_of $_self))>, "TypedAttr instance">>;
def : ParameterType<"FloatAttr", Attr<IsBuiltin<"float">, "float attribute">>;
def : ParameterType<"DistinctAttr", Attr<IsBuiltin<"distinct">, "distinct attribute">>;
def : ParameterType<"StringAttr", StrAttr>;
def : ParameterType<"AffineMap", AffineMapAttr>;
def : ParameterType<"UnrankedTensorType", AnyUnrankedTensor>;
def : ParameterType<"UnrankedMemRefType", AnyUnrankedMemRef>;
def : ParameterType<"BaseMemRefType", AnyRankedOrUnrankedMemRef>;

#endif
