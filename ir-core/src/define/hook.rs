//! The traits that a declaration can ask a user to implement, and the thunks that put them in a table.
//!
//! Each needs a `Declares<…>` marker, which only the generator implements. So a hook that is declared but not written
//! fails to compile, and so does one that is written but not declared.

use super::{DialectType, OpType};
use crate::{Attr, Evaluation, Folded, Ir, List, Op, OpParser, OpPrinter, OpState, Parser, PatternSet, Printer};
use crate::{Name, Result, Type, Value};

#[diagnostic::on_unimplemented(
    message = "`{Self}` implements a hook that its declaration does not ask for",
    note = "ask for it in the spec or derive, as in `let hasVerifier = 1;`; `{Hook}` names the hook"
)]
pub trait Declares<Hook> {}

macro_rules! markers {
    ($($marker:ident)*) => { $(pub enum $marker {})* };
}
markers! {
    VerifyHook VerifyRegionsHook FoldHook EvaluateHook SyntaxHook CanonicalizeHook InferTypesHook ResultNamesHook
    VerifyDataHook DataSyntaxHook MaterializeConstantHook VerifyAttrsHook
}

/// `hasVerifier`. It runs once all that the declaration states holds, and before the ops inside are verified.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `hasVerifier`, but nobody wrote the verifier",
    note = "write `impl Verify for {Self} {{ fn verify(self, ir: &Ir) -> Result<()> {{ … }} }}`"
)]
pub trait Verify: OpType + Declares<VerifyHook> {
    /// Says what is wrong with the op, if anything is.
    fn verify(self, ir: &Ir) -> Result<()>;
}

/// `hasRegionVerifier`. It runs after the ops inside are verified.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `hasRegionVerifier`, but nobody wrote the verifier",
    note = "write `impl VerifyRegions for {Self} {{ fn verify_regions(self, ir: &Ir) -> Result<()> {{ … }} }}`"
)]
pub trait VerifyRegions: OpType + Declares<VerifyRegionsHook> {
    /// Says what is wrong with the op's regions, if anything is.
    fn verify_regions(self, ir: &Ir) -> Result<()>;
}

/// `hasFolder`: the constants or existing values that the op's results equal.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `hasFolder`, but nobody wrote the folder",
    note = "write `impl Fold for {Self} {{ fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {{ … }} }}`"
)]
pub trait Fold: OpType + Declares<FoldHook> {
    /// `constants` has the value of each operand that is constant.
    fn fold(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded>;
}

/// `hasEvaluator`: what a pure op computes from scalars. Folding applies it to each element of a vector or tensor.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `hasEvaluator`, but nobody wrote what it computes",
    note = "write `impl Evaluate for {Self} {{ fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation {{ … }} }}`"
)]
pub trait Evaluate: OpType + Declares<EvaluateHook> {
    /// The results, for a constant in each operand's place.
    fn evaluate(self, ir: &Ir, operands: &[Attr]) -> Evaluation;
}

/// `hasCustomAssemblyFormat`, on an op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `hasCustomAssemblyFormat`, but nobody wrote its syntax",
    note = "write `impl Syntax for {Self}`, with `fn parse(p: &mut OpParser) -> Result<()>` and `fn print(self, p: &mut OpPrinter)`"
)]
pub trait Syntax: OpType + Declares<SyntaxHook> {
    /// Reads what follows the op's name into `p.state`.
    fn parse(p: &mut OpParser) -> Result<()>;
    /// Prints what follows the op's name.
    fn print(self, p: &mut OpPrinter);
}

/// `hasCanonicalizer` or `hasCanonicalizeMethod`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares a canonicalizer, but nobody wrote its patterns",
    note = "write `impl Canonicalize for {Self} {{ fn patterns(set: &mut PatternSet) {{ set.add(my_pattern); }} }}`"
)]
pub trait Canonicalize: OpType + Declares<CanonicalizeHook> {
    /// Adds the op's patterns.
    fn patterns(set: &mut PatternSet);
}

/// `InferTypeOpInterface`, where the declaration alone does not give the result types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `InferTypeOpInterface`, but nobody wrote the inference",
    note = "write `impl InferTypes for {Self} {{ fn infer_types(ir: &Ir, state: &OpState) -> Result<List<Type>, String> {{ … }} }}`"
)]
pub trait InferTypes: OpType + Declares<InferTypesHook> {
    /// The types of the results of an op that is being built, or why it can have none.
    fn infer_types(ir: &Ir, state: &OpState) -> Result<List<Type>, String>;
}

/// `DeclareOpInterfaceMethods<OpAsmOpInterface>`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares that it names its results, but nobody wrote the names",
    note = "write `impl ResultNames for {Self} {{ fn result_name(self, ir: &Ir, index: usize, name: &mut String) {{ … }} }}`"
)]
pub trait ResultNames: OpType + Declares<ResultNamesHook> {
    /// Writes the name that a result is printed with, or nothing for a number.
    fn result_name(self, ir: &Ir, index: usize, name: &mut String);

    /// The same for an argument of a block in the op's regions.
    fn argument_name(self, _ir: &Ir, _argument: Value, _name: &mut String) {}
}

/// `genVerifyDecl`, on a type or attribute.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `genVerifyDecl`, but nobody wrote the verifier",
    note = "write `impl VerifyData for {Self} {{ fn verify(self) -> Result<(), String> {{ … }} }}`"
)]
pub trait VerifyData: Copy + Declares<VerifyDataHook> {
    /// Says what is wrong with the parameters, if anything is.
    fn verify(self) -> Result<(), String>;
}

/// `hasCustomAssemblyFormat`, on a type or attribute.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `hasCustomAssemblyFormat`, but nobody wrote its syntax",
    note = "write `impl DataSyntax for {Self}`, with `fn parse(p: &mut Parser) -> Result<Self>` and `fn print(self, p: &mut Printer)`"
)]
pub trait DataSyntax: Copy + Declares<DataSyntaxHook> {
    /// Reads what follows the mnemonic.
    fn parse(p: &mut Parser) -> Result<Self>;
    /// Prints what follows the mnemonic.
    fn print(self, p: &mut Printer);
}

/// `hasConstantMaterializer`, on a dialect.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares `hasConstantMaterializer`, but nobody wrote it",
    note = "write `impl MaterializeConstant for {Self} {{ fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {{ … }} }}`"
)]
pub trait MaterializeConstant: DialectType + Declares<MaterializeConstantHook> {
    /// Makes a constant op at the cursor.
    fn materialize_constant(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value>;
}

/// Where on an op an attribute with a dialect's prefix stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttrSite {
    /// On the op itself, which does not declare it.
    Op,
    /// On a function's argument of that type.
    Argument(Type),
    /// On a function's result of that type.
    Result(Type),
}

/// `hasOperationAttrVerify`, `hasRegionArgAttrVerify` or `hasRegionResultAttrVerify`, on a dialect. It sees each
/// attribute with the dialect's prefix, at any site and on any dialect's op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` declares that it verifies its attributes, but nobody wrote the verifier",
    note = "write `impl VerifyAttrs for {Self} {{ fn verify_attr(ir: &Ir, op: Op, site: AttrSite, name: Name, value: Attr) -> Result<()> {{ … }} }}`"
)]
pub trait VerifyAttrs: DialectType + Declares<VerifyAttrsHook> {
    /// Says what is wrong with the attribute, if anything is. `name` includes the prefix.
    fn verify_attr(ir: &Ir, op: Op, site: AttrSite, name: Name, value: Attr) -> Result<()>;
}

pub fn verify<T: Verify>(op: Op, ir: &Ir) -> Result<()> {
    T::wrap(op).verify(ir)
}

pub fn verify_regions<T: VerifyRegions>(op: Op, ir: &Ir) -> Result<()> {
    T::wrap(op).verify_regions(ir)
}

pub fn fold<T: Fold>(op: Op, ir: &Ir, constants: &[Option<Attr>]) -> Option<Folded> {
    T::wrap(op).fold(ir, constants)
}

pub fn evaluate<T: Evaluate>(op: Op, ir: &Ir, operands: &[Attr]) -> Evaluation {
    T::wrap(op).evaluate(ir, operands)
}

pub fn parse<T: Syntax>(p: &mut OpParser) -> Result<()> {
    T::parse(p)
}

pub fn print<T: Syntax>(op: Op, p: &mut OpPrinter) {
    T::wrap(op).print(p);
}

pub fn canonicalize<T: Canonicalize>(set: &mut PatternSet) {
    T::patterns(set);
}

pub fn infer_types<T: InferTypes>(ir: &Ir, state: &OpState) -> Result<List<Type>, String> {
    T::infer_types(ir, state)
}

pub fn result_name<T: ResultNames>(op: Op, ir: &Ir, index: usize, name: &mut String) {
    T::wrap(op).result_name(ir, index, name);
}

pub fn argument_name<T: ResultNames>(op: Op, ir: &Ir, argument: Value, name: &mut String) {
    T::wrap(op).argument_name(ir, argument, name);
}

/// Turns a `Type` or an `Attr` that is known to be a `Self` into one.
pub trait Wraps<Raw>: Into<Raw> {
    fn wrap_raw(raw: Raw) -> Self;
}

pub fn verify_data<T: VerifyData + Wraps<Raw>, Raw>(raw: Raw) -> Result<(), String> {
    T::wrap_raw(raw).verify()
}

pub fn parse_data<T: DataSyntax + Wraps<Raw>, Raw>(p: &mut Parser) -> Result<Raw> {
    T::parse(p).map(T::into)
}

pub fn print_data<T: DataSyntax + Wraps<Raw>, Raw>(raw: Raw, p: &mut Printer) {
    T::wrap_raw(raw).print(p);
}

pub fn materialize_constant<T: MaterializeConstant>(ir: &mut Ir, value: Attr, ty: Type) -> Option<Value> {
    T::materialize_constant(ir, value, ty)
}

pub fn verify_attr<T: VerifyAttrs>(ir: &Ir, op: Op, site: AttrSite, name: Name, value: Attr) -> Result<()> {
    T::verify_attr(ir, op, site, name, value)
}
