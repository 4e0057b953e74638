// RUN: sed '/^.. Scalable/,$d' %s | terrace-run --emit=asm -O2 --target=x86_64-linux-gnu --cpu=haswell | FileCheck %s --check-prefix=AVX2
// RUN: sed '/^.. Scalable/,$d' %s | terrace-run --emit=asm -O2 --target=x86_64-linux-gnu --cpu=skylake-avx512 | FileCheck %s --check-prefix=AVX512
// RUN: sed '/^.. Scalable/,$d' %s | terrace-run --emit=asm -O2 --target=aarch64-linux-gnu --cpu=neoverse-n1 | FileCheck %s --check-prefix=NEON
// RUN: terrace-run %s --emit=asm -O2 --target=aarch64-linux-gnu --cpu=a64fx | FileCheck %s --check-prefix=SVE

// AVX2-DAG: vmaskmovps {{.*}}%ymm
// AVX2-DAG: vfmadd{{.*}}ps {{.*}}%ymm
// AVX512: vfmadd{{.*}}ps {{.*}}%zmm
// AVX512: vmovups %zmm{{.*}} {%k
// NEON: fmla v{{[0-9]+}}.4s
func.func @square(%buffer: memref<?xf32>, %at: index, %pad: f32) {
  %0 = vector.transfer_read %buffer[%at], %pad : memref<?xf32>, vector<16xf32>
  %1 = vector.fma %0, %0, %0 : vector<16xf32>
  vector.transfer_write %1, %buffer[%at] : vector<16xf32>, memref<?xf32>
  return
}

// Scalable vectors.
// SVE-LABEL: scale:
// SVE: ld1w { z{{[0-9]+}}.s }, p{{[0-9]}}/z
// SVE: st1w { z{{[0-9]+}}.s }
func.func @scale(%buffer: memref<?xf32>, %by: f32, %length: index) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %scale = vector.vscale
  %lanes = arith.muli %scale, %four : index
  scf.for %at = %zero to %length step %lanes {
    %0 = vector.transfer_read %buffer[%at], %by : memref<?xf32>, vector<[4]xf32>
    %1 = vector.outerproduct %0, %by : vector<[4]xf32>, f32
    vector.transfer_write %1, %buffer[%at] : vector<[4]xf32>, memref<?xf32>
  }
  return
}

// SVE-LABEL: shuffle:
// SVE: zip1 z{{[0-9]+}}.s
func.func @shuffle(%a: vector<[2]xi32>, %b: vector<4xi32>, %c: vector<[4]xi32>) -> vector<[8]xi32> {
  %0 = vector.scalable.insert %b, %c[0] : vector<4xi32> into vector<[4]xi32>
  %1 = vector.interleave %0, %c : vector<[4]xi32> -> vector<[8]xi32>
  %2:2 = vector.deinterleave %c : vector<[4]xi32> -> vector<[2]xi32>
  %3 = vector.scalable.extract %c[0] : vector<4xi32> from vector<[4]xi32>
  vector.print %2#1 : vector<[2]xi32>
  vector.print %3 : vector<4xi32>
  return %1 : vector<[8]xi32>
}

// RUN: terrace-opt %s --convert-vector-to-llvm | FileCheck %s --check-prefix=CAST
// CAST-LABEL: @halves
// CAST: llvm.intr.vector.extract %arg0[0] : vector<[4]xi32> from vector<[8]xi32>
// CAST: llvm.intr.vector.extract %arg0[4]
// CAST: llvm.intr.vector.insert %{{.*}}[0] : vector<[4]xi32> into vector<[8]xi32>
// CAST: llvm.intr.vector.insert %{{.*}}[4]
func.func @halves(%whole: vector<[8]xi32>) -> vector<[8]xi32> {
  %0 = vector.shape_cast %whole : vector<[8]xi32> to vector<2x[4]xi32>
  %1 = vector.shape_cast %0 : vector<2x[4]xi32> to vector<[8]xi32>
  return %1 : vector<[8]xi32>
}
