//! `view-op-graph`.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use crate::{Ir, Op, Pass, Result, Value, ViewOpGraph, with_stack};

const LONGEST_LINE: usize = 60;

#[derive(Default)]
struct Graph {
    text: String,
    nodes: usize,
    definers: FxHashMap<Value, usize>,
    uses: Vec<(Value, usize)>,
}

impl Graph {
    fn node(&mut self, lines: impl Iterator<Item = String>, values: &[Value]) -> Result<usize, fmt::Error> {
        let escape = |line: String| {
            line.chars().take(LONGEST_LINE).collect::<String>().replace('\\', "\\\\").replace('"', "\\\"")
        };
        self.nodes += 1;
        self.definers.extend(values.iter().map(|value| (*value, self.nodes)));
        writeln!(self.text, "v{} [label = \"{}\"];", self.nodes, lines.map(escape).collect::<Vec<_>>().join("\\n"))?;
        Ok(self.nodes)
    }

    fn op(&mut self, ir: &Ir, op: Op) -> fmt::Result {
        let types = (op.result_count(ir) > 0).then(|| format!("{:?}", op.result_types(ir)));
        let attrs = op.attrs(ir).map(|(name, attr)| format!("{name}: {attr}"));
        let node = self.node([op.name(ir).to_owned()].into_iter().chain(types).chain(attrs), &op.results(ir))?;
        self.uses.extend(op.iter_operands(ir).map(|operand| (operand, node)));
        for (number, block) in op.regions(ir).into_iter().flat_map(|region| region.blocks(ir)).enumerate() {
            writeln!(self.text, "subgraph cluster_{node}_{number} {{\nlabel = \"in v{node}\";")?;
            for (index, argument) in block.arguments(ir).into_iter().enumerate() {
                self.node([format!("arg{index}: {}", argument.ty(ir))].into_iter(), &[argument])?;
            }
            with_stack(|| block.ops(ir).try_for_each(|inner| self.op(ir, inner)))?;
            writeln!(self.text, "}}")?;
        }
        Ok(())
    }
}

impl Pass for ViewOpGraph {
    fn run(&self, op: Op, ir: &mut Ir) -> Result<()> {
        let mut graph = Graph::default();
        _ = graph.op(ir, op);
        let edges = graph
            .uses
            .iter()
            .filter_map(|(value, user)| Some(format!("v{} -> v{user};\n", graph.definers.get(value)?)));
        let text = format!("digraph G {{\n{}{}}}\n", graph.text, edges.collect::<String>());
        ir.defer(move |_| crate::error::report(text));
        Ok(())
    }
}
