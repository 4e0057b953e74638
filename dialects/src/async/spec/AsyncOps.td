#ifndef ASYNC_OPS_TD
#define ASYNC_OPS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def AsyncDialect : Dialect {
  let name = "async";
  let summary = "Tasks that may run at the same time, and what they promise";
}

class Async_Type<string name, string keyword, string what> : TypeDef<AsyncDialect, name> {
  let mnemonic = keyword;
  let summary = what;
}

def Async_TokenType : Async_Type<"Token", "token", "the end of a task">;
def Async_GroupType : Async_Type<"Group", "group", "a number of tokens and values">;
def Async_ValueType : Async_Type<"Value", "value", "a value that will be there"> {
  let parameters = (ins "Type":$valueType);
  let assemblyFormat = "`<` $valueType `>`";
}
def Async_CoroIdType : Async_Type<"CoroId", "coro.id", "a coroutine's identity">;
def Async_CoroHandleType : Async_Type<"CoroHandle", "coro.handle", "a coroutine's frame">;
def Async_CoroStateType : Async_Type<"CoroState", "coro.state", "a coroutine's saved state">;

def Async_AnyValueOrTokenType : AnyTypeOf<[Async_ValueType, Async_TokenType]>;
def Async_AnyAsyncType : AnyTypeOf<[Async_ValueType, Async_TokenType, Async_GroupType]>;

class Async_Op<string mnemonic, string what, dag inputs, dag outputs, string format = ?, list<Trait> traits = []>
    : Op<AsyncDialect, mnemonic, traits> {
  let summary = what;
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = format;
}

// Tasks.

// It does not have the effects of its body, which may come after the op has ended.
def Async_ExecuteOp : Async_Op<"execute", "Runs its body at some time after its operands are ready",
    (ins Variadic<Async_TokenType>:$dependencies, Variadic<Async_AnyValueOrTokenType>:$bodyOperands),
    (outs Async_TokenType:$token, Variadic<Async_ValueType>:$bodyResults), ?,
    [AttrSizedOperandSegments, AutomaticAllocationScope, DeclareOpInterfaceMethods<OpAsmOpInterface>,
     SingleBlockImplicitTerminator<"async.yield">]> {
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def Async_YieldOp : Async_Op<"yield", "Ends a task, with its values", (ins Variadic<AnyType>:$operands), (outs),
    "($operands^ `:` type($operands))? attr-dict", [HasParent<"async.execute">, Pure, ReturnLike, Terminator]>;

def Async_AwaitOp : Async_Op<"await", "Waits for a token or a value", (ins Async_AnyValueOrTokenType:$operand),
    (outs Optional<AnyType>:$result), "$operand `:` custom<Awaited>(type($operand), type($result)) attr-dict"> {
  let hasVerifier = 1;
}

// It is not pure: two groups of one size are still two.
def Async_CreateGroupOp : Async_Op<"create_group", "An empty group, for so many members", (ins Index:$size),
    (outs Res<Async_GroupType, "the group", [MemAlloc]>:$result), "$size `:` type($result) attr-dict"> {
  let hasCanonicalizer = 1;
}

defvar Async_Member = (ins Async_AnyValueOrTokenType:$operand, Async_GroupType:$group);
def Async_AddToGroupOp : Async_Op<"add_to_group", "Adds a member, and gives its number", Async_Member, (outs Index:$rank),
                                  "$operand `,` $group `:` type($operand) attr-dict">;
def Async_AwaitAllOp : Async_Op<"await_all", "Waits until a group is full, and all its members are ready",
                                (ins Async_GroupType:$operand), (outs), "$operand attr-dict">;

// Functions.

defvar Async_ValueAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

def Async_FuncOp : Async_Op<"func", "A function that gives perhaps a token, and then values",
    !con((ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility),
         Async_ValueAttrs), (outs), ?, [FunctionOpInterface, IsolatedFromAbove]> {
  let regions = (region AnyRegion:$body);
  let defaultDialect = "async";
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Async_CallOp : Async_Op<"call", "Calls an `async.func`",
    !con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands), Async_ValueAttrs),
    (outs Variadic<Async_AnyValueOrTokenType>), "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
    [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]>;

def Async_ReturnOp : Async_Op<"return", "Leaves an `async.func`, with what its values hold", (ins Variadic<AnyType>:$operands),
    (outs), "attr-dict ($operands^ `:` type($operands))?", [HasParent<"async.func">, Pure, ReturnLike, Terminator]> {
  let hasVerifier = 1;
}

// What the runtime does.

class Async_RuntimeOp<string mnemonic, string what, Type subject, dag more = (ins), dag outputs = (outs), string after = "">
    : Async_Op<"runtime." # mnemonic, what, !con((ins subject:$operand), more), outputs,
               "$operand " # after # " attr-dict `:` type($operand)">;
defvar Async_Count = (ins ConfinedAttr<I64Attr, [IntPositive]>:$count);

def Async_RuntimeAddRefOp : Async_RuntimeOp<"add_ref", "Counts more references", Async_AnyAsyncType, Async_Count>;
def Async_RuntimeDropRefOp : Async_RuntimeOp<"drop_ref", "Counts fewer references", Async_AnyAsyncType, Async_Count>;
def Async_RuntimeAwaitOp : Async_RuntimeOp<"await", "Blocks until it is ready", Async_AnyAsyncType>;
def Async_RuntimeAwaitAndResumeOp : Async_RuntimeOp<"await_and_resume", "Resumes a coroutine once it is ready",
    Async_AnyAsyncType, (ins Async_CoroHandleType:$handle), (outs), "`,` $handle">;
def Async_RuntimeSetAvailableOp : Async_RuntimeOp<"set_available", "Makes it ready", Async_AnyValueOrTokenType>;
def Async_RuntimeSetErrorOp : Async_RuntimeOp<"set_error", "Makes it ready, as failed", Async_AnyValueOrTokenType>;
def Async_RuntimeIsErrorOp : Async_RuntimeOp<"is_error", "Whether it has failed", Async_AnyAsyncType, (ins), (outs I1:$is_error)>;
def Async_RuntimeAddToGroupOp : Async_RuntimeOp<"add_to_group", "Adds a member, and gives its number",
    Async_AnyValueOrTokenType, (ins Async_GroupType:$group), (outs Index:$rank), "`,` $group">;

def Async_RuntimeCreateOp : Async_Op<"runtime.create", "A token or value that is not ready", (ins),
                                     (outs Async_AnyValueOrTokenType:$result), "attr-dict `:` type($result)">;
def Async_RuntimeCreateGroupOp : Async_Op<"runtime.create_group", "An empty group, for so many members", (ins Index:$size),
                                          (outs Async_GroupType:$result), "$size `:` type($result) attr-dict">;
def Async_RuntimeNumWorkerThreadsOp : Async_Op<"runtime.num_worker_threads", "How many threads the pool has", (ins),
                                               (outs Index:$result), "attr-dict `:` type($result)">;
def Async_RuntimeResumeOp : Async_Op<"runtime.resume", "Resumes a coroutine in the pool", (ins Async_CoroHandleType:$handle),
                                     (outs), "$handle attr-dict">;

class Async_Holds<string value> : TypesMatchBy<"'" # value # "' has the type that 'storage' holds", "storage", value,
                                               (_field $_self, "valueType")>;
def Async_RuntimeLoadOp : Async_Op<"runtime.load", "What a value holds", (ins Async_ValueType:$storage), (outs AnyType:$result),
                                   "$storage attr-dict `:` type($storage)", [Async_Holds<"result">]>;
def Async_RuntimeStoreOp : Async_Op<"runtime.store", "Sets what a value holds", (ins AnyType:$value, Async_ValueType:$storage),
                                    (outs), "$value `,` $storage attr-dict `:` type($storage)", [Async_Holds<"value">]>;

// Coroutines, as in LLVM.

class Async_CoroOp<string mnemonic, string what, dag inputs, dag outputs = (outs)>
    : Async_Op<"coro." # mnemonic, what, inputs, outputs, !if(!empty(inputs), "", "operands ") # "attr-dict">;
defvar Async_Handle = (ins Async_CoroHandleType:$handle);

def Async_CoroIdOp : Async_CoroOp<"id", "Names a coroutine", (ins), (outs Async_CoroIdType:$id)>;
def Async_CoroBeginOp : Async_CoroOp<"begin", "Makes its frame", (ins Async_CoroIdType:$id), (outs Async_CoroHandleType:$handle)>;
def Async_CoroFreeOp : Async_CoroOp<"free", "Frees its frame", !con((ins Async_CoroIdType:$id), Async_Handle)>;
def Async_CoroEndOp : Async_CoroOp<"end", "Marks where it returns to its caller", Async_Handle>;
def Async_CoroSaveOp : Async_CoroOp<"save", "Readies it to be suspended", Async_Handle, (outs Async_CoroStateType:$state)>;
def Async_CoroSuspendOp : Async_Op<"coro.suspend", "Suspends it", (ins Async_CoroStateType:$state), (outs),
    "$state `,` $suspendDest `,` $resumeDest `,` $cleanupDest attr-dict", [Terminator]> {
  let successors = (successor AnySuccessor:$suspendDest, AnySuccessor:$resumeDest, AnySuccessor:$cleanupDest);
}

#endif
