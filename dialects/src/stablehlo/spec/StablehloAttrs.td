#ifndef STABLEHLO_ATTRS_TD
#define STABLEHLO_ATTRS_TD

include "mlir/IR/EnumAttr.td"
include "stablehlo/dialect/StablehloBase.td"

// The cases are spelled in upper case.
class StableHLO_Enum<string name, string what, list<string> symbols>
    : I32Enum<name, what, !foreach(i, !range(symbols), I32EnumCase<symbols[i], i, !toupper(symbols[i])>)>;

def StableHLO_ComparisonDirection : StableHLO_Enum<"ComparisonDirection", "a relation", ["Eq", "Ne", "Ge", "Gt", "Le", "Lt"]>;
def StableHLO_ComparisonType
    : StableHLO_Enum<"ComparisonType", "an order of numbers", ["NoType", "Float", "TotalOrder", "Signed", "Unsigned"]>;
def StableHLO_Precision : StableHLO_Enum<"Precision", "how exact a product must be", ["Default", "High", "Highest"]>;

def StableHLO_ComparisonDirectionAttr : EnumAttr<Stablehlo_Dialect, StableHLO_ComparisonDirection, "comparison_direction">;
def StableHLO_ComparisonTypeAttr : EnumAttr<Stablehlo_Dialect, StableHLO_ComparisonType, "comparison_type">;
def StableHLO_PrecisionAttr : EnumAttr<Stablehlo_Dialect, StableHLO_Precision, "precision">;

def StableHLO_PrecisionConfigAttr
    : OptionalAttr<TypedArrayAttrBase<StableHLO_PrecisionAttr, "array of precisions">>;

def StableHLO_DotAlgorithmAttr : AttrDef<Stablehlo_Dialect, "DotAlgorithm"> {
  let mnemonic = "dot_algorithm";
  let summary = "the types in which a product is computed";
  let parameters = (ins "Type":$lhs_precision_type, "Type":$rhs_precision_type, "Type":$accumulation_type,
                        "i64":$lhs_component_count, "i64":$rhs_component_count, "i64":$num_primitive_operations,
                        "bool":$allow_imprecise_accumulation);
  let assemblyFormat = "`<` struct(params) `>`";
}

def StableHLO_Dimensions : ArrayRefParameter<"i64">;

class StableHLO_DimensionNumbers<string name, string keyword, string what, dag fields> : AttrDef<Stablehlo_Dialect, name> {
  let mnemonic = keyword;
  let summary = what;
  let parameters = fields;
  let hasCustomAssemblyFormat = 1;
}

def StableHLO_DotDimensionsAttr : StableHLO_DimensionNumbers<"DotDimensions", "dot", "the dimensions that a product pairs up",
    (ins StableHLO_Dimensions:$lhs_batching_dimensions, StableHLO_Dimensions:$rhs_batching_dimensions,
         StableHLO_Dimensions:$lhs_contracting_dimensions, StableHLO_Dimensions:$rhs_contracting_dimensions)>;

def StableHLO_GatherDimensionsAttr : StableHLO_DimensionNumbers<"GatherDimensions", "gather", "how a gather finds its slices",
    (ins StableHLO_Dimensions:$offset_dims, StableHLO_Dimensions:$collapsed_slice_dims,
         StableHLO_Dimensions:$operand_batching_dims, StableHLO_Dimensions:$start_indices_batching_dims,
         StableHLO_Dimensions:$start_index_map, "i64":$index_vector_dim)>;

def StableHLO_ScatterDimensionsAttr : StableHLO_DimensionNumbers<"ScatterDimensions", "scatter", "how a scatter finds its slices",
    (ins StableHLO_Dimensions:$update_window_dims, StableHLO_Dimensions:$inserted_window_dims,
         StableHLO_Dimensions:$input_batching_dims, StableHLO_Dimensions:$scatter_indices_batching_dims,
         StableHLO_Dimensions:$scatter_dims_to_operand_dims, "i64":$index_vector_dim)>;

def StableHLO_ConvDimensionsAttr : StableHLO_DimensionNumbers<"ConvDimensions", "conv", "the layouts of a convolution",
    (ins StableHLO_Dimensions:$input, StableHLO_Dimensions:$kernel, StableHLO_Dimensions:$output)> {
  let description = [{
    Each list says where the batch is, or for the kernel the output features; then the features, or the input features;
    and then each spatial dimension.
  }];
  let genVerifyDecl = 1;
}

#endif
