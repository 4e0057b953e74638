// This spec is in the crate `terrace-fixed-point`.
include "fix/Fix.td"

def Filter_Dialect : Dialect {
  let name = "filter";
  let summary = "The steps of digital filters, on fixed-point numbers";
}

def Filter_TapOp : Op<Filter_Dialect, "tap", [Pure, SameOperandsAndResultType]> {
  let summary = "Adds a weighted sample to a sum";
  let arguments = (ins Fix_Number:$sum, Fix_Number:$sample, Fix_Number:$weight, Fix_Rounding:$rounding);
  let results = (outs Fix_Number:$result);
  let assemblyFormat = "$rounding $sum `+` $sample `*` $weight attr-dict `:` type($result)";
  let hasEvaluator = 1;
}

// This joins the canonicalization of `fix.add`.
def FuseTap : Pat<(Fix_AddOp (either $sum, (Fix_MulOp:$product $sample, $weight, $rounding))),
                  (Filter_TapOp $sum, $sample, $weight, $rounding), [(HasOneUseOf:$product)]>;

// And this joins the other crate's conversion.
def SplitTap : Pat<(Filter_TapOp $sum, $sample, $weight, $rounding),
                   (Fix_AddOp $sum, (Fix_MulOp $sample, $weight, $rounding))>, RuleSet<"fix-to-arith">;
