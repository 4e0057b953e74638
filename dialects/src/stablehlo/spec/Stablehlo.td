include "stablehlo/dialect/ChloOps.td"
include "stablehlo/dialect/StablehloLowering.td"
include "stablehlo/dialect/StablehloOps.td"
include "stablehlo/dialect/StablehloRules.td"
