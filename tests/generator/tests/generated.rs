//! Generated code, run.

use terrace::define::{DialectDef, OpDef};
use terrace::{
    Attr, AttrType, Cursor, DialectType, Ir, ModuleOp, OpType, ParseOptions, PassManager, PassType, PrintOptions,
    Source, Type, TypeType,
};
use terrace_generator_tests::kit::*;
use terrace_generator_tests::mixed::*;
use terrace_generator_tests::twin::{from_rust, from_spec};

fn read(text: &str) -> terrace::Result<(Ir, ModuleOp)> {
    let mut ir = Ir::new();
    let module = ir.parse(Source::new("test.mlir", text)?, ParseOptions::default())?;
    ir.verify(module)?;
    Ok((ir, module))
}

fn print(ir: &Ir, module: ModuleOp) -> String {
    module.to_text(ir, PrintOptions::default()).trim_end().to_owned()
}

const KIT: &str = include_str!("kit.mlir");

#[test]
fn formats_print_what_they_read_in_both_forms() {
    let (ir, module) = read(KIT).unwrap();
    assert_eq!(print(&ir, module), KIT.trim_end());
    let mut generic = PrintOptions::default();
    generic.generic = true;
    let (ir, module) = read(&module.to_text(&ir, generic)).unwrap();
    assert_eq!(print(&ir, module), KIT.trim_end());
}

#[test]
fn constraints_refuse_what_they_exclude() {
    let cases = [
        ("%1 = kit.widen %0 : i32", "narrow integer"),
        ("%1 = kit.constant 101 : i32", "costs too much"),
        ("%1 = kit.scale %0 0 percent : <8>", "whose value is positive"),
        ("%1 = kit.scale %0 1 percent : <8, 9>", "the fraction fits the width"),
        ("kit.launch span <from = -1>", "cannot start below zero"),
        ("kit.print <bold>() :", "has nothing to print"),
        ("kit.yield", "kit.scope"),
        (r#"%1 = "kit.add"(%0, %0) : (i32, i32) -> i64"#, "the same type"),
        (r#"%1 = "kit.compare"(%0, %0) <{mode = 2 : i32}> : (i32, i32) -> i1"#, "cases: 0, 1, 5"),
    ];
    for (line, cause) in cases {
        let error = read(&format!("%0 = kit.constant 1 : i32\n{line}")).err().expect(line).to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn builders_infer_types_and_fill_in_defaults() {
    let (mut ir, module) = read("module {}").unwrap();
    let ir = &mut ir;
    let body = module.region(ir, 0).blocks(ir).next().unwrap();
    ir.set_cursor(Cursor::End(body));
    let one = ConstantOp::create_from_number(ir, 1).result(ir);
    let sum = AddOp::builder().hints(Hints::HOT | Hints::SMALL).rhs(one).lhs(one).build(ir);
    assert_eq!((sum.result(ir).ty(ir), sum.hints(ir).to_string()), (Type::I32, "hot, small".to_owned()));
    assert_eq!(AddOp::create(ir, one, one).hints(ir), Hints::NONE);
    assert_eq!(CompareOp::emit(ir, Rounding::ToEven, one, one).ty(ir), Type::I1);
    let byte = ConstantOp::emit(ir, Attr::int(2, Type::I8));
    assert_eq!(WidenOp::emit(ir, byte).ty(ir), Type::I64);
    assert_eq!(ScaleOp::create(ir, FixedType::from_bytes(2).into(), one, 50).r#type(ir), 50);

    let launch = LaunchOp::builder().inputs(&[one, byte]).r#async(true).title("t").build(ir);
    assert_eq!((launch.count(ir), &launch.inputs(ir)[..], launch.token(ir)), (None, &[one, byte][..], None));
    assert_eq!(
        (launch.r#async(ir), launch.title(ir), launch.priority(ir), launch.span(ir)),
        (true, Some("t"), 7, None)
    );
    let groups = GroupsOp::create(ir, &[&[one, one], &[]]);
    assert_eq!((groups.sizes(ir), groups.groups(ir)[0].len()), (&[2, 0][..], 2));
    ir.verify(module).unwrap();
}

#[test]
fn types_and_attributes_keep_their_parameters() {
    let fixed = FixedType::get(12, 4);
    assert_eq!((fixed.width(), fixed.fraction(), fixed.to_string()), (12, 4, "!kit.fixed<12, 4>".to_owned()));
    assert_eq!(fixed.interface::<AnyHasBytes>().map(AnyHasBytes::bytes), Some(2));
    assert!(FixedType::try_get(4, 12).is_err());
    let span = SpanAttr::get(3, None, Some(Rounding::Down));
    assert_eq!((span.label(), span.to_string()), (None, "#kit.span<from = 3, mode = down>".to_owned()));
    assert_eq!(PairType::get(Type::I1, fixed.into()).second(), fixed.into());
    assert_eq!("bold|wide".parse(), Ok(StyleFlags::BOLD | StyleFlags::WIDE));
    assert_eq!((Rounding::from_bits(5), Hints::from_bits(4)), (Some(Rounding::ToEven), None));
}

#[test]
fn interfaces_dispatch_inherit_and_attach() {
    let (mut ir, module) = read(KIT).unwrap();
    let costly =
        |op: terrace::Op| op.interface::<AnyCostly>(&ir).map(|op| (op.get_label(&ir), op.get_cost(&ir), op.get_unit()));
    let costs: Vec<_> = module.descendants(&ir).into_iter().filter_map(costly).collect();
    let expected = [("KIT.CONSTANT", 3, 1), ("KIT.CONSTANT", 4, 1), ("KIT.PRINT", 9, 1)];
    assert_eq!(costs, expected.map(|(label, cost, unit)| (label.to_owned(), cost, unit)));
    let add = module.find_all::<AddOp>(&ir)[0];
    assert_eq!(add.interface::<AnySpoken>(&ir).map(|op| op.words(&ir, 3)), Some(6));
    assert_eq!(DialectDef::named("kit").unwrap().interface::<AnyVersioned>().map(|it| it.version(1)), Some(3));
    let print = module.find_all::<PrintOp>(&ir)[0];
    print.interface::<AnyCostly>(&ir).unwrap().discard(&mut ir);
    assert!(print.is_erased(&ir));
}

#[test]
fn passes_take_options_and_count() {
    let (mut ir, module) = read("kit.launch").unwrap();
    PassManager::parse("builtin.module(kit-retitle{grid=2,3})").unwrap().run(module, &mut ir).unwrap();
    assert!(print(&ir, module).contains(r#"kit.launch "job" grid [2, 3]"#));
    let pass = Retitle::default();
    let changed = pass.changed.clone();
    PassManager::on::<ModuleOp>().add(pass).run(module, &mut ir).unwrap();
    assert_eq!(changed.get(), 1);
}

#[test]
fn a_spec_and_derives_give_the_same_tables() {
    macro_rules! tables {
        ($way:ident) => {
            format!(
                "{:#?}",
                (
                    $way::TwinDialect::def().schema,
                    $way::ListType::def().schema,
                    $way::RangeAttr::def().schema,
                    $way::SortOp::def().schema,
                    $way::Shuffle::default().schema(),
                )
            )
        };
    }
    let (spec, rust) = (tables!(from_spec).replace("twin_spec", "twin_rust"), tables!(from_rust));
    spec.lines().zip(rust.lines()).for_each(|(spec, rust)| assert_eq!(spec, rust));
    assert_eq!(OpDef::named("twin_rust.sort"), Some(from_rust::SortOp::def()));
}

#[test]
fn a_dialect_verifies_the_attributes_with_its_prefix() {
    let message = |text| read(text).err().map(|error| error.message().to_owned());
    assert_eq!(
        message("module attributes {twin_rust.a} {}").unwrap(),
        "'builtin.module' op has twin_rust.a = unit at Op"
    );
    assert_eq!(message("module attributes {twin_rusty.a, twin_spec.a} {}"), None);
}

#[test]
fn an_operand_of_a_dialects_type_gives_that_type() {
    let (ir, module) =
        read("%0 = unrealized_conversion_cast to !kit.fixed<8, 3>\n%1 = kit.mix %0, %0 : <8, 3>").unwrap();
    let mix = module.find_all::<MixOp>(&ir)[0];
    assert_eq!((mix.result_type(&ir).fraction(), mix.others_types(&ir)[0].width()), (3, 8));
}

#[test]
fn an_op_that_ends_early_leaves_the_next_line_alone() {
    let text = "func.func @f() {\nkit.tail\n%a, %b:2 = unrealized_conversion_cast to i32, i32, i32\nkit.tail\n  %a,\n%b#1\nkit.note\n\
        \"kit.note\"() : () -> ()\nkit.fork\n^next:\nreturn\n}";
    let (ir, module) = read(text).unwrap();
    let counts: Vec<_> = module.find_all::<TailOp>(&ir).iter().map(|tail| tail.values(&ir).len()).collect();
    assert_eq!((counts, module.find_all::<NoteOp>(&ir).len()), (vec![0, 2], 2));
    assert!(module.find_all::<ForkOp>(&ir)[0].targets(&ir).is_empty());
}

#[test]
fn shapes_broadcast_from_their_last_dimension() {
    let is_valid = |[a, b, result]: [&str; 3]| {
        let cast = format!("%a, %b = unrealized_conversion_cast to tensor<{a}f32>, tensor<{b}f32>");
        read(&format!("{cast}\n%c = \"kit.spread\"(%a, %b) : (tensor<{a}f32>, tensor<{b}f32>) -> tensor<{result}f32>"))
            .is_ok()
    };
    let valid =
        [["2x1x", "3x", "2x3x"], ["?x", "4x", "4x"], ["?x", "1x", "7x"], ["*x", "3x", "5x3x"], ["", "3x", "*x"]];
    assert_eq!(valid.map(is_valid), [true; 5]);
    assert_eq!([["2x", "3x", "?x"], ["2x3x", "3x", "3x"], ["?x", "4x", "5x"]].map(is_valid), [false; 3]);
}

#[test]
fn a_rule_in_rust_names_ops_of_the_spec_and_derived_ones() {
    let text = "%0 = kit.constant 1 : i8\n%1 = kit.add %0, %0 : i8\nkit.print <bold>(%1) : i8";
    let (mut ir, module) = read(text).unwrap();
    let set = terrace::PatternSet::named("kit-mixed");
    ir.convert_partially(*module, &Default::default(), &set, &Default::default()).unwrap();
    assert!(module.find_all::<PrintOp>(&ir)[0].inputs(&ir)[0].defined_by::<ConstantOp>(&ir).is_some());
}
