//! The functions that a program in the JIT can call without a library, under the names of MLIR's runner utilities.
//! They print through C's standard output, so that their text stays in order with `printf`'s.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};
use std::fmt::Write;
use std::ptr::null_mut;

/// A float in the C format, which must take one `double`.
pub(super) fn format_float(format: &CStr, value: f64) -> String {
    let mut buffer = [0u8; 64];
    // SAFETY: at most the buffer's length is written.
    unsafe { libc::snprintf(buffer.as_mut_ptr().cast(), buffer.len(), format.as_ptr(), value) };
    CStr::from_bytes_until_nul(&buffer).unwrap_or_default().to_string_lossy().into_owned()
}

/// Ends a call of the program: waits for its tasks, and flushes C's output streams.
pub(super) fn finish() {
    super::pool::wait_for_tasks();
    // SAFETY: null stands for every stream.
    unsafe { libc::fflush(null_mut()) };
}

fn write(text: &[u8]) {
    for piece in text.chunks(1 << 30) {
        // SAFETY: the precision bounds what is read.
        unsafe { libc::printf(c"%.*s".as_ptr(), piece.len() as libc::c_int, piece.as_ptr()) };
    }
}

/// A number that can be printed.
trait Element: Copy {
    fn text(self) -> String;
}

macro_rules! elements {
    ($($($ty:ty),* => $text:expr;)*) => {$($(
        impl Element for $ty {
            fn text(self) -> String {
                $text(self)
            }
        }
    )*)*};
}
elements! {
    i8, i16, i32, i64, u64 => |number: Self| number.to_string();
    f32 => |number| f64::from(number).text();
    f64 => |number| format_float(c"%g", number);
}

extern "C" fn print_number<T: Element>(number: T) {
    write(number.text().as_bytes());
}

extern "C" fn print_mark<const MARK: usize>() {
    write([&b"( "[..], b" )", b", ", b"\n"][MARK]);
}

unsafe extern "C" fn print_string(text: *const c_char) {
    // SAFETY: the program passes a C string.
    write(unsafe { CStr::from_ptr(text) }.to_bytes());
}

extern "C" fn clock() -> f64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

/// An unranked memref, as C sees it.
#[repr(C)]
#[derive(Clone, Copy)]
struct Unranked {
    rank: i64,
    descriptor: *const i64,
}

/// The fields of a ranked descriptor.
struct View<'a> {
    aligned: *mut u8,
    offset: i64,
    sizes: &'a [i64],
    strides: &'a [i64],
}

impl Unranked {
    /// # Safety
    ///
    /// It points to a descriptor of its rank.
    unsafe fn view(&self) -> View<'_> {
        // SAFETY: a descriptor is two pointers, an offset, and a size and a stride for each dimension.
        let words = unsafe { std::slice::from_raw_parts(self.descriptor, 3 + 2 * self.rank as usize) };
        let (sizes, strides) = words[3..].split_at(self.rank as usize);
        View { aligned: words[1] as *mut u8, offset: words[2], sizes, strides }
    }
}

/// Writes the elements from `dimension` inward that start at `place`.
unsafe fn write_elements<T: Element>(out: &mut String, view: &View, dimension: usize, place: i64) {
    let Some(size) = view.sizes.get(dimension) else {
        // SAFETY: the place is that of an element.
        return out.push_str(&unsafe { view.aligned.cast::<T>().offset(place as isize).read_unaligned() }.text());
    };
    out.push('[');
    for index in 0..*size {
        if index > 0 {
            let line_break = if dimension + 1 < view.sizes.len() { "\n" } else { "" };
            _ = write!(out, ", {line_break}{:1$}", "", dimension + 1);
        }
        // SAFETY: the index is within its dimension.
        unsafe { write_elements::<T>(out, view, dimension + 1, place + index * view.strides[dimension]) };
    }
    out.push(']');
}

unsafe extern "C" fn print_memref<T: Element>(rank: i64, descriptor: *const i64) {
    let memref = Unranked { rank, descriptor };
    // SAFETY: the program passes a memref of `T`.
    let view = unsafe { memref.view() };
    let View { aligned, offset, sizes, strides } = view;
    let mut out = format!("Unranked Memref base@ = {aligned:p} rank = {rank} offset = {offset} ");
    let (open, close) = if rank == 0 { ("[", "]") } else { ("", "") };
    _ = write!(out, "sizes = {sizes:?} strides = {strides:?} data = \n{open}");
    // SAFETY: the same.
    unsafe { write_elements::<T>(&mut out, &view, 0, offset) };
    write(format!("{out}{close}\n").as_bytes());
}

unsafe extern "C" fn print_memref_for_c<T: Element>(memref: &Unranked) {
    // SAFETY: the program passes a memref of `T`.
    unsafe { print_memref::<T>(memref.rank, memref.descriptor) }
}

/// Copies the elements from `dimension` inward that start at the two places.
unsafe fn copy_elements(size: i64, views: [&View; 2], dimension: usize, places: [i64; 2]) {
    let Some(count) = views[0].sizes.get(dimension) else {
        let [from, to] = [0, 1].map(|side| views[side].aligned.wrapping_offset((places[side] * size) as isize));
        // SAFETY: both are places of elements of that size.
        return unsafe { std::ptr::copy(from, to, size as usize) };
    };
    for index in 0..*count {
        let places = [0, 1].map(|side| places[side] + index * views[side].strides[dimension]);
        // SAFETY: the index is within the dimension of both.
        unsafe { copy_elements(size, views, dimension + 1, places) };
    }
}

unsafe extern "C" fn copy_memref(element_size: i64, from: &Unranked, to: &Unranked) {
    // SAFETY: the program passes two memrefs of one shape.
    unsafe {
        let (from, to) = (from.view(), to.view());
        copy_elements(element_size, [&from, &to], 0, [from.offset, to.offset]);
    }
}

/// The address of a built-in function.
pub(super) fn find(name: &str) -> Option<*const ()> {
    fn memref_printer<T: Element>(is_for_c: bool) -> *const () {
        if is_for_c { print_memref_for_c::<T> as _ } else { print_memref::<T> as _ }
    }
    let (name, is_for_c) = name.strip_prefix("_mlir_ciface_").map_or((name, false), |name| (name, true));
    Some(match name {
        "printI64" => print_number::<i64> as _,
        "printU64" => print_number::<u64> as _,
        "printF32" => print_number::<f32> as _,
        "printF64" => print_number::<f64> as _,
        "printString" => print_string as _,
        "printOpen" => print_mark::<0> as _,
        "printClose" => print_mark::<1> as _,
        "printComma" => print_mark::<2> as _,
        "printNewline" => print_mark::<3> as _,
        "printMemrefI8" => memref_printer::<i8>(is_for_c),
        "printMemrefI16" => memref_printer::<i16>(is_for_c),
        "printMemrefI32" => memref_printer::<i32>(is_for_c),
        "printMemrefI64" => memref_printer::<i64>(is_for_c),
        "printMemrefInd" => memref_printer::<u64>(is_for_c),
        "printMemrefF32" => memref_printer::<f32>(is_for_c),
        "printMemrefF64" => memref_printer::<f64>(is_for_c),
        "rtclock" => clock as _,
        "memrefCopy" => copy_memref as _,
        _ => return super::pool::find(name),
    })
}
