//! What `print` takes.

use super::{OpPrinter, Printer};
use crate::{Attr, Block, List, Name, Type, Value};

/// Something that the printer `P` can print.
pub trait Printable<P> {
    /// Writes its text.
    fn print_to(&self, printer: &mut P);
}

macro_rules! plain {
    ($($ty:ty: |$p:ident, $item:ident| $print:expr;)*) => {$(
        impl<P: AsMut<Printer>> Printable<P> for $ty {
            #[inline]
            fn print_to(&self, printer: &mut P) {
                let ($p, $item) = (printer.as_mut(), *self);
                $print
            }
        }
    )*};
}
plain! {
    &str: |p, text| p.text(text);
    Name: |p, name| p.text(&name);
    bool: |p, truth| p.text(if truth { "true" } else { "false" });
    i64: |p, number| p.text(itoa::Buffer::new().format(number));
    u64: |p, number| p.text(itoa::Buffer::new().format(number));
    u32: |p, number| p.text(itoa::Buffer::new().format(number));
    usize: |p, number| p.text(itoa::Buffer::new().format(number));
    Type: |p, ty| p.ty(ty);
    Attr: |p, attr| p.attr(attr);
}

impl Printable<OpPrinter<'_>> for Value {
    #[inline]
    fn print_to(&self, printer: &mut OpPrinter) {
        printer.value(*self);
    }
}

impl Printable<OpPrinter<'_>> for Block {
    fn print_to(&self, printer: &mut OpPrinter) {
        printer.label(*self);
    }
}

impl<P, T: Printable<P>> Printable<P> for Option<T> {
    #[inline]
    fn print_to(&self, printer: &mut P) {
        self.iter().for_each(|item| item.print_to(printer));
    }
}

impl<P: AsMut<Printer>, T: Printable<P>> Printable<P> for &[T] {
    #[inline]
    fn print_to(&self, printer: &mut P) {
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                printer.as_mut().text(", ");
            }
            item.print_to(printer);
        }
    }
}

impl<P: AsMut<Printer>, T: Printable<P>> Printable<P> for List<T> {
    #[inline]
    fn print_to(&self, printer: &mut P) {
        (&self[..]).print_to(printer);
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
        impl<P, $($part: Printable<P>),*> Printable<P> for ($($part,)*) {
            #[inline]
            fn print_to(&self, printer: &mut P) {
                $(self.$index.print_to(printer);)*
            }
        }
    )*};
}
tuples! {
    (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}
