// What `mem2reg` asks of ops.

#ifndef MEMORY_SLOT_INTERFACES_TD
#define MEMORY_SLOT_INTERFACES_TD

include "mlir/IR/OpBase.td"

def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface"> {
  let description = "An op whose first result points to new memory.";
  let methods = [
    InterfaceMethod<"The type of the one value that the memory holds, if it holds just one.",
                    "Option<::terrace::Type>", "slotType">,
    MutatingInterfaceMethod<"Makes, at the cursor, what is read before anything is written.", "::terrace::Value",
                            "initialValue">
  ];
}

def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface"> {
  let description = "An op that does nothing but read a whole slot into its first result, or write a whole slot.";
  let methods = [
    InterfaceMethod<"The pointer to the slot, unless this op does more than that.", "Option<::terrace::Value>",
                    "accessedSlot">,
    InterfaceMethod<"What a write stores.", "Option<::terrace::Value>", "storedValue", (ins), "", "None">
  ];
}

def PromotableOpInterface : NamedOpInterface<"PromotableOpInterface">;
def DestructurableAllocationOpInterface : NamedOpInterface<"DestructurableAllocationOpInterface">;
def SafeMemorySlotAccessOpInterface : NamedOpInterface<"SafeMemorySlotAccessOpInterface">;
def DestructurableAccessorOpInterface : NamedOpInterface<"DestructurableAccessorOpInterface">;
def DestructurableTypeInterface : NamedTypeInterface<"DestructurableTypeInterface">;

#endif
