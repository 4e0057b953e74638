//! `one-shot-bufferize`. An analysis decides which operands need a new buffer, and then every op writes in place.

mod analysis;
mod functions;
mod memory;
mod prepare;
mod rewrite;

use rustc_hash::{FxHashMap, FxHashSet};
use terrace::*;

use self::functions::Summary;
pub(super) use self::functions::callees_first;
use crate::bufferization::interface::region_use;
use crate::bufferization::{AnyBufferizableOpInterface, Buffers, OneShotBufferize};
use crate::func::{CallOp, FuncOp};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Inferred,
    Identity,
    Dynamic,
}

impl Layout {
    fn named(name: &str) -> Result<Layout> {
        match name {
            "infer-layout-map" => Ok(Layout::Inferred),
            "identity-layout-map" => Ok(Layout::Identity),
            "fully-dynamic-layout-map" => Ok(Layout::Dynamic),
            _ => Err(Error::new(
                Loc::UNKNOWN,
                format!("'{name}' is not 'infer-layout-map', 'identity-layout-map' or 'fully-dynamic-layout-map'"),
            )),
        }
    }

    /// The buffer for a tensor that comes from elsewhere.
    fn buffer_for(self, tensor: Type) -> Type {
        if self == Layout::Identity {
            crate::bufferization::buffers::plain(tensor)
        } else {
            crate::bufferization::buffers::any_layout(tensor)
        }
    }
}

/// What holds for a whole module.
struct Context<'a> {
    options: &'a OneShotBufferize,
    boundary_layout: Layout,
    unknown_layout: Layout,
    summaries: FxHashMap<FuncOp, Summary>,
}

/// What the analysis of one body decides.
#[derive(Default)]
struct Plan {
    /// The places and types of each op's tensor operands.
    tensors: FxHashMap<Op, List<(usize, Type)>>,
    /// The operands that get a new buffer, and whether the elements are copied to it.
    copies: FxHashMap<(Op, usize), bool>,
    /// The tensors that a loop carries, by their numbers, which never leave the buffer that they start in.
    resident: FxHashSet<(Op, usize)>,
}

/// How the pass treats an op.
enum Kind {
    Bufferizable(AnyBufferizableOpInterface),
    Call(FuncOp),
    Branch(AnyBranchOpInterface),
    Unknown,
}

impl Context<'_> {
    fn kind(&self, ir: &Ir, op: Op) -> Kind {
        let call = || op.cast::<CallOp>(ir).filter(|_| self.options.function_boundaries);
        (op.interface(ir).map(Kind::Bufferizable))
            .or_else(|| op.interface(ir).map(Kind::Branch))
            .or_else(|| ir.lookup_symbol(op, call()?.callee(ir))?.cast(ir).map(Kind::Call))
            .unwrap_or(Kind::Unknown)
    }
}

fn tensors(ir: &Ir, values: List<Value>) -> List<Value> {
    values.into_iter().filter(|value| value.ty(ir).is_tensor()).collect()
}

/// The ops that leave a region.
fn exits(ir: &Ir, region: Region) -> impl Iterator<Item = Op> {
    region.blocks(ir).filter_map(|block| block.terminator(ir)).filter(|end| end.successor_count(ir) == 0)
}

/// The blocks, each after those that define its values.
fn blocks_in_order(ir: &Ir, region: Region) -> Vec<Block> {
    if region.has_one_block(ir) { Vec::from_iter(region.entry(ir)) } else { region.reverse_post_order(ir) }
}

impl Pass for OneShotBufferize {
    fn run(&self, module: Op, ir: &mut Ir) -> Result<()> {
        let (boundary_layout, unknown_layout) =
            (Layout::named(&self.boundary_layout)?, Layout::named(&self.unknown_layout)?);
        let mut context = Context { options: self, boundary_layout, unknown_layout, summaries: FxHashMap::default() };
        let mut buffers = Buffers::aligned(self.alignment);
        prepare::check_elements(ir, module)?;
        prepare::erase_unreachable(ir, module);
        prepare::separate_threads(ir, module);
        let functions = callees_first(ir, module);
        // Every call is analysed while its callee still has its tensor types.
        let mut plans = Vec::new();
        for &function in &functions {
            let (plan, summary) = analysis::of_function(ir, &context, function)?;
            context.summaries.extend(summary.map(|summary| (function, summary)));
            plans.push(plan);
        }
        let outside = analysis::of_module(ir, &context, module)?;
        if self.function_boundaries {
            functions.iter().for_each(|function| functions::convert_signature(ir, *function, boundary_layout));
        }
        let mut called = FxHashSet::default();
        for (function, plan) in functions.into_iter().zip(&plans) {
            rewrite::Rewriter { context: &context, plan, buffers: &mut buffers, called: &mut called }
                .function(ir, function)?;
        }
        rewrite::Rewriter { context: &context, plan: &outside, buffers: &mut buffers, called: &mut called }
            .opaque_regions(ir, module)
    }
}
