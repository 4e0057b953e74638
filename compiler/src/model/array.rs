//! Tensors in memory, and in NumPy's `.npy` files.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

use npyz::{DType, Endianness, NpyHeader, Order, TypeStr, WriteOptions, WriterBuilder};
use terrace::{Attr, AttrKind, Dense, Error, Loc, Result, Type, tool};

/// That of a cache line, so that no vector straddles two.
const ALIGNMENT: usize = 64;

/// Each type of element, and NumPy's name for it. It has none for `bf16`, and saves it as two opaque bytes.
const ELEMENTS: [(&str, &str); 13] = [
    ("i1", "b1"),
    ("i8", "i1"),
    ("i16", "i2"),
    ("i32", "i4"),
    ("i64", "i8"),
    ("ui8", "u1"),
    ("ui16", "u2"),
    ("ui32", "u4"),
    ("ui64", "u8"),
    ("f16", "f2"),
    ("bf16", "V2"),
    ("f32", "f4"),
    ("f64", "f8"),
];

fn numpy_name(element: Type) -> Option<&'static str> {
    let name = element.to_string();
    ELEMENTS.iter().find(|(own, _)| *own == name).map(|(_, numpy)| *numpy)
}

fn element_size(ty: Type) -> usize {
    ty.element().bit_width().unwrap_or(0).div_ceil(8) as usize
}

/// Nothing if no array has that type.
pub(super) fn byte_count(ty: Type) -> Option<usize> {
    numpy_name(ty.element()).filter(|_| ty == Type::tensor(ty.shape().unwrap_or(&[]), ty.element()))?;
    usize::try_from(ty.element_count()?).ok()?.checked_mul(element_size(ty))
}

fn failure(message: String) -> Error {
    Error::new(Loc::UNKNOWN, message)
}

/// The elements of a tensor, little-endian and in row-major order. It displays as a `dense<…>` attribute.
#[derive(Debug)]
pub struct Array {
    ty: Type,
    storage: Vec<u8>,
    start: usize,
}

impl Array {
    /// For a tensor with a static shape, of booleans, integers of 8 to 64 bits, `f16`, `bf16`, `f32` or `f64`.
    pub fn zeros(ty: Type) -> Result<Array> {
        let count = byte_count(ty).ok_or_else(|| failure(format!("no array can hold '{ty}'")))?;
        let mut storage = Vec::<u8>::new();
        let reserved = storage.try_reserve_exact(count.saturating_add(ALIGNMENT));
        reserved.map_err(|_| failure(format!("there is not enough memory for '{ty}'")))?;
        let start = storage.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        storage.resize(start + count, 0);
        Ok(Array { ty, storage, start })
    }

    /// A copy of a constant's elements.
    pub fn from_dense(dense: Dense) -> Result<Array> {
        let mut array = Array::zeros(dense.ty())?;
        array.bytes_mut().iter_mut().zip(dense.bytes().iter().cycle()).for_each(|(own, byte)| *own = *byte);
        Ok(array.with_plain_booleans())
    }

    /// Its tensor type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// A boolean takes a byte, which is 0 or 1.
    pub fn bytes(&self) -> &[u8] {
        &self.storage[self.start..]
    }

    /// The same, to write to.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.storage[self.start..]
    }

    fn with_plain_booleans(mut self) -> Array {
        if self.ty.element() == Type::I1 {
            self.bytes_mut().iter_mut().for_each(|byte| *byte = u8::from(*byte != 0));
        }
        self
    }

    /// Reads a `.npy` file of either order and either endianness.
    pub fn read_npy(path: &Path) -> Result<Array> {
        let read = std::fs::read(path).and_then(|bytes| Array::from_npy(&bytes));
        read.map_err(|cause| failure(format!("cannot read '{}' as a .npy file: {cause}", path.display())))
    }

    fn from_npy(mut bytes: &[u8]) -> io::Result<Array> {
        let header = NpyHeader::from_reader(bytes.by_ref())?;
        let unknown = || {
            io::Error::other(format!(
                "its elements, {}, are not booleans, integers or real floats",
                header.dtype().descr()
            ))
        };
        let DType::Plain(code) = header.dtype() else { return Err(unknown()) };
        let name = format!("{}{}", code.type_char(), code.size_field());
        let element = ELEMENTS.iter().find(|(_, numpy)| *numpy == name).and_then(|(own, _)| own.parse().ok());
        let shape: Result<Vec<i64>, _> = header.shape().iter().map(|size| i64::try_from(*size)).collect();
        let ty = Type::tensor(&shape.map_err(io::Error::other)?, element.ok_or_else(unknown)?);
        let data = byte_count(ty).and_then(|count| bytes.get(..count));
        let data =
            data.ok_or_else(|| io::Error::other(format!("its {} bytes of data do not fill '{ty}'", bytes.len())))?;

        let (mut array, size) =
            (Array::zeros(ty).map_err(|error| io::Error::other(error.message().to_owned()))?, element_size(ty));
        if header.order() == Order::C {
            array.bytes_mut().copy_from_slice(data);
        } else {
            for (index, element) in (0..).zip(array.bytes_mut().chunks_mut(size)) {
                let dimensions = header.shape().iter().zip(header.strides()).rev();
                let (_, place) = dimensions
                    .fold((index, 0), |(rest, place), (size, stride)| (rest / size, place + rest % size * stride));
                element.copy_from_slice(&data[place as usize * size..][..size]);
            }
        }
        if code.endianness() == Endianness::Big {
            array.bytes_mut().chunks_mut(size).for_each(<[u8]>::reverse);
        }
        Ok(array.with_plain_booleans())
    }

    /// Writes a `.npy` file, which is replaced only once all is written, or to standard output for `-`.
    pub fn write_npy(&self, path: &Path) -> Result<()> {
        let name = numpy_name(self.ty.element()).unwrap_or_default();
        let order = if element_size(self.ty) == 1 || name.starts_with('V') { '|' } else { '<' };
        let code: TypeStr = format!("{order}{name}").parse().expect("NumPy has that type");
        let shape: Vec<u64> = self.ty.shape().into_iter().flatten().map(|size| *size as u64).collect();
        let options = WriteOptions::new_header_only().dtype(DType::Plain(code)).shape(&shape);
        let header = options.writer(Vec::new()).write_header_only().map_err(|cause| failure(cause.to_string()))?;
        tool::write_output(path, &[&header[..], self.bytes()])
    }
}

impl fmt::Display for Array {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stored = Attr::new(AttrKind::Dense(self.ty, self.bytes().into())).as_dense().ok_or(fmt::Error)?;
        Attr::from(Dense::new(self.ty, stored.iter())).fmt(f)
    }
}
