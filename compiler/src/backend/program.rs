//! Calls a module's functions from Rust, with scalars and slices.

#![allow(unsafe_code)]

use inkwell::AddressSpace;
use inkwell::builder::BuilderError;
use inkwell::module::Module;
use inkwell::values::{BasicMetadataValueEnum, FunctionValue};
use rustc_hash::FxHashMap;
use terrace::{DYNAMIC, Error, Ir, Loc, ModuleOp, Result, Type, Visibility};
use terrace_dialects::func::FuncOp;

use super::jit::Linker;
use super::{Options, compile, failure, runtime};

mod sealed {
    use terrace::Type;

    /// What crosses a call as 64-bit words.
    pub trait Passed {
        fn fits(&self, ty: Type) -> bool;
        fn describe(&self) -> String;
        fn push(self, words: &mut Vec<u64>);
    }

    pub trait Received: Sized {
        fn fit(types: &[Type]) -> bool;
        fn from_word(word: u64) -> Self;
    }

    pub trait PassedList {
        /// The words, or else the Rust types that do not fit.
        fn into_words(self, types: &[Type]) -> Result<Vec<u64>, String>;
    }
}
use self::sealed::{Passed, PassedList, Received};

/// A number that a function can take or return: `bool`, an integer of up to 64 bits, `usize` for `index`, or a float.
pub trait Scalar: Passed + Received + Copy {}

/// A tuple of up to 8 arguments. Each is a [`Scalar`], or a slice of them for a contiguous memref of one dimension, or
/// of any static shape.
pub trait Arguments: PassedList {}

/// `()`, or a [`Scalar`].
pub trait Returns: Received {}

macro_rules! scalars {
    ($($($rust:ty),+: $ty:ident, $to_word:expr, $from_word:expr;)*) => {$($(
        impl Scalar for $rust {}
        impl Returns for $rust {}

        impl Passed for $rust {
            fn fits(&self, ty: Type) -> bool {
                ty == Type::$ty
            }

            fn describe(&self) -> String {
                stringify!($rust).into()
            }

            fn push(self, words: &mut Vec<u64>) {
                words.push($to_word(self));
            }
        }

        impl Received for $rust {
            fn fit(types: &[Type]) -> bool {
                types == [Type::$ty]
            }

            fn from_word(word: u64) -> Self {
                $from_word(word)
            }
        }
    )+)*};
}
scalars! {
    bool: I1, u64::from, |word| word & 1 != 0;
    i8, u8: I8, |number| number as u64, |word| word as Self;
    i16, u16: I16, |number| number as u64, |word| word as Self;
    i32, u32: I32, |number| number as u64, |word| word as Self;
    i64: I64, i64::cast_unsigned, u64::cast_signed;
    u64: I64, u64::from, u64::from;
    isize, usize: INDEX, |number| number as u64, |word| word as Self;
    f32: F32, |number: f32| number.to_bits().into(), |word| f32::from_bits(word as u32);
    f64: F64, f64::to_bits, f64::from_bits;
}

impl Returns for () {}

impl Received for () {
    fn fit(types: &[Type]) -> bool {
        types.is_empty()
    }

    fn from_word(_: u64) {}
}

macro_rules! slices {
    ($($slice:ty, $address:ident;)*) => {$(
        impl<T: Scalar> Passed for $slice {
            fn fits(&self, ty: Type) -> bool {
                let has_length = ty.shape() == Some(&[DYNAMIC]) || ty.element_count() == i64::try_from(self.len()).ok();
                let is_plain = ty.is_memref() && ty.layout().is_none() && ty.memory_space().is_none();
                is_plain && has_length && T::fit(&[ty.element()])
            }

            fn describe(&self) -> String {
                format!("[{}; {}]", std::any::type_name::<T>(), self.len())
            }

            fn push(self, words: &mut Vec<u64>) {
                words.extend([self.$address().expose_provenance() as u64, self.len() as u64]);
            }
        }
    )*};
}
slices! {
    &[T], as_ptr;
    &mut [T], as_mut_ptr;
}

/// Turns the last two words, a slice's address and length, into a descriptor's scalars.
fn describe_slice(words: &mut Vec<u64>, shape: &[i64]) {
    let (Some(length), Some(address)) = (words.pop(), words.pop()) else { return };
    let sizes: Vec<u64> = shape.iter().map(|size| u64::try_from(*size).unwrap_or(length)).collect();
    let strides =
        (1..=sizes.len()).map(|inner| sizes[inner..].iter().fold(1, |stride: u64, size| stride.wrapping_mul(*size)));
    words.extend([address, address, 0].iter().chain(&sizes).copied().chain(strides));
}

macro_rules! tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
        impl<$($part: Passed),*> Arguments for ($($part,)*) {}

        impl<$($part: Passed),*> PassedList for ($($part,)*) {
            fn into_words(self, types: &[Type]) -> Result<Vec<u64>, String> {
                let given: &[&dyn Passed] = &[$(&self.$index),*];
                if given.len() != types.len() || !given.iter().zip(types).all(|(argument, ty)| argument.fits(*ty)) {
                    return Err(given.iter().map(|argument| argument.describe()).collect::<Vec<_>>().join(", "));
                }
                #[allow(unused_mut, reason = "the empty tuple adds none")]
                let mut words = Vec::new();
                $(
                    self.$index.push(&mut words);
                    types[$index].shape().into_iter().for_each(|shape| describe_slice(&mut words, shape));
                )*
                Ok(words)
            }
        }
    )*};
}
tuples! {
    () (A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}

fn packed_name(name: &str) -> String {
    format!("terrace.packed.{name}")
}

/// Adds a function that reads the callee's arguments from words, and writes its result to the first. On a big-endian
/// machine a narrow value would be at the other end of its word.
fn add_packed<'c>(module: &Module<'c>, callee: FunctionValue<'c>, name: &str) -> Result<(), BuilderError> {
    let (context, inputs) = (module.get_context(), callee.get_params());
    let ty = context.void_type().fn_type(&[context.ptr_type(AddressSpace::default()).into()], false);
    let (packed, builder) = (module.add_function(&packed_name(name), ty, None), context.create_builder());
    builder.position_at_end(context.append_basic_block(packed, ""));
    let (words, layout) = (packed.get_params()[0].into_pointer_value(), vec![context.i64_type().into(); inputs.len()]);
    let mut arguments = Vec::<BasicMetadataValueEnum>::new();
    for (index, input) in (0..).zip(inputs) {
        let word = builder.build_struct_gep(context.struct_type(&layout, false), words, index, "")?;
        arguments.push(builder.build_load(input.get_type(), word, "")?.into());
    }
    let call = builder.build_call(callee, &arguments, "")?;
    call.set_call_convention(callee.get_call_conventions());
    if let Some(result) = call.try_as_basic_value().basic() {
        builder.build_store(words, result)?;
    }
    builder.build_return(None).map(drop)
}

struct Function {
    ty: Type,
    loc: Loc,
    packed: unsafe extern "C" fn(*mut u64),
}

/// A module that is compiled and linked into this process.
pub struct Program {
    functions: FxHashMap<&'static str, Function>,
    /// Holds the code.
    _linker: Linker,
}

impl Program {
    /// Verifies a module of the core dialects, lowers it in place, and compiles it. Its public `func.func`s can then be
    /// called.
    pub fn new(ir: &mut Ir, module: ModuleOp, options: &Options) -> Result<Program> {
        ir.verify(module)?;
        let public = module
            .body(ir)
            .ops(ir)
            .filter_map(|op| op.cast::<FuncOp>(ir))
            .filter(|it| it.visibility(ir) == Visibility::Public);
        let public: Vec<_> = public.map(|it| (it.sym_name(ir), it.function_type(ir), it.loc(ir))).collect();
        options.pipeline_for_jit()?.run(ir, module)?;
        let compiled = compile(ir, module, options)?;
        if cfg!(target_endian = "big") {
            return Err(failure("calls from Rust are not supported on a big-endian machine"));
        }
        if let Some(name) = compiled.symbols.constructors.iter().chain(&compiled.symbols.destructors).next() {
            return Err(Error::new(
                compiled.symbols.loc(name),
                "a module that is called from Rust cannot have constructors or destructors",
            ));
        }
        let linker = compiled.link(|module| {
            let mut functions = public.iter().filter_map(|(name, ..)| Some((name, module.get_function(name)?)));
            functions.try_for_each(|(name, function)| add_packed(module, function, name)).map_err(failure)
        })?;
        let mut functions = FxHashMap::default();
        for (name, ty, loc) in public {
            // SAFETY: `add_packed` made a function of this type.
            let packed = unsafe {
                std::mem::transmute::<*const (), unsafe extern "C" fn(*mut u64)>(linker.find(&packed_name(name))?)
            };
            functions.insert(name, Function { ty, loc, packed });
        }
        Ok(Program { functions, _linker: linker })
    }

    /// Calls a function, if the arguments and the result have its types. Then it waits for the tasks that were started, and
    /// flushes C's output streams.
    ///
    /// # Safety
    ///
    /// The function must be free of undefined behaviour. It must not write to a shared slice, nor free or keep any.
    pub unsafe fn call<R: Returns>(&self, name: &str, arguments: impl Arguments) -> Result<R> {
        let Some(Function { ty, loc, packed }) = self.functions.get(name) else {
            return Err(failure(format_args!("the module has no public function '{name}'")));
        };
        let mismatch = |what: String| Error::new(*loc, format!("'{name}' has the type '{ty}', so it cannot {what}"));
        let mut words = arguments.into_words(ty.inputs()).map_err(|given| mismatch(format!("take ({given})")))?;
        if !R::fit(ty.results()) {
            return Err(mismatch(format!("return {}", std::any::type_name::<R>())));
        }
        // Room for the result, even if there are no arguments.
        words.push(0);
        // SAFETY: there is a word for each scalar of the lowered signature, and the caller vouches for the code.
        unsafe { packed(words.as_mut_ptr()) };
        runtime::finish();
        Ok(R::from_word(words[0]))
    }

    /// Calls a public function that takes only contiguous memrefs with static shapes, and returns nothing.
    ///
    /// # Safety
    ///
    /// As for [`Program::call`], and there is a buffer that is large enough for each memref.
    pub(crate) unsafe fn call_with_buffers(&self, name: &str, buffers: &[*const u8]) {
        let (Function { ty, packed, .. }, mut words) = (&self.functions[name], Vec::new());
        for (buffer, ty) in buffers.iter().zip(ty.inputs()) {
            words.extend([buffer.expose_provenance() as u64, 0]);
            describe_slice(&mut words, ty.shape().unwrap_or(&[]));
        }
        // SAFETY: there is a word for each scalar of the lowered signature.
        unsafe { packed(words.as_mut_ptr()) };
        runtime::finish();
    }
}
