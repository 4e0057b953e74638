//! `inline`. Callees are finished before their callers, in waves that are simplified in parallel.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::call_graph::{CallGraph, Node};
use super::inline_call::inline_call;
use super::symbol_dce::erase_dead_symbols;
use crate::schema::Traits;
use crate::{AnyCallOpInterface, AnyCallableOpInterface, Inliner, Ir, Op, Pass, PassManager, Result, RunOptions};
use crate::{Visibility, ensure, with_stack};

struct Progress {
    /// The ops in each callee.
    bodies: FxHashMap<Op, Vec<Op>>,
    /// How many more ops may be copied.
    budget: usize,
}

/// The passes that run on each function once its calls are inlined.
struct Simplifier {
    by_kind: PassManager,
    default: PassManager,
}

impl Simplifier {
    fn run(&self, ir: &mut Ir, functions: &[Op]) -> Result<()> {
        let options = RunOptions { verify_each: false, ..RunOptions::default() };
        let simplify = |function, ir: &mut Ir| {
            self.by_kind.nested_for(ir, function).unwrap_or(&self.default).run_with(function, ir, &options)
        };
        ir.for_each_isolated(functions, simplify).into_iter().collect()
    }
}

impl Inliner {
    /// Inlines the calls in a function, and those that this brings in, last first.
    fn inline_into(&self, ir: &mut Ir, graph: &CallGraph, function: Op, progress: &mut Progress) {
        let ops = function.descendants(ir);
        let (mut calls, mut size) =
            (ops.iter().filter_map(|op| op.interface::<AnyCallOpInterface>(ir)).collect_vec(), ops.len());
        while let Some(call) = calls.pop() {
            let Some(number) = graph.callee(ir, call).filter(|number| !graph.nodes[*number].is_recursive) else {
                continue;
            };
            let callee = graph.nodes[number].function;
            let body = progress.bodies.entry(*callee).or_insert_with(|| callee.descendants(ir));
            if body.len() <= progress.budget
                && body.len() * 100 <= size.saturating_mul(self.threshold as usize)
                && let Some(inner) = inline_call(ir, call, callee, body)
            {
                progress.budget -= body.len();
                size += body.len();
                calls.extend(inner);
                self.inlined.add(1);
            }
        }
    }

    fn run_on_table(&self, table: Op, ir: &mut Ir, simplify: &Simplifier) -> Result<()> {
        let inner = table.isolated_children(ir).into_iter().filter(|op| op.has(ir, Traits::SYMBOL_TABLE)).collect_vec();
        inner.into_iter().try_for_each(|inner| with_stack(|| self.run_on_table(inner, ir, simplify)))?;
        let mut budget = self.size_limit.saturating_add(self.growth_limit.saturating_mul(table.descendants(ir).len()));
        // Simplifying may turn a call through a function's address into a direct one.
        for round in 0..self.max_iterations.max(1) {
            let graph = CallGraph::new(ir, table);
            let left = self.sweep(table, ir, &graph, simplify, budget)?;
            if !graph.has_addresses || round > 0 && left == budget {
                break;
            }
            budget = left;
        }
        Ok(())
    }

    /// Works on each function once. It gives what is left of the budget.
    fn sweep(&self, table: Op, ir: &mut Ir, graph: &CallGraph, simplify: &Simplifier, budget: usize) -> Result<usize> {
        // A function that is used once is finished inside its caller, which keeps a long chain of them linear.
        let is_absorbed =
            |node: &Node| node.uses <= 1 && !node.is_recursive && node.function.visibility(ir) == Visibility::Private;
        let (absorbed, kept): (Vec<&Node>, Vec<&Node>) = graph.nodes.iter().partition(|node| is_absorbed(node));
        let mut progress = Progress { bodies: FxHashMap::default(), budget };
        for (_, wave) in &kept.into_iter().sorted_by_key(|node| node.height).chunk_by(|node| node.height) {
            let functions = wave.map(|node| *node.function).collect_vec();
            functions.iter().for_each(|function| self.inline_into(ir, graph, *function, &mut progress));
            simplify.run(ir, &functions)?;
        }
        let erase_unused =
            |ir: &mut Ir| erase_dead_symbols(ir, table, |ir, op| op.interface::<AnyCallableOpInterface>(ir).is_some());
        erase_unused(ir);
        let left = absorbed.into_iter().filter(|node| !node.function.is_erased(ir)).sorted_by_key(|node| node.height);
        let left = left.map(|node| *node.function).collect_vec();
        for function in &left {
            progress.bodies.remove(function);
            self.inline_into(ir, graph, *function, &mut progress);
        }
        simplify.run(ir, &left)?;
        if !left.is_empty() {
            erase_unused(ir);
        }
        Ok(progress.budget)
    }
}

impl Pass for Inliner {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        ensure!(ir, op, op.has(ir, Traits::SYMBOL_TABLE), "is no symbol table, so 'inline' cannot run on it");
        let mut simplify = Simplifier { by_kind: PassManager::on_any(), default: PassManager::on_any() };
        simplify.by_kind.add_pipeline(&self.op_pipelines)?;
        simplify.default.add_pipeline(&self.default_pipeline)?;
        self.run_on_table(op, ir, &simplify)
    }
}
