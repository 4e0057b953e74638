// SPEC: MLProgram/IR/MLProgramOps.td

ml_program.global private mutable @state(dense<0> : tensor<4xi32>) : tensor<4xi32>
ml_program.global private @weights(dense<[1, 2, 3, 4]> : tensor<4xi32>) : tensor<4xi32>

ml_program.func @step() -> tensor<4xi32> {
  %weights = ml_program.global_load_const @weights : tensor<4xi32>
  %old = ml_program.global_load @state : tensor<4xi32>
  ml_program.global_store @state = %weights : tensor<4xi32>
  ml_program.return %old : tensor<4xi32>
}

ml_program.subgraph @graph() -> tensor<4xi32> {
  %stored = ml_program.global_store_graph @state = %old ordering(%loaded -> !ml_program.token) : tensor<4xi32>
  %old, %loaded = ml_program.global_load_graph @state ordering(%start -> !ml_program.token) : tensor<4xi32>
  %start = ml_program.token
  ml_program.output %old : tensor<4xi32>
}
