#ifndef INDEX_ENUMS_TD
#define INDEX_ENUMS_TD

include "mlir/Dialect/Index/IR/IndexDialect.td"
include "mlir/IR/EnumAttr.td"

defvar Index_Predicates = ["Eq", "Ne", "Slt", "Sle", "Sgt", "Sge", "Ult", "Ule", "Ugt", "Uge"];
def IndexCmpPredicate : I32Enum<"IndexCmpPredicate", "a comparison of indices", !foreach(i, !range(Index_Predicates),
    I32EnumCase<Index_Predicates[i], i, !tolower(Index_Predicates[i])>)>;
def IndexCmpPredicateAttr : EnumAttr<IndexDialect, IndexCmpPredicate, "cmp_predicate">;

#endif
