// SPEC: Shape/IR/ShapeOps.td

shape.function_library @library {
  func @of_first(%v: !shape.value_shape) -> !shape.shape {
    %s = shape.shape_of %v : !shape.value_shape -> !shape.shape
    shape.return %s : !shape.shape
  }
} mapping {math.sin = @of_first}

func.func @all(%s: !shape.shape, %n: !shape.size, %i: index, %t: tensor<2x?xf32>, %e: tensor<2xindex>, %ok: i1) {
  %add = shape.add %n, %i : !shape.size, index -> !shape.size
  %mul = shape.mul %i, %i : index, index -> index
  %div = shape.div %n, %n : !shape.size, !shape.size -> !shape.size
  %max = shape.max %s, %s : !shape.shape, !shape.shape -> !shape.shape
  %min = shape.min %n, %n : !shape.size, !shape.size -> !shape.size
  %both = shape.concat %s, %s : !shape.shape, !shape.shape -> !shape.shape
  %any = shape.any %s, %both : !shape.shape, !shape.shape -> !shape.shape
  %wide = shape.broadcast %s, %e : !shape.shape, tensor<2xindex> -> !shape.shape
  %known = shape.const_shape [4, 5] : !shape.shape
  %seven = shape.const_size 7
  %yes = shape.const_witness true
  %fits = shape.cstr_broadcastable %s, %known : !shape.shape, !shape.shape
  %equal = shape.cstr_eq %s, %known : !shape.shape, !shape.shape
  %holds = shape.cstr_require %ok, "it must hold"
  %all = shape.assuming_all %yes, %fits, %equal, %holds
  %inner = shape.assuming %all -> (index) {
    shape.assuming_yield %i : index
  }
  %can = shape.is_broadcastable %s, %e : !shape.shape, tensor<2xindex>
  %is = shape.shape_eq %s, %known : !shape.shape, !shape.shape
  %dim = shape.dim %t, %i : tensor<2x?xf32>, index -> index
  %from = shape.from_extent_tensor %e : tensor<2xindex>
  %listed = shape.from_extents %i, %n : index, !shape.size
  %extent = shape.get_extent %s, %n : !shape.shape, !shape.size -> !shape.size
  %size = shape.index_to_size %i
  %index = shape.size_to_index %n : !shape.size
  %met = shape.meet %s, %known, error = "they differ" : !shape.shape, !shape.shape -> !shape.shape
  %count = shape.num_elements %s : !shape.shape -> !shape.size
  %rank = shape.rank %e : tensor<2xindex> -> index
  %as = shape.value_as_shape %e : tensor<2xindex> -> !shape.shape
  %extents = shape.to_extent_tensor %s : !shape.shape -> tensor<?xindex>
  %pair = shape.with_shape %t, %s : tensor<2x?xf32>, !shape.shape
  %value = shape.value_of %pair : tensor<2x?xf32>
  %shown = "shape.debug_print"(%s) : (!shape.shape) -> !shape.shape
  %head, %tail = "shape.split_at"(%s, %i) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %product = shape.reduce(%s, %seven) : !shape.shape -> !shape.size {
  ^bb0(%at: index, %one: !shape.size, %so_far: !shape.size):
    shape.yield %so_far : !shape.size
  }
  return
}
