// The names and numbers that DWARF 5 defines, and the extensions that compilers commonly emit.

#ifndef LLVM_DWARF_TD
#define LLVM_DWARF_TD

include "mlir/Dialect/LLVMIR/LLVMEnums.td"

// Consecutive cases from `first` on, where "-" is a number that is not used.
class LLVM_DwarfRun<string prefix, int first, list<string> words> {
  list<EnumCase> cases = !foreach(i, !filter(j, !range(words), !ne(words[j], "-")),
                                  I64EnumAttrCase<words[i], !add(first, i), prefix # words[i]>);
}
class LLVM_Numbered<string stem> { list<string> words = !foreach(i, !range(32), stem # i); }

def LLVM_DwarfTag : I64EnumAttr<"DwarfTag", "what a piece of debug information describes", !listconcat(
    LLVM_DwarfRun<"DW_TAG_", 0x01, [
        "array_type", "class_type", "entry_point", "enumeration_type", "formal_parameter", "-", "-",
        "imported_declaration",
        "-", "label", "lexical_block", "-", "member", "-", "pointer_type", "reference_type", "compile_unit",
        "string_type",
        "structure_type", "-", "subroutine_type", "typedef", "union_type", "unspecified_parameters", "variant",
        "common_block", "common_inclusion", "inheritance", "inlined_subroutine", "module", "ptr_to_member_type",
        "set_type",
        "subrange_type", "with_stmt", "access_declaration", "base_type", "catch_block", "const_type", "constant",
        "enumerator", "file_type", "friend", "namelist", "namelist_item", "packed_type", "subprogram",
        "template_type_parameter", "template_value_parameter", "thrown_type", "try_block", "variant_part", "variable",
        "volatile_type", "dwarf_procedure", "restrict_type", "interface_type", "namespace", "imported_module",
        "unspecified_type", "partial_unit", "imported_unit", "-", "condition", "shared_type", "type_unit",
        "rvalue_reference_type", "template_alias", "coarray_type", "generic_subrange", "dynamic_type", "atomic_type",
        "call_site", "call_site_parameter", "skeleton_unit", "immutable_type"]>.cases,
    LLVM_DwarfRun<"DW_TAG_", 0x4106, ["GNU_template_template_param", "GNU_template_parameter_pack"]>.cases)>;

def LLVM_DwarfEncoding : I64EnumAttr<"DwarfEncoding", "how a basic type's bits are read",
    LLVM_DwarfRun<"DW_ATE_", 0x01, [
        "address", "boolean", "complex_float", "float", "signed", "signed_char", "unsigned", "unsigned_char",
        "imaginary_float", "packed_decimal", "numeric_string", "edited", "signed_fixed", "unsigned_fixed",
        "decimal_float",
        "UTF", "UCS", "ASCII"]>.cases>;

def LLVM_DwarfLanguage : I64EnumAttr<"DwarfLanguage", "a source language", !listconcat(
    LLVM_DwarfRun<"DW_LANG_", 0x01, [
        "C89", "C", "Ada83", "C_plus_plus", "Cobol74", "Cobol85", "Fortran77", "Fortran90", "Pascal83", "Modula2",
        "Java",
        "C99", "Ada95", "Fortran95", "PLI", "ObjC", "ObjC_plus_plus", "UPC", "D", "Python", "OpenCL", "Go", "Modula3",
        "Haskell", "C_plus_plus_03", "C_plus_plus_11", "OCaml", "Rust", "C11", "Swift", "Julia", "Dylan",
        "C_plus_plus_14",
        "Fortran03", "Fortran08", "RenderScript", "BLISS", "Kotlin", "Zig", "Crystal", "-", "C_plus_plus_17",
        "C_plus_plus_20", "C17", "Fortran18", "Ada2005", "Ada2012", "HIP", "Assembly", "C_sharp", "Mojo"]>.cases,
    LLVM_DwarfRun<"DW_LANG_", 0x8001, ["Mips_Assembler"]>.cases)>;

def LLVM_DwarfConvention : I64EnumAttr<"DwarfConvention", "how a subroutine is called",
    LLVM_DwarfRun<"DW_CC_", 0x01, ["normal", "program", "nocall", "pass_by_reference", "pass_by_value"]>.cases>;

def LLVM_DwarfOperation : I64EnumAttr<"DwarfOperation", "a step in finding a variable", !listconcat(
    LLVM_DwarfRun<"DW_OP_", 0x03, !listconcat(
        ["addr", "-", "-", "deref", "-", "const1u", "const1s", "const2u", "const2s", "const4u", "const4s", "const8u",
         "const8s", "constu", "consts", "dup", "drop", "over", "pick", "swap", "rot", "xderef", "abs", "and", "div",
         "minus",
         "mod", "mul", "neg", "not", "or", "plus", "plus_uconst", "shl", "shr", "shra", "xor", "bra", "eq", "ge", "gt",
         "le",
         "lt", "ne", "skip"], LLVM_Numbered<"lit">.words, LLVM_Numbered<"reg">.words, LLVM_Numbered<"breg">.words,
        ["regx", "fbreg", "bregx", "piece", "deref_size", "xderef_size", "nop", "push_object_address", "call2", "call4",
         "call_ref", "form_tls_address", "call_frame_cfa", "bit_piece", "implicit_value", "stack_value",
         "implicit_pointer",
         "addrx", "constx", "entry_value", "const_type", "regval_type", "deref_type", "xderef_type", "convert",
         "reinterpret"])>.cases,
    LLVM_DwarfRun<"DW_OP_", 0x1000, [
        "LLVM_fragment", "LLVM_convert", "LLVM_tag_offset", "LLVM_entry_value", "LLVM_implicit_pointer", "LLVM_arg",
        "LLVM_extract_bits_sext", "LLVM_extract_bits_zext"]>.cases)>;

#endif
