// RUN: terrace-opt %s --split-input-file --verify-diagnostics

func.func @stretched(%v: vector<[1]xf32>) {
  // expected-error @+1 {{cannot broadcast 'vector<[1]xf32>' to 'vector<[4]xf32>'}}
  %0 = vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @too_long(%part: vector<5xf32>, %whole: vector<2x4xf32>) {
  // expected-error @+1 {{needs 'vector<4xf32>' for that position}}
  %0 = vector.insert %part, %whole[0] : vector<5xf32> into vector<2x4xf32>
  return
}

// -----

func.func @sizes_disagree(%a: vector<3xf32>, %b: vector<4xf32>, %acc: f32) {
  // expected-error @+1 {{needs 'vector<3xf32>', not 'vector<4xf32>'}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
                        iterator_types = ["reduction"]} %a, %b, %acc : vector<3xf32>, vector<4xf32> into f32
  return
}

// -----

// The mask is in the memref's order, not the vector's.
func.func @turned_mask(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<2x3xi1>) {
  // expected-error @+1 {{needs a mask of type 'vector<3x2xi1>'}}
  %0 = vector.mask %mask {
    vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xf32>, vector<2x3xf32>
  } : vector<2x3xi1> -> vector<2x3xf32>
  return
}
