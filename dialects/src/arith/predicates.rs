//! What the comparison predicates mean.

use std::cmp::Ordering;

use terrace::Int;

use super::{CmpFPredicate, CmpIPredicate};

impl CmpIPredicate {
    /// Whether it reads its operands as unsigned.
    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge)
    }

    /// Whether it holds of operands that compare like this.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// Compares two integers of that width.
    pub fn holds(self, left: &Int, right: &Int, width: u32) -> bool {
        let read = |value: &Int| if self.is_unsigned() { value.unsigned(width) } else { value.signed(width) };
        self.accepts(read(left).cmp(&read(right)))
    }

    /// The predicate that holds exactly when this does not.
    pub fn inverted(self) -> Self {
        use CmpIPredicate::*;
        self.partner(&[(Eq, Ne), (Slt, Sge), (Sle, Sgt), (Ult, Uge), (Ule, Ugt)])
    }

    /// The predicate that means the same with the operands swapped.
    pub fn swapped(self) -> Self {
        use CmpIPredicate::*;
        self.partner(&[(Slt, Sgt), (Sle, Sge), (Ult, Ugt), (Ule, Uge)])
    }

    fn partner(self, pairs: &[(Self, Self)]) -> Self {
        pairs
            .iter()
            .flat_map(|(a, b)| [(*a, *b), (*b, *a)])
            .find(|(own, _)| *own == self)
            .map_or(self, |(_, other)| other)
    }
}

impl CmpFPredicate {
    /// Whether it holds of operands that compare like this; nothing stands for a NaN.
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        let Some(order) = order else {
            return matches!(
                self,
                Self::Ueq | Self::Ugt | Self::Uge | Self::Ult | Self::Ule | Self::Une | Self::Uno | Self::True
            );
        };
        match self {
            Self::False | Self::Uno => false,
            Self::True | Self::Ord => true,
            Self::Oeq | Self::Ueq => order.is_eq(),
            Self::One | Self::Une => order.is_ne(),
            Self::Olt | Self::Ult => order.is_lt(),
            Self::Ole | Self::Ule => order.is_le(),
            Self::Ogt | Self::Ugt => order.is_gt(),
            Self::Oge | Self::Uge => order.is_ge(),
        }
    }
}
