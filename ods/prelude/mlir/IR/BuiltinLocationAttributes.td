// The kinds of location, as constraints.

#ifndef BUILTIN_LOCATION_ATTRIBUTES_TD
#define BUILTIN_LOCATION_ATTRIBUTES_TD

include "mlir/IR/BuiltinDialect.td"

foreach kind = ["CallSiteLoc", "FileLineColRange", "FusedLoc", "NameLoc", "OpaqueLoc", "UnknownLoc"] in
  def kind : Attr<Holds<(_equal (_field $_self, "location_kind"), kind)>, kind # " location">;

#endif
