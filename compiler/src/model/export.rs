//! A model as a C function that takes a pointer for each argument and result.

use itertools::Itertools;
use terrace::*;
use terrace_dialects::llvm::{self, CallOp, ConstantOp, FuncOp, FunctionType, Linkage, ReturnOp};

use super::{ENTRY, Model};
use crate::backend::{Compiled, Options, compile};

fn c_type(element: Type) -> String {
    match (element, element.bit_width().unwrap_or(0)) {
        (Type::I1, _) => "bool".into(),
        (Type::F32, _) => "float".into(),
        (Type::F64, _) => "double".into(),
        (_, bits) if element.is_unsigned() || !element.is_integer() => format!("uint{bits}_t"),
        (_, bits) => format!("int{bits}_t"),
    }
}

impl Model {
    fn check_symbol(&self, symbol: &str) -> Result<()> {
        let is_name = symbol.starts_with(|first: char| !first.is_ascii_digit())
            && symbol.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        is_name.then_some(()).ok_or_else(|| Error::new(Loc::UNKNOWN, format!("'{symbol}' cannot name a function in C")))
    }

    /// Declares the function that [`Model::export`] defines.
    pub fn c_header(&self, symbol: &str) -> Result<String> {
        self.check_symbol(symbol)?;
        let parameter = |qualifier, name, (number, ty): (usize, &Type)| {
            format!("\n    {qualifier}{} *{name}{number} /* {ty} */", c_type(ty.element()))
        };
        let inputs = self.inputs.iter().enumerate().map(|input| parameter("const ", "input", input));
        let results = self.results.iter().enumerate().map(|result| parameter("", "result", result));
        let parameters = Some(inputs.chain(results).join(",")).filter(|list| !list.is_empty()).unwrap_or("void".into());
        Ok(format!(include_str!("header.h.in"), symbol = symbol, parameters = parameters))
    }

    /// Lowers the module in place, and compiles it for a file in which the model, under that name, is the only function
    /// that others see.
    pub fn export(self, ir: &mut Ir, symbol: &str, options: &Options) -> Result<Compiled> {
        self.check_symbol(symbol)?;
        self.prepare(ir)?;
        options.pipeline_for_file()?.run(ir, self.module)?;
        if self.module.symbol(ir, symbol).is_some() {
            return Err(Error::new(self.loc, format!("the model uses the name '{symbol}' for something else")));
        }
        let defined =
            self.module.find_all::<FuncOp>(ir).into_iter().filter(|it| !it.body(ir).is_empty(ir)).collect_vec();
        defined.iter().for_each(|function| function.set_linkage(ir, Linkage::Internal));
        let entry = defined.into_iter().find(|function| function.sym_name(ir) == ENTRY).expect("it was public");

        ir.stand_at(*entry);
        let pointers = vec![llvm::pointer(); self.inputs.len() + self.results.len()];
        let wrapper = FuncOp::declare(ir, symbol, FunctionType::get(llvm::void(), &pointers, false));
        let body = ir.add_block(wrapper.body(ir), &pointers);
        ir.set_cursor(Cursor::End(body));
        let mut arguments = Vec::new();
        for (pointer, ty) in body.arguments(ir).into_iter().zip(self.inputs.iter().chain(&self.results)) {
            let sizes = ty.shape().unwrap_or(&[]);
            let strides = (1..=sizes.len()).map(|inner| sizes[inner..].iter().copied().fold(1, i64::wrapping_mul));
            let layout = [0].iter().chain(sizes).copied().chain(strides).map(|it| ConstantOp::int(ir, it, Type::I64));
            arguments.extend([pointer, pointer].into_iter().chain(layout));
        }
        CallOp::direct(ir, ENTRY, entry.signature(ir), &arguments);
        ReturnOp::create(ir, None);
        compile(ir, self.module, options)
    }
}
