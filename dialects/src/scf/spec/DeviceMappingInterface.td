// Attributes that give a loop's rounds to the parts of a device.

#ifndef DEVICE_MAPPING_INTERFACE_TD
#define DEVICE_MAPPING_INTERFACE_TD

include "mlir/IR/OpBase.td"

def DeviceMappingAttrInterface : NamedAttrInterface<"DeviceMappingAttrInterface">;
def DeviceMaskingAttrInterface : NamedAttrInterface<"DeviceMaskingAttrInterface">;
def DeviceMappingArrayAttr
    : TypedArrayAttrBase<AnyAttrOf<[DeviceMappingAttrInterface, DeviceMaskingAttrInterface]>, "device mappings">;

#endif
