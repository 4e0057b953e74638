// What an op does to memory, and whether it may run when it need not.

#ifndef SIDEEFFECTINTERFACES_TD
#define SIDEEFFECTINTERFACES_TD

include "mlir/IR/OpBase.td"

// Passes do not tell resources, stages or ranges apart: they assume the worst.
class Resource<string resourceName> { string name = resourceName; }
def DefaultResource : Resource<"default">;
def AutomaticAllocationScopeResource : Resource<"automatic allocation scope">;

class EffectRange;
def FullEffect : EffectRange;
def PartialEffect : EffectRange;

// In `MemoryEffects` it is on any memory; in an `Arg` or `Res`, on that value's.
class MemoryEffect<string effectName, Resource effectResource, int effectStage, EffectRange effectRange>
    : OpVariableDecorator {
  string effect = effectName;
  Resource onResource = effectResource;
  int atStage = effectStage;
  EffectRange onRange = effectRange;
}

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

def MemoryEffectsOpInterface : CoreOpInterface<"MemoryEffectsOpInterface">;
class MemoryEffects<list<MemoryEffect> effectList = []> : Trait { list<MemoryEffect> effects = effectList; }
def NoMemoryEffect : MemoryEffects<[]>;
def RecursiveMemoryEffects : MemoryEffects<[]>, FlagTrait<"RECURSIVE_EFFECTS">;

def ConditionallySpeculatable : CoreOpInterface<"ConditionallySpeculatable">;
def AlwaysSpeculatableImplTrait : CoreOpTrait<"SPECULATABLE">;
def RecursivelySpeculatableImplTrait : CoreOpTrait<"RECURSIVELY_SPECULATABLE">;
def AlwaysSpeculatable : TraitList<[AlwaysSpeculatableImplTrait]>;
def RecursivelySpeculatable : TraitList<[RecursivelySpeculatableImplTrait]>;

def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
