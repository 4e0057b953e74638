// Interfaces. Each becomes a Rust trait, and a handle that calls it on anything that implements it.

#ifndef INTERFACE_BASE_TD
#define INTERFACE_BASE_TD

include "mlir/IR/Traits.td"

// Types are Rust types. A method with a body or a default need not be implemented. Both are Rust, and see `ir`, the
// arguments, and `$_op`, `$_type` or `$_attr`.
class InterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                      code defaultImplementation = ""> {
  string description = desc;
  string name = methodName;
  string returnType = retTy;
  dag arguments = args;
  code body = methodBody;
  code defaultBody = defaultImplementation;
}

// Takes `&mut Ir`, as a method that returns nothing always does.
class MutatingInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                              code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

// Takes neither `self` nor `ir`.
class StaticInterfaceMethod<string desc, string retTy, string methodName, dag args = (ins), code methodBody = "",
                            code defaultImplementation = "">
    : InterfaceMethod<desc, retTy, methodName, args, methodBody, defaultImplementation>;

class Interface<string name, list<Interface> baseInterfacesArg = []> : Trait {
  string cppInterfaceName = name;
  string cppNamespace = "";
  string summary = "";
  string description = "";
  list<InterfaceMethod> methods = [];
  list<Interface> baseInterfaces = baseInterfacesArg;
  // Rust items for the handle's `impl` block.
  code extraClassDeclaration = "";
  // Rust items for the trait.
  code extraTraitClassDeclaration = "";
  // Rust items for both.
  code extraSharedClassDeclaration = "";
  // C++ only.
  code extraClassOf = "";
}

class OpInterface<string name, list<Interface> baseInterfaces = []> : Interface<name, baseInterfaces> {
  // Rust of type `Result<()>` that sees `$_op` and `ir`, run when an op with the interface is verified.
  code verify = "";
  bit verifyWithRegions = 0;
}

class InterfaceTrait<string name> : NativeTrait<name, "">;
class OpInterfaceTrait<string name, code verifyBody = "", list<Trait> traits = []>
    : NativeOpTrait<name, traits, verifyBody>;

class DialectInterface<string name, list<Interface> baseInterfaces = []> : Interface<name, baseInterfaces>;

// An op interface that stands for one of the core's hooks or flags, and so has no trait of its own.
class CoreOpInterface<string name> : OpInterface<name>;

// One of MLIR's interfaces that nothing in Terrace calls. It has no trait, and listing it only lets constraints see it.
class NameOnly;
class NamedOpInterface<string name> : OpInterface<name>, NameOnly;

// In a list of traits: the user writes the `impl`, even if every method has a default.
class DeclareInterfaceMethods<Interface interface, list<string> overridenMethods> : Trait {
  Interface baseInterface = interface;
  list<string> alwaysOverriddenMethods = overridenMethods;
}
class DeclareOpInterfaceMethods<OpInterface interface, list<string> overridenMethods = []>
    : DeclareInterfaceMethods<interface, overridenMethods>;

#endif
