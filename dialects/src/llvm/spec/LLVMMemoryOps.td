// Addresses, and the ops that read and write memory.

#ifndef LLVM_MEMORY_OPS_TD
#define LLVM_MEMORY_OPS_TD

include "mlir/Dialect/LLVMIR/LLVMValueOps.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/VolatileOpInterface.td"

defvar LLVM_Alignment = (ins OptionalAttr<I64Attr>:$alignment);
defvar LLVM_SyncScope = (ins OptionalAttr<StrAttr>:$syncscope);
defvar LLVM_SyncScopeFormat = "(`syncscope` `(` $syncscope^ `)`)?";
defvar LLVM_Access = !con(LLVM_Alignment, (ins UnitAttr:$volatile_), LLVM_SyncScope, LLVM_AliasAttrs);

def LLVM_AllocaOp : LLVM_CoreOp<"alloca", "Room on the stack, until the function returns",
                            [DeclareOpInterfaceMethods<PromotableAllocationOpInterface>]> {
  let arguments = !con((ins AnySignlessInteger:$arraySize, TypeAttr:$elem_type, UnitAttr:$inalloca), LLVM_Alignment);
  let results = (outs Res<LLVM_AnyPointer, "the new memory", [MemAlloc]>:$res);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def LLVM_GEPOp : LLVM_CoreOp<"getelementptr", "The address of a part of what a pointer points to", [Pure]> {
  let description = "In `rawConstantIndices`, the least 32-bit integer stands for the next of `dynamicIndices`.";
  let arguments = (ins LLVM_Pointers:$base, Variadic<LLVM_Ints>:$dynamicIndices, DenseI32ArrayAttr:$rawConstantIndices,
                       TypeAttr:$elem_type, DefaultValuedAttr<LLVM_GEPNoWrapFlags, "none">:$noWrapFlags);
  let results = (outs LLVM_Pointers:$res);
  let assemblyFormat = [{
    ($noWrapFlags^)? $base `[` custom<Indices>($dynamicIndices, $rawConstantIndices) `]` attr-dict `:`
    functional-type(operands, results) `,` $elem_type
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

defvar LLVM_PlainAccess = !con(LLVM_Access, (ins UnitAttr:$nontemporal, UnitAttr:$invariantGroup,
                                                 DefaultValuedAttr<LLVM_AtomicOrdering, "not_atomic">:$ordering));
defvar LLVM_AtomicFormat = !strconcat("(`atomic` ", LLVM_SyncScopeFormat, " $ordering^)?");

defvar LLVM_SlotAccess = [DeclareOpInterfaceMethods<PromotableMemOpInterface>,
    DeclareOpInterfaceMethods<VolatileOpInterface>];

def LLVM_LoadOp : LLVM_CoreOp<"load", "Reads from memory", LLVM_SlotAccess> {
  let arguments = !con((ins Arg<LLVM_AnyPointer, "the address", [MemRead]>:$addr, UnitAttr:$invariant),
                       LLVM_PlainAccess, LLVM_Dereferenceable);
  let results = (outs LLVM_LoadableType:$res);
  let assemblyFormat = !strconcat("(`volatile` $volatile_^)? $addr ", LLVM_AtomicFormat,
      " (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? ", LLVM_DereferenceableFormat,
      " attr-dict `:` qualified(type($addr)) `->` type($res)");
  let hasVerifier = 1;
}

def LLVM_StoreOp : LLVM_CoreOp<"store", "Writes to memory", LLVM_SlotAccess> {
  let arguments = !con((ins LLVM_LoadableType:$value, Arg<LLVM_AnyPointer, "the address", [MemWrite]>:$addr),
                       LLVM_PlainAccess);
  let assemblyFormat = !strconcat("(`volatile` $volatile_^)? $value `,` $addr ", LLVM_AtomicFormat,
      " (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` qualified(type($addr))");
  let hasVerifier = 1;
}

def LLVM_AtomicRMWOp : LLVM_CoreOp<"atomicrmw", "Updates memory at once, and gives what was there",
                               [AllTypesMatch<["val", "res"]>]> {
  let arguments = !con((ins LLVM_AtomicBinOp:$bin_op, LLVM_AnyPointer:$ptr, LLVM_LoadableType:$val,
                            LLVM_AtomicOrdering:$ordering), LLVM_Access);
  let results = (outs LLVM_LoadableType:$res);
  let assemblyFormat = !strconcat("(`volatile` $volatile_^)? $bin_op $ptr `,` $val ", LLVM_SyncScopeFormat,
      " $ordering attr-dict `:` qualified(type($ptr)) `,` type($val)");
  let hasVerifier = 1;
}

def LLVM_Exchangeable : AnyTypeOf<[AnySignlessInteger, LLVM_AnyPointer]>;
def LLVM_AtomicCmpXchgOp : LLVM_CoreOp<"cmpxchg", "Writes if memory holds a given value; gives what it held, and whether", [
    AllTypesMatch<["val", "cmp"]>,
    TypesMatchWith<"the result is a struct of the value and an i1", "val", "res",
        "struct_of(&[$_self, ::terrace::Type::I1])">]> {
  let arguments = !con((ins LLVM_AnyPointer:$ptr, LLVM_Exchangeable:$cmp, LLVM_Exchangeable:$val,
                            LLVM_AtomicOrdering:$success_ordering, LLVM_AtomicOrdering:$failure_ordering,
                            UnitAttr:$weak),
                       LLVM_Access);
  let results = (outs LLVM_AnyStruct:$res);
  let assemblyFormat = !strconcat("(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val ",
      LLVM_SyncScopeFormat,
      " $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)");
  let hasVerifier = 1;
}

def LLVM_FenceOp : LLVM_CoreOp<"fence", "Orders the accesses around it"> {
  let arguments = !con((ins LLVM_AtomicOrdering:$ordering), LLVM_SyncScope);
  let assemblyFormat = !strconcat(LLVM_SyncScopeFormat, " $ordering attr-dict");
  let hasVerifier = 1;
}

def LLVM_VaArgOp : LLVM_CoreOp<"va_arg", "The next of a function's variable arguments"> {
  let arguments = (ins LLVM_AnyPointer:$arg);
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = "$arg attr-dict `:` functional-type($arg, $res)";
}

#endif
