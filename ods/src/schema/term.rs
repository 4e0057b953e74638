//! The one expression language of constraints, inferred types, defaults and rules.

use super::Link;

/// An expression. Its value is nothing, a truth, an integer, a string, a type, an attribute, a value, an op, a region
/// or a list. A primitive given the wrong kind of value gives nothing, which counts as false.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Bool(bool),
    Int(i64),
    Str(&'static str),
    /// A type in MLIR's syntax, such as `i32`.
    Type(&'static str),
    /// An attribute in MLIR's syntax, such as `0 : i32`.
    Attr(&'static str),
    /// `$_self`: what a constraint is asked about.
    This,
    /// `$_op`.
    Op,
    /// The values of a declared operand: one, nothing if it is optional and absent, or a list if it is variadic.
    Operand(u16),
    Result(u16),
    /// Their types. Unlike the values, these are known while an op is parsed or built.
    OperandType(u16),
    ResultType(u16),
    /// A declared attribute of the op.
    Slot(u16),
    Region(u16),
    /// A name that a rule bound, or a parameter of the type or attribute being verified.
    Variable(u16),
    Apply(Primitive, &'static [Term]),
    /// A Rust snippet and its arguments.
    Native(Link, &'static [Term]),
}

/// Those that look at a type also take a value or a typed attribute, and use its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    And,
    Or,
    Not,
    /// `(condition, then, otherwise)`.
    If,
    /// `(x, term)`: the term, with `x` as `This`.
    With,
    /// `(x, term)`: whether the term holds for each element of a list or array attribute. Nothing is an empty list,
    /// and any other `x` a list of one.
    All,
    Any,
    /// `(x, term)`: the list of the term's values for each element.
    Map,
    /// A list of its arguments.
    List,
    /// Whether all arguments are equal.
    Equal,
    /// Whether all arguments are equal, once lists are spliced in and absent ones left out.
    AllSame,
    /// On integers, and on integer or float attributes.
    Less,
    LessOrEqual,
    Add,
    Multiply,
    BitAnd,
    IsPresent,
    /// `(x, Str(name))`: whether a type, attribute or op has that definition. Builtin types are `builtin.` and `integer`,
    /// `index`, `float`, `none`, `complex`, `tuple`, `function`, `vector`, `tensor`, `unranked_tensor`, `memref`,
    /// `unranked_memref` or `opaque`. Builtin attributes are `builtin.` and `unit`, `integer`, `float`, `string`,
    /// `type`, `array`, `dictionary`, `symbol_ref`, `dense_array`, `dense`, `sparse`, `dense_resource`, `affine_map`,
    /// `integer_set`, `strided`, `location`, `distinct` or `opaque`.
    Is,
    /// `(x, Str(name))`: whether a type, attribute or op implements the interface.
    Implements,
    /// `(x, Str(name))`: a parameter of a dialect's type or attribute. Builtin types have `signedness` (`"signless"`,
    /// `"signed"` or `"unsigned"`), `element`, `elements` (of a tuple), `inputs`, `results`, `scalable` (a list of
    /// truths), `identity_layout` and `strided` (truths). Builtin attributes have `value` (an integer, string or type),
    /// `elements` (of an array, dense array or dense integer attribute; the values of a dictionary), `element` (the
    /// type in a dense array) and `nested` (the rest of a symbol's path). Regions have `blocks` (their count).
    /// Every type and attribute has `definition` (the name that `Is` takes) and `dialect`.
    Field,
    TypeOf,
    /// The element type of a shaped type, or else the type itself.
    ElementType,
    /// The sizes of a ranked type; a dynamic one is `i64::MIN`.
    Shape,
    /// Nothing unless the shape is static.
    ElementCount,
    /// Of an integer or float type.
    BitWidth,
    /// Of a list, string, or array attribute.
    Length,
    /// `(list, index)`.
    At,
    /// Whether the types among the arguments, with lists spliced in, could have one shape at run time.
    CompatibleShapes,
    /// `(type, element)`: the type's shape with another element type, or that type itself for a scalar.
    WithElementType,
    /// How many uses a value has, counted up to two.
    UseCount,
    /// The attribute that a constant op gives.
    ConstantOf,
    /// `(list, gap)`: whether each integer is at least that much more than the one before.
    IsSorted,
    /// Whether an op's operands broadcast to its results, or `(from, to)`: one type to another.
    Broadcasts,
}

/// A condition, and how to name it to a user.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Constraint {
    pub summary: &'static str,
    pub holds: Term,
}
