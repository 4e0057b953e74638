// What an op does to memory, and whether it may run when it need not.

#ifndef SIDEEFFECTINTERFACES_TD
#define SIDEEFFECTINTERFACES_TD

include "mlir/Interfaces/SideEffectInterfaceBase.td"

// An op that declares its methods has effects that its spec does not state, so they count as unknown.
def MemoryEffectsOpInterface : CoreOpInterface<"MemoryEffectsOpInterface">;

// In `MemoryEffects` it is on any memory; in an `Arg` or `Res`, on that value's.
class MemoryEffect<string effectName, Resource effectResource, int effectStage, EffectRange effectRange>
    : SideEffect<MemoryEffectsOpInterface, effectName, effectResource, effectStage, effectRange>;

class MemAlloc<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"Allocate", resource, stage, range>;
class MemAllocAt<int stage, EffectRange range = PartialEffect> : MemAlloc<DefaultResource, stage, range>;
def MemAlloc : MemAlloc<DefaultResource>;

class MemFree<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"Free", resource, stage, range>;
class MemFreeAt<int stage, EffectRange range = PartialEffect> : MemFree<DefaultResource, stage, range>;
def MemFree : MemFree<DefaultResource>;

class MemRead<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"Read", resource, stage, range>;
class MemReadAt<int stage, EffectRange range = PartialEffect> : MemRead<DefaultResource, stage, range>;
def MemRead : MemRead<DefaultResource>;

class MemWrite<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"Write", resource, stage, range>;
class MemWriteAt<int stage, EffectRange range = PartialEffect> : MemWrite<DefaultResource, stage, range>;
def MemWrite : MemWrite<DefaultResource>;

class MemoryEffects<list<MemoryEffect> effectList = []> : Trait { list<MemoryEffect> effects = effectList; }
def NoMemoryEffect : MemoryEffects<[]>;
def RecursiveMemoryEffects : MemoryEffects<[]>, FlagTrait<"RECURSIVE_EFFECTS">;
// For an op that takes values or buffers: what an `Arg` declares counts only if the operand is a memref.
def EffectsOnlyOnBuffers : CoreOpTrait<"BUFFER_EFFECTS">;

def ConditionallySpeculatable : CoreOpInterface<"ConditionallySpeculatable">;
def AlwaysSpeculatableImplTrait : CoreOpTrait<"SPECULATABLE">;
def RecursivelySpeculatableImplTrait : CoreOpTrait<"RECURSIVELY_SPECULATABLE">;
def AlwaysSpeculatable : TraitList<[AlwaysSpeculatableImplTrait]>;
def RecursivelySpeculatable : TraitList<[RecursivelySpeculatableImplTrait]>;

def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
