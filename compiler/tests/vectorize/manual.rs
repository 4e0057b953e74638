//! The excerpts in `docs/matmul.md` are what the passes give. `…` stands for any text.

use itertools::Itertools;
use terrace_compiler::backend::{self, Options};
use terrace_ir_core::{Ir, ParseOptions, PassManager, PrintOptions, Source};

const PAGE: &str = include_str!("../../../docs/matmul.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```").filter_map(move |part| part.strip_prefix(language)?.strip_prefix('\n'))
}

fn assert_excerpt(excerpt: &str, whole: &str) {
    let whole = whole.split_whitespace().join(" ");
    excerpt
        .split('…')
        .map(|piece| piece.split_whitespace().join(" "))
        .fold(&whole[..], |rest, piece| rest.split_once(&piece).unwrap_or_else(|| panic!("no '{piece}' in: {rest}")).1);
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "the page's processor is an x86-64")]
fn the_levels_of_a_matmul() {
    let mut options = Options::default();
    (options.opt_level, options.cpu) = (3, Some("haswell".into()));
    let (mut levels, ir) = (blocks("mlir"), &mut Ir::new());
    let (source, pipeline) =
        (Source::new("product.mlir", levels.next().unwrap()).unwrap(), options.pipeline_for_jit().unwrap());
    let (passes, mut printing) = (pipeline.to_string(), PrintOptions::default());
    printing.local_scope = true;
    for (pass, excerpt) in levels.map(|level| level.strip_prefix("// After ").unwrap().split_once('\n').unwrap()) {
        let start = passes.rfind(&format!(",{pass}")).unwrap() + 1;
        let end = start + passes[start..].find(',').unwrap();
        let module = ir.parse(source, ParseOptions::default()).unwrap();
        PassManager::parse(&format!("{})", &passes[..end])).unwrap().run(module, ir).unwrap();
        assert_excerpt(excerpt, &module.to_text(ir, printing));
    }
    let module = ir.parse(source, ParseOptions::default()).unwrap();
    pipeline.run(ir, module).unwrap();
    assert_excerpt(
        blocks("asm").next().unwrap(),
        &backend::compile(ir, module, &options).unwrap().to_assembly().unwrap(),
    );
}
