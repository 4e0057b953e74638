//! What the core gives every dialect's author.

use terrace::*;

#[test]
fn warnings_and_remarks_are_printed_or_expected() {
    testing::run_files("tests/diagnostics", &[("audit-opt", env!("CARGO_BIN_EXE_audit-opt"))]).assert_complete();
}

fn attr(text: &str) -> Attr {
    let (ir, source) = (&mut Ir::new(), Source::new("test.mlir", format!("module attributes {{x.a = {text}}} {{}}")));
    ir.parse(source.unwrap(), ParseOptions::default()).unwrap().attr(ir, "x.a").unwrap()
}

fn view<T: TypeType>(text: &str) -> T {
    attr(text).cast::<TypeAttr>().unwrap().value().cast().unwrap()
}

#[test]
fn views_of_builtin_types_give_their_parameters() {
    let integer: IntegerType = view("ui7");
    assert_eq!((integer.width(), integer.signedness()), (7, Signedness::Unsigned));
    assert_eq!(view::<FloatType>("f64").format(), FloatKind::F64);
    assert_eq!(view::<ComplexType>("complex<f32>").element(), Type::F32);
    assert_eq!(view::<TupleType>("tuple<i1, index>").elements(), [Type::I1, Type::INDEX]);
    let function: FunctionType = view("(i8, i16) -> f32");
    assert_eq!((function.inputs(), function.results()), (&[Type::I8, Type::I16][..], &[Type::F32][..]));
    let vector: VectorType = view("vector<4x[8]xf32>");
    assert_eq!((vector.shape(), vector.scalable(), vector.element()), (&[4, 8][..], &[false, true][..], Type::F32));
    let tensor: RankedTensorType = view("tensor<?x2xi8, \"sparse\">");
    assert_eq!((tensor.shape(), tensor.encoding()), (&[DYNAMIC, 2][..], Some(Attr::string("sparse"))));
    let memref: MemRefType = view("memref<3xi8, strided<[2]>, 5>");
    assert_eq!((memref.layout(), memref.space()), (Some(attr("strided<[2]>")), Some(attr("5"))));
    let plain: MemRefType = view("memref<3xi8, affine_map<(i) -> (i)>, 0>");
    assert_eq!((plain.layout(), plain.space()), (None, None));
    assert_eq!(view::<UnrankedTensorType>("tensor<*xi8>").element(), Type::I8);
    assert_eq!(view::<UnrankedMemRefType>("memref<*xi8, 1>").space(), Some(attr("1")));
}

#[test]
fn a_view_is_of_one_kind_and_stands_for_its_type() {
    let ty = Type::vector(&[4], Type::I32);
    let vector = ty.cast::<VectorType>().unwrap();
    assert_eq!((Type::from(vector), vector.to_string(), vector.rank()), (ty, "vector<4xi32>".to_owned(), Some(1)));
    assert!(!ty.is::<RankedTensorType>() && !ty.is::<MemRefType>() && !ty.is::<IntegerType>());
    assert!(!Type::INDEX.is::<IntegerType>() && !Type::unranked_tensor(Type::I8).is::<RankedTensorType>());
}

#[test]
fn views_of_builtin_attributes_give_their_parameters() {
    let integer = attr("-3 : i8").cast::<IntegerAttr>().unwrap();
    assert_eq!((integer.value(), integer.ty()), (Int::from(-3), Type::I8));
    let symbol = attr("@a::@b").cast::<SymbolRefAttr>().unwrap();
    assert_eq!((symbol.root(), symbol.nested()), (Name::new("a"), &[Name::new("b")][..]));
    let layout = attr("strided<[?, 1], offset: 4>").cast::<StridedLayoutAttr>().unwrap();
    assert_eq!((layout.strides(), layout.offset()), (&[DYNAMIC, 1][..], 4));
    assert_eq!(attr("[unit]").cast::<ArrayAttr>().unwrap().elements(), [Attr::unit()]);
    assert_eq!(attr("1.0").cast::<IntegerAttr>(), None);
}
