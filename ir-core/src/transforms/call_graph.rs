//! Which functions of a symbol table call which.

use rustc_hash::FxHashMap;

use crate::schema::Traits;
use crate::{AnyCallOpInterface, AnyCallableOpInterface, Ir, Op};

pub(super) struct Node {
    pub function: AnyCallableOpInterface,
    callees: Vec<usize>,
    /// How many references to it there are, calls or not.
    pub uses: usize,
    pub is_recursive: bool,
    /// The longest chain of calls from it, with each cycle counted as one function.
    pub height: usize,
}

pub(super) struct CallGraph {
    pub nodes: Vec<Node>,
    numbers: FxHashMap<Op, usize>,
    /// Whether anything but a call names a function.
    pub has_addresses: bool,
}

impl CallGraph {
    pub fn new(ir: &Ir, table: Op) -> Self {
        let children = || table.regions(ir).into_iter().flat_map(|region| region.ops(ir));
        let functions =
            children().filter(|op| op.has(ir, Traits::ISOLATED_FROM_ABOVE)).filter_map(|op| op.interface(ir));
        let node = |function| Node { function, callees: Vec::new(), uses: 0, is_recursive: false, height: 0 };
        let nodes: Vec<Node> = functions.map(node).collect();
        let numbers = nodes.iter().map(|node| *node.function).zip(0..).collect();
        let mut graph = CallGraph { nodes, numbers, has_addresses: false };
        for child in children() {
            let caller = graph.numbers.get(&child).copied();
            child.walk_symbol_uses(ir, |user, symbol| {
                if let Some(callee) = ir.lookup_symbol(table, symbol).and_then(|op| graph.numbers.get(&op).copied()) {
                    graph.nodes[callee].uses += 1;
                    graph.has_addresses |= user.interface::<AnyCallOpInterface>(ir).is_none();
                    caller.into_iter().for_each(|caller| graph.nodes[caller].callees.push(callee));
                }
            });
        }
        graph.find_cycles();
        graph
    }

    pub fn callee(&self, ir: &Ir, call: AnyCallOpInterface) -> Option<usize> {
        self.numbers.get(&ir.lookup_symbol(*call, call.called_symbol(ir)?)?).copied()
    }

    /// Tarjan's algorithm, without recursion. It finishes each component after those that it calls.
    fn find_cycles(&mut self) {
        const DONE: usize = usize::MAX;
        let count = self.nodes.len();
        let (mut index, mut low, mut open, mut next_index) = (vec![0; count], vec![0; count], Vec::new(), 0);
        for start in 0..count {
            let mut path = if index[start] == 0 { vec![(start, 0)] } else { Vec::new() };
            while let Some((node, edge)) = path.pop() {
                if edge == 0 {
                    next_index += 1;
                    (index[node], low[node]) = (next_index, next_index);
                    open.push(node);
                }
                let callees = &self.nodes[node].callees;
                if let Some(callee) = callees.get(edge).copied() {
                    path.push((node, edge + 1));
                    path.extend((index[callee] == 0).then_some((callee, 0)));
                    continue;
                }
                low[node] = callees.iter().map(|callee| low[*callee]).fold(low[node], usize::min);
                if low[node] == index[node] {
                    let members = open.split_off(open.iter().rposition(|member| *member == node).unwrap_or(0));
                    let outside = members
                        .iter()
                        .flat_map(|member| &self.nodes[*member].callees)
                        .filter(|callee| low[**callee] == DONE);
                    let height = outside.map(|callee| self.nodes[*callee].height + 1).max().unwrap_or(0);
                    let is_recursive = members.len() > 1 || callees.contains(&node);
                    for member in members {
                        (self.nodes[member].height, self.nodes[member].is_recursive, low[member]) =
                            (height, is_recursive, DONE);
                    }
                }
            }
        }
    }
}
