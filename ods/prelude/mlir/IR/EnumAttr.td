// Enums, and the attributes that hold them.

#ifndef ENUMATTR_TD
#define ENUMATTR_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  // The name in Rust, and the spelling in IR.
  string symbol = sym;
  string str = strVal;
  int value = intVal;
  int width = widthVal;
  string description = "";
}

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string className = name;
  string summary = summaryValue;
  string description = "";
  list<EnumCase> enumerants = cases;
  int bitwidth = width;

  // These change nothing.
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # name;
  string underlyingType = "";
  string stringToSymbolFnName = "";
  string symbolToStringFnName = "";
  string underlyingToSymbolFnName = "";
  string symbolToStringFnRetType = "";
  string maxEnumValFnName = "";
  bit genSpecializedAttr = 1;
}

class LowBits<int count> { int mask = !srl(-1, !sub(64, count)); }

// An enum that is stored as an integer attribute.
class EnumAttrInfo<string name, list<EnumCase> cases, I intType, string descr, dag allowed>
    : SignlessIntegerAttrBase<intType, descr>, EnumInfo<name, descr, cases, intType.bitwidth> {
  let predicate = Holds<(_and IsBuiltin<"integer">, (_with (_type_of $_self), intType), allowed)>;

  // These change nothing.
  Attr baseAttrClass = SignlessIntegerAttrBase<intType, descr>;
  string specializedAttrClassName = name # "Attr";
  string parameterParser = ?;
  string parameterPrinter = ?;
}

// Enums of exclusive cases.

class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal>
    : SignlessIntegerAttrBase<intType, "case " # strVal>, EnumCase<sym, intVal, strVal, intType.bitwidth> {
  let predicate = Holds<(_equal $_self, (_attr !strconcat(!cast<string>(intVal), " : ", intType.builderCall)))>;
}

class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = Holds<(_or cases)>;
}

class IntEnum<string name, string summary, list<EnumCase> cases, int width> : EnumInfo<name, summary, cases, width>;
class IntEnumAttr<I intType, string name, string summary, list<EnumCase> cases>
    : EnumAttrInfo<name, cases, intType,
                   !if(!empty(summary),
                       "allowed " # intType.summary # " cases: " # !interleave(!foreach(c, cases, c.value), ", "),
                       summary),
                   (_one_of (_bit_and ValueOfSelf, LowBits<intType.bitwidth>.mask),
                            !foreach(c, cases, !and(c.value, LowBits<intType.bitwidth>.mask)))>;

class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I32EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I32, sym, str, val>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I32EnumAttr<string name, string summary, list<EnumCase> cases> : IntEnumAttr<I32, name, summary, cases>;

class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;
class I64EnumAttrCase<string sym, int val, string str = sym> : IntEnumAttrCaseBase<I64, sym, str, val>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;
class I64EnumAttr<string name, string summary, list<EnumCase> cases> : IntEnumAttr<I64, name, summary, cases>;

// Enums of bits.

class BitEnumCaseBase<string sym, int val, string str, int width> : EnumCase<sym, val, str, width>;
class BitEnumCaseNone<string sym, string str, int width> : BitEnumCaseBase<sym, 0, str, width>;
class BitEnumCaseBit<string sym, int pos, string str, int width> : BitEnumCaseBase<sym, !shl(1, pos), str, width>;
class BitsOf<list<EnumCase> cases> { int value = !foldl(0, cases, all, case, !or(all, case.value)); }
class BitEnumCaseGroup<string sym, list<EnumCase> cases, string str = sym>
    : BitEnumCaseBase<sym, BitsOf<cases>.value, str, !head(cases).width>;

class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym>
    : IntEnumAttrCaseBase<intType, sym, str, val>;
class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, !shl(1, pos), str>;
class BitEnumAttrCaseGroup<I intType, string sym, list<EnumCase> cases, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, BitsOf<cases>.value, str>;

class BitEnumBase {
  // `|` or `,`, with any spaces around it.
  string separator = "|";

  // These change nothing.
  string parseSeparatorFn = "";
  bit printBitEnumPrimaryGroups = 0;
  bit printBitEnumQuoted = 1;
}
class BitEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase;
class BitEnumAttr<I intType, string name, string summary, list<EnumCase> cases>
    : EnumAttrInfo<name, cases, intType, !if(!empty(summary), name, summary),
                   (_equal (_bit_and ValueOfSelf, !and(!xor(BitsOf<cases>.value, -1), LowBits<intType.bitwidth>.mask)), 0)>,
      BitEnumBase;

class BitEnumAttrBase<I intType, list<EnumCase> cases, string summary> : SignlessIntegerAttrBase<intType, summary> {
  let predicate = BitEnumAttr<intType, "", "", cases>.predicate;
}

class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I8, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : BitEnumAttrCaseBase<I8, sym, 0, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I8BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I8, sym, cases, str>;
class I8BitEnum<string name, string summary, list<EnumCase> cases> : BitEnum<name, summary, cases, 8>;
class I8BitEnumAttr<string name, string summary, list<EnumCase> cases> : BitEnumAttr<I8, name, summary, cases>;

class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I16, sym, val, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : BitEnumAttrCaseBase<I16, sym, 0, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I16BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I16, sym, cases, str>;
class I16BitEnum<string name, string summary, list<EnumCase> cases> : BitEnum<name, summary, cases, 16>;
class I16BitEnumAttr<string name, string summary, list<EnumCase> cases> : BitEnumAttr<I16, name, summary, cases>;

class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I32, sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : BitEnumAttrCaseBase<I32, sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I32BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I32, sym, cases, str>;
class I32BitEnum<string name, string summary, list<EnumCase> cases> : BitEnum<name, summary, cases, 32>;
class I32BitEnumAttr<string name, string summary, list<EnumCase> cases> : BitEnumAttr<I32, name, summary, cases>;

class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnumAttrCase<string sym, int val, string str = sym> : BitEnumAttrCaseBase<I64, sym, val, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : BitEnumAttrCaseBase<I64, sym, 0, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym> : BitEnumAttrCaseBit<I64, sym, pos, str>;
class I64BitEnumAttrCaseGroup<string sym, list<EnumCase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I64, sym, cases, str>;
class I64BitEnum<string name, string summary, list<EnumCase> cases> : BitEnum<name, summary, cases, 64>;
class I64BitEnumAttr<string name, string summary, list<EnumCase> cases> : BitEnumAttr<I64, name, summary, cases>;

// Enums in a dialect's attributes.

class EnumParameter<EnumInfo enumInfo> : AttrOrTypeParameter<enumInfo.className, enumInfo.summary> {
  EnumInfo enum = enumInfo;
}

class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let summary = enumInfo.summary;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
}

class DefaultValuedEnumAttr<Attr attr, EnumCase case> : DefaultValuedAttr<attr, case.symbol>;
class ConstantEnumCase<Attr attribute, string case> : ConstantAttr<attribute, case>;

// An integer attribute for an enum that is not one itself.
class StoredEnum<EnumInfo enumInfo>
    : SignlessIntegerAttrBase<I<enumInfo.bitwidth>, enumInfo.summary> {
  EnumInfo enum = enumInfo;
  let predicate = !if(!isa<BitEnumBase>(enumInfo),
                      BitEnumAttr<I<enumInfo.bitwidth>, "", "", enumInfo.enumerants>.predicate,
                      IntEnumAttr<I<enumInfo.bitwidth>, "", "", enumInfo.enumerants>.predicate);
}
class EnumProp<EnumInfo enumInfo> : StoredProp<StoredEnum<enumInfo>>;
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : StoredProp<attributeForm, enumInfo.summary> {
  // This changes nothing.
  bit storeInCustomAttribute = 0;
}

// These are written `name<case>`, which only C++ does.
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> { let printer = name; }
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
    : EnumPropWithAttrForm<enumInfo, attributeForm> { let printer = name; }

#endif
