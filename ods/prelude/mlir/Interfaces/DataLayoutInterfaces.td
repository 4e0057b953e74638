// The sizes and alignments of types on a target.

#ifndef DATA_LAYOUT_INTERFACES_TD
#define DATA_LAYOUT_INTERFACES_TD

include "mlir/IR/OpBase.td"

def DataLayoutOpInterface : NamedOpInterface<"DataLayoutOpInterface">;
def DataLayoutTypeInterface : NamedTypeInterface<"DataLayoutTypeInterface">;
def DLTIQueryInterface : NamedAttrInterface<"DLTIQueryInterface">;
def DataLayoutEntryInterface : NamedAttrInterface<"DataLayoutEntryInterface">;
def DataLayoutSpecInterface : NamedAttrInterface<"DataLayoutSpecInterface">;
def TargetDeviceSpecInterface : NamedAttrInterface<"TargetDeviceSpecInterface">;
def TargetSystemSpecInterface : NamedAttrInterface<"TargetSystemSpecInterface">;

#endif
