//! Printed text, in pieces, so that a large output is never copied to grow.

use std::io::{self, Write};

use super::Printer;
use super::parts::Part;

const PIECE: usize = 1 << 16;

pub(crate) enum Piece {
    Text(String),
    /// A large constant. Its digits are made as they are written, and so are never all in memory.
    Hex(&'static [u8]),
}

impl Piece {
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Piece::Text(text) => out.write_all(text.as_bytes()),
            Piece::Hex(bytes) => {
                bytes.chunks(PIECE).try_for_each(|chunk| out.write_all(const_hex::encode_upper(chunk).as_bytes()))
            }
        }
    }

    pub fn concat(pieces: &[Piece]) -> String {
        let mut bytes = Vec::new();
        pieces.iter().for_each(|piece| piece.write_to(&mut bytes).expect("writing to memory cannot fail"));
        String::from_utf8(bytes).expect("the pieces are text")
    }
}

/// What a printer has finished.
pub(super) enum Done {
    Piece(Piece),
    /// A part that only the main printer can number, and the indentation there.
    Gap(Part, usize),
}

impl Printer {
    /// Ends the current text, and puts something else after it.
    pub(super) fn interrupt(&mut self, next: Done) {
        self.done.extend([Done::Piece(Piece::Text(self.out.clone())), next]);
        self.out.clear();
    }

    #[inline]
    pub(super) fn end_piece_if_long(&mut self) {
        if self.out.len() > PIECE {
            let text = std::mem::replace(&mut self.out, String::with_capacity(PIECE + 1024));
            self.done.push(Done::Piece(Piece::Text(text)));
        }
    }

    pub(super) fn take_done(&mut self) -> Vec<Done> {
        self.done.push(Done::Piece(Piece::Text(std::mem::take(&mut self.out))));
        std::mem::take(&mut self.done)
    }

    /// Adds what a worker printed, and fills its gaps.
    pub(super) fn append(&mut self, done: Done) {
        match done {
            Done::Piece(Piece::Text(text)) if text.len() < PIECE / 4 => self.text(&text),
            Done::Piece(_) => self.interrupt(done),
            Done::Gap(part, indent) => {
                let outer = std::mem::replace(&mut self.indent, indent);
                self.part(part);
                self.indent = outer;
            }
        }
        self.end_piece_if_long();
    }

    /// All that the main printer has printed.
    pub(super) fn take_pieces(&mut self) -> Vec<Piece> {
        let piece = |done| if let Done::Piece(piece) = done { piece } else { unreachable!("only workers leave gaps") };
        self.take_done().into_iter().map(piece).collect()
    }
}
