// Effects of any kind. Passes know only those on memory.

#ifndef SIDE_EFFECT_INTERFACE_BASE_TD
#define SIDE_EFFECT_INTERFACE_BASE_TD

include "mlir/IR/OpBase.td"

// Passes do not tell resources, stages or ranges apart: they assume the worst.
class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<resourceName>;
def DefaultResource : Resource<"default">;
def AutomaticAllocationScopeResource : Resource<"automatic allocation scope">;

class EffectRange<bits<1> val> { bits<1> Value = val; }
def FullEffect : EffectRange<1>;
def PartialEffect : EffectRange<0>;

class EffectOpInterfaceBase<string name, string baseEffect> : NamedOpInterface<name> {
  string baseEffectName = baseEffect;
}

class SideEffect<OpInterface interface, string effectName, Resource resourceReference, int effectStage,
                 EffectRange range> : OpVariableDecorator {
  OpInterface ofInterface = interface;
  string effect = effectName;
  Resource onResource = resourceReference;
  int stage = effectStage;
  EffectRange onRange = range;
}

class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects>
    : NativeOpTrait<parentInterface.cppInterfaceName> {
  list<SideEffect> effects = staticEffects;
}

#endif
