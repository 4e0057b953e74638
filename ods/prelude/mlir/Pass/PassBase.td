// Passes.

#ifndef PASSBASE_TD
#define PASSBASE_TD

// `valueType` is a Rust type that implements `FromOption`, and `default` is written as on the command line.
class Option<string varName, string arg, string valueType, string default, string desc, string additionalFlags = ""> {
  string cppName = varName;
  string argument = arg;
  string type = valueType;
  string defaultValue = default;
  string description = desc;
  string additionalOptFlags = additionalFlags;
}

class ListOption<string varName, string arg, string valueType, string desc, string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc, additionalFlags>;

class Statistic<string varName, string statName, string desc> {
  string cppName = varName;
  string name = statName;
  string description = desc;
}

class PassBase<string passArg, string base> {
  string argument = passArg;
  string anchor = base;
  string summary = "";
  string description = "";
  list<Option> options = [];
  list<Statistic> statistics = [];
  list<string> dependentDialects = [];
  // These change nothing.
  string baseClass = base;
  code constructor = "";
}

// `operation` is named in full ("func.func") or by its class ("func::FuncOp"). Without it, the pass runs on any op.
class Pass<string passArg, string operation = ""> : PassBase<passArg, operation>;
class InterfacePass<string passArg, string interface> : PassBase<passArg, interface>;

#endif
