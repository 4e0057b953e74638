// RUN: terrace-run %s --emit=asm -O3 --target=x86_64-linux-gnu --cpu=haswell | FileCheck %s --check-prefix=AVX2 --implicit-check-not=zmm
// RUN: terrace-run %s --emit=asm -O3 --target=x86_64-linux-gnu --cpu=skylake-avx512 | FileCheck %s --check-prefix=AVX512
// RUN: terrace-run %s --emit=asm -O3 --target=x86_64-linux-gnu | FileCheck %s --check-prefix=SSE --implicit-check-not=fma
// RUN: terrace-run %s --emit=asm -O3 --target=aarch64-linux-gnu --cpu=neoverse-n1 | FileCheck %s --check-prefix=NEON
// RUN: terrace-run %s --emit=asm -O3 --target=aarch64-linux-gnu --cpu=neoverse-v1 | FileCheck %s --check-prefix=SVE
// RUN: terrace-opt %s --pass-pipeline="$(terrace-run -O3 --print-pipeline)" | FileCheck %s --check-prefix=PRINTED --implicit-check-not=linalg

// AVX2-COUNT-12: vfmadd{{.*}}ps {{.*}}%ymm
// AVX512-COUNT-24: vfmadd{{.*}}ps {{.*}}%zmm
// SSE-COUNT-12: mulps
// NEON-COUNT-24: fmla v{{[0-9]+}}.4s
// SVE-COUNT-24: {{fmla|fmad}} z{{[0-9]+}}.s
// PRINTED: vector<{{.*}}xf32>
// PRINTED: llvm.func @product(
func.func @product(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
