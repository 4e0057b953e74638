// RUN: terrace-opt %s -cse -mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC
// GENERIC: "arith.addi"(%arg0, %arg0)
// GENERIC-NOT: "arith.addi"

// RUN: terrace-opt < %s --pass-pipeline='builtin.module(func.func(cse))' --mlir-pass-statistics --mlir-timing -o %t 2>&1 | FileCheck %s --check-prefix=REPORT
// REPORT: s  parse
// REPORT: (S) 1 num-cse'd

// RUN: terrace-opt %s --canonicalize --cse --mlir-print-ir-before=cse --mlir-print-ir-after-all -o %t 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP: IR Dump After canonicalize
// DUMP: IR Dump Before cse
// DUMP: IR Dump After cse

// RUN: terrace-opt %s --mlir-elide-elementsattrs-if-larger=2 | FileCheck %s --check-prefix=ELIDED
// ELIDED: dense_resource<__elided__> : tensor<3xi8>

// RUN: terrace-opt %s --view-op-graph -o %t 2>&1 | FileCheck %s --check-prefix=GRAPH
// GRAPH: digraph G {
// GRAPH: [[ARGUMENT:v[0-9]+]] [label = "arg0: i32"]
// GRAPH: [[ARGUMENT]] -> v

// RUN: terrace-opt --show-dialects | FileCheck %s --check-prefix=DIALECTS
// DIALECTS: affine,arith,async,{{.*}}builtin,cf,{{.*}}func

// RUN: (terrace-opt --version; toyc -version; terrace-tblgen --version) | FileCheck %s --check-prefix=VERSION
// VERSION: {{^}}terrace-opt [[VERSION:[0-9.]+]]
// VERSION-NEXT: {{^}}toyc [[VERSION]]
// VERSION-NEXT: {{^}}terrace-tblgen [[VERSION]]

// RUN: for tool in terrace-opt terrace-run toyc terrace-tblgen; do $tool --help > %t; grep -A1 '^Examples:' %t | grep "^  $tool "; done
// RUN: complete_word() { . <($1 --completions=bash); COMP_WORDS=("$@") COMP_CWORD=1; $(complete -p $1 | sed 's/.*-F \([^ ]*\).*/\1/') $1 $2 $1; echo "${COMPREPLY[@]}"; }; (complete_word terrace-opt --canon; complete_word toyc --em; complete_word terrace-tblgen --port) | FileCheck %s --check-prefix=COMPLETED
// COMPLETED: --canonicalize
// COMPLETED-NEXT: --emit
// COMPLETED-NEXT: --port-report

// RUN: not terrace-opt %s --canonicalize=top-dwn=1 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: has no option 'top-dwn'; did you mean 'top-down'?

// RUN: printf 'ML\xefR\0' | not terrace-opt 2>&1 | FileCheck %s --check-prefix=BYTECODE
// BYTECODE: this is MLIR bytecode

// A failed run leaves the output as it was, a closed pipe is no error, and LLVM is not linked.
// RUN: echo kept > %t && echo '}' | not terrace-opt -o %t 2>/dev/null && grep -x kept %t
// RUN: terrace-opt %s | true
// RUN: ldd "$(which terrace-opt)" > %t && not grep LLVM %t

// A file gives the same however it was saved.
// RUN: (printf '\xef\xbb\xbf'; sed 's/$/\r/; s/  /\t/' %s) | terrace-opt | diff - <(terrace-opt %s)

func.func @f(%a: i32) -> (i32, i32, tensor<3xi8>) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.addi %a, %a : i32
  %2 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  return %0, %1, %2 : i32, i32, tensor<3xi8>
}
