//! Making, copying and casting buffers.

use rustc_hash::FxHashMap;
use terrace::*;

use crate::memref::view::{strided_like, with_layout};
use crate::memref::{self, AllocOp, CastOp, CopyOp, GetGlobalOp, GlobalOp, Mixed};
use crate::{scf, tensor};

/// What a bufferizable op uses to get buffers. Each method makes its ops at the cursor.
#[derive(Default)]
pub struct Buffers {
    alignment: Option<i64>,
    /// The global for each constant, in each symbol table.
    globals: FxHashMap<(Op, Attr), Name>,
    /// How many globals have a name with each stem.
    stems: FxHashMap<String, usize>,
}

/// The memref with the shape and elements of a tensor or memref, and no layout.
pub(super) fn plain(ty: Type) -> Type {
    match ty.shape() {
        Some(shape) => with_layout(ty, shape, None),
        None => Type::new(TypeKind::UnrankedMemRef { element: ty.element(), space: ty.memory_space() }),
    }
}

/// The same with a layout that any view can be cast to.
pub(super) fn any_layout(ty: Type) -> Type {
    ty.shape().map_or_else(|| plain(ty), |shape| strided_like(ty, shape, &vec![DYNAMIC; shape.len()], DYNAMIC))
}

/// A type that all of these buffers, which have one shape, can be cast to.
pub(super) fn common_type(types: &[Type]) -> Type {
    if types.iter().all(|ty| *ty == types[0]) { types[0] } else { any_layout(types[0]) }
}

/// Whether every buffer of one type, if its sizes fit, has the layout of the other.
pub(super) fn always_casts(from: Type, to: Type) -> bool {
    let is_promised = || {
        let ((own, own_offset), (wanted, offset)) = (from.strides()?, to.strides()?);
        // Where a plain type has a dynamic stride, that is a product of sizes, and not just any number.
        let fits = |(own, wanted): (&i64, &i64)| if *wanted == DYNAMIC { to.layout().is_some() } else { own == wanted };
        Some(own.iter().zip(&wanted).chain([(&own_offset, &offset)]).all(fits))
    };
    CastOp::can_cast(from, to)
        && (to.rank().is_none() || from.rank().is_some() && from.layout() == to.layout() || is_promised() == Some(true))
}

pub(super) fn cast(ir: &mut Ir, buffer: Value, ty: Type) -> Value {
    if buffer.ty(ir) == ty { buffer } else { CastOp::emit(ir, ty, buffer) }
}

pub(super) fn before_casts(ir: &Ir, buffer: Value) -> Value {
    std::iter::successors(Some(buffer), |buffer| Some(buffer.defined_by::<CastOp>(ir)?.source(ir)))
        .last()
        .unwrap_or(buffer)
}

/// The buffer, or if it has no rank, what it was cast from.
fn with_rank(ir: &Ir, buffer: Value) -> Value {
    if buffer.ty(ir).rank().is_some() { buffer } else { before_casts(ir, buffer) }
}

/// The buffer that a memref is certainly a view of.
pub(super) fn viewed(ir: &Ir, view: Value) -> Option<Value> {
    use memref::*;
    let op = view.defining_op(ir)?;
    let views = [
        AssumeAlignmentOp::def,
        CastOp::def,
        CollapseShapeOp::def,
        ExpandShapeOp::def,
        ExtractStridedMetadataOp::def,
        ReinterpretCastOp::def,
        ReshapeOp::def,
        SubViewOp::def,
        TransposeOp::def,
        ViewOp::def,
    ];
    views.iter().any(|def| def() == op.def(ir)).then(|| op.operand(ir, 0))
}

pub(super) fn origin(ir: &Ir, view: Value) -> Value {
    std::iter::successors(Some(view), |view| viewed(ir, *view)).last().unwrap_or(view)
}

/// Makes a loop for each dimension of a buffer. `body` gets the indices.
pub(super) fn for_each_element(ir: &mut Ir, buffer: Value, body: impl FnOnce(&mut Ir, &[Value])) {
    let sizes: List<Value> = tensor::sizes(ir, buffer).into_iter().map(|size| size.to_value(ir)).collect();
    let [zero, one] = [0, 1].map(|constant| Mixed::Static(constant).to_value(ir));
    ir.at(ir.cursor(), |ir| {
        let enter = |size: Value| {
            let counter =
                scf::ForOp::with_body(ir, [zero, size, one], &[], |_, _, _| List::new()).region(ir).arguments(ir)[0];
            ir.set_cursor(Cursor::start(ir, counter.block(ir)));
            counter
        };
        let indices: List<Value> = sizes.into_iter().map(enter).collect();
        body(ir, &indices);
    });
}

impl Buffers {
    pub(super) fn aligned(alignment: u32) -> Buffers {
        Buffers { alignment: Some(alignment.into()).filter(|bytes| *bytes > 0), ..Buffers::default() }
    }

    /// A new buffer with the shape and elements of a ranked tensor or memref type, given a size for each `?`.
    pub fn allocate(&self, ir: &mut Ir, like: Type, sizes: &[Value]) -> Value {
        let op = AllocOp::create(ir, plain(like), sizes, &[]);
        op.set_attr(ir, "alignment", self.alignment.map(|bytes| Attr::int(bytes, Type::I64)));
        op.memref(ir)
    }

    /// The same, where `size` gives that of each dimension which the type does not know.
    pub fn allocate_by(&self, ir: &mut Ir, like: Type, mut size: impl FnMut(&mut Ir, usize) -> Mixed) -> Result<Value> {
        let shape = like
            .shape()
            .ok_or_else(|| Error::new(ir.loc(), "a new buffer is needed here, but its rank is not known"))?;
        let dynamic = (0..shape.len()).filter(|dimension| shape[*dimension] == DYNAMIC);
        let sizes: List<Value> = dynamic.map(|dimension| size(ir, dimension).to_value(ir)).collect();
        Ok(self.allocate(ir, like, &sizes))
    }

    /// A new buffer with the sizes of another.
    pub fn allocate_like(&self, ir: &mut Ir, buffer: Value) -> Result<Value> {
        let ranked = with_rank(ir, buffer);
        let new = self.allocate_by(ir, ranked.ty(ir), |ir, dimension| tensor::size(ir, ranked, dimension))?;
        Ok(cast(ir, new, plain(buffer.ty(ir))))
    }

    /// A new buffer with the elements of another.
    pub fn copy(&self, ir: &mut Ir, buffer: Value) -> Result<Value> {
        let copy = self.allocate_like(ir, buffer)?;
        CopyOp::create(ir, with_rank(ir, buffer), with_rank(ir, copy));
        Ok(copy)
    }

    /// The buffer in another type: a cast if that cannot fail, and otherwise a copy.
    pub fn convert(&self, ir: &mut Ir, buffer: Value, ty: Type) -> Result<Value> {
        if buffer.ty(ir) == ty || always_casts(buffer.ty(ir), ty) {
            return Ok(cast(ir, buffer, ty));
        }
        let ranked = if buffer.ty(ir).rank().is_none() { cast(ir, buffer, any_layout(ty)) } else { buffer };
        let copy = self.allocate_by(ir, ty, |ir, dimension| tensor::size(ir, ranked, dimension))?;
        if !always_casts(copy.ty(ir), ty) {
            return Err(Error::new(
                ir.loc(),
                format!("a buffer of type '{ty}' is needed here, and no new one has that layout"),
            ));
        }
        CopyOp::create(ir, ranked, copy);
        Ok(cast(ir, copy, ty))
    }

    /// A buffer that holds a constant tensor, which nothing may write to.
    pub fn constant(&mut self, ir: &mut Ir, user: Op, value: Attr, ty: Type) -> Result<Value> {
        let table = user.symbol_table(ir).and_then(|table| Some((table, table.region(ir, 0).entry(ir)?)));
        let (table, symbols) = table.ok_or_else(|| user.error(ir, "needs a module around it, to hold its elements"))?;
        let name = *self.globals.entry((table, value)).or_insert_with(|| {
            let sizes: String = ty.shape().into_iter().flatten().map(|size| format!("{size}x")).collect();
            let stem = format!("__constant_{sizes}{}", ty.element());
            let count = self.stems.entry(stem.clone()).or_default();
            let name = loop {
                let name = count.checked_sub(1).map_or_else(|| stem.clone(), |number| format!("{stem}_{number}"));
                *count += 1;
                if table.symbol(ir, &name).is_none() {
                    break name;
                }
            };
            let global = GlobalOp::builder().sym_name(&name).sym_visibility("private").r#type(plain(ty));
            let global = ir.at(Cursor::start(ir, symbols), |ir| global.initial_value(value).constant(true).build(ir));
            global.set_attr(ir, "alignment", self.alignment.map(|bytes| Attr::int(bytes, Type::I64)));
            Name::new(&name)
        });
        Ok(GetGlobalOp::emit(ir, plain(ty), name.into()))
    }
}
