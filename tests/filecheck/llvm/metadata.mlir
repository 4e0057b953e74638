// RUN: terrace-opt %s | FileCheck %s
// RUN: sed 's/\(subprogramFlags = "Opt[^,]*\), \(retainedNodes = .*\)>/\2, \1>/' %s | terrace-opt | FileCheck %s
// RUN: terrace-opt %s | terrace-opt --mlir-print-local-scope | terrace-opt | FileCheck %s
// RUN: terrace-opt %s --mlir-print-op-generic | grep -F 'access_group<id = distinct[0]'

// An alias comes after those that it uses, and is numbered in that order.
// CHECK: #access_group = #llvm.access_group<id = distinct[0]<>>
// CHECK-NEXT: #di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
// CHECK-NEXT: #di_file = #llvm.di_file<"a.c" in "/src">
// CHECK-NEXT: #loop_unroll = #llvm.loop_unroll<count = 4 : i32>
// CHECK-NEXT: #di_compile_unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C11, file = #di_file, isOptimized = false, emissionKind = Full>
// CHECK-NEXT: #di_derived_type = #llvm.di_derived_type<tag = DW_TAG_const_type, baseType = #di_basic_type>
// CHECK-NEXT: #loop_annotation = #llvm.loop_annotation<unroll = #loop_unroll, parallelAccesses = #access_group>
// CHECK-NEXT: #di_derived_type1 = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #di_derived_type>
// CHECK-NEXT: #di_subprogram = #llvm.di_subprogram<compileUnit = #di_compile_unit, name = "f", subprogramFlags = "Definition|Optimized", retainedNodes = #di_basic_type, #di_file>
// CHECK-NEXT: #di_local_variable = #llvm.di_local_variable<scope = #di_subprogram, name = "p", type = #di_derived_type1>

#file = #llvm.di_file<"a.c" in "/src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #llvm.di_derived_type<tag = DW_TAG_const_type, baseType = #int>>
#unit = #llvm.di_compile_unit<id = distinct[7]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = false, emissionKind = Full>
#function = #llvm.di_subprogram<name = "f", compileUnit = #unit, subprogramFlags = "Optimized|Definition", retainedNodes = #int, #file>
#variable = #llvm.di_local_variable<scope = #function, name = "p", type = #pointer, line = 0>
#hints = #llvm.loop_annotation<unroll = <count = 4 : i32>, parallelAccesses = #llvm.access_group<id = distinct[3]<>>>

// CHECK: llvm.func @f(%arg0: !llvm.ptr, %arg1: i8 {llvm.range = #llvm.constant_range<i8, -1, 9>})
llvm.func @f(%p: !llvm.ptr, %small: i8 {llvm.range = #llvm.constant_range<i8, -1, 9>}) {
  // CHECK: llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(16, DW_ATE_signed)]> = %arg0
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_convert(16, DW_ATE_signed)]> = %p : !llvm.ptr
  llvm.br ^loop
^loop:
  // CHECK: llvm.br ^bb1 {loop_annotation = #loop_annotation}
  llvm.br ^loop {loop_annotation = #hints}
}
