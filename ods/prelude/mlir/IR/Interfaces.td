// Interfaces of every kind. Those of types and attributes are constraints too, and so are declared with them.

include "mlir/IR/AttrTypeBase.td"
