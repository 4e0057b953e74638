//! The definition of a pass.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Pass;
use crate::schema::PassSchema;

/// A generated pass struct.
pub trait PassType: Send + Sync + 'static {
    /// What its declaration states.
    fn schema(&self) -> &'static PassSchema;
    /// Sets the option at that place in the schema.
    #[doc(hidden)]
    fn set_option(&mut self, index: usize, text: &str) -> Result<(), String>;
    /// In the order of the schema.
    #[doc(hidden)]
    fn statistics(&self) -> Vec<&Statistic>;
}

#[doc(hidden)]
pub struct PassDef {
    pub schema: &'static PassSchema,
    pub create: fn() -> Box<dyn Pass>,
}

/// A count that a pass keeps, from any thread.
#[derive(Clone, Debug, Default)]
pub struct Statistic(Arc<AtomicU64>);

impl Statistic {
    /// Counts so many more, from any thread.
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Ordering::Relaxed);
    }

    /// The count so far.
    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// A value that a pass option can have.
pub trait FromOption: Sized {
    /// Reads an option's text, or says why it cannot.
    fn from_option(text: &str) -> Result<Self, String>;
}

impl FromOption for bool {
    fn from_option(text: &str) -> Result<bool, String> {
        match text {
            "" | "1" | "true" | "True" | "TRUE" => Ok(true),
            "0" | "false" | "False" | "FALSE" => Ok(false),
            _ => Err(format!("'{text}' is not true or false")),
        }
    }
}

impl<T: FromOption> FromOption for Vec<T> {
    fn from_option(text: &str) -> Result<Self, String> {
        text.split(',').filter(|item| !item.is_empty()).map(|item| T::from_option(item.trim())).collect()
    }
}

macro_rules! parsed_options {
    ($($ty:ty),*) => {$(
        impl FromOption for $ty {
            fn from_option(text: &str) -> Result<Self, String> {
                text.parse().map_err(|_| format!("'{text}' is not a value of type {}", stringify!($ty)))
            }
        }
    )*};
}
parsed_options!(i8, i16, i32, i64, u8, u16, u32, u64, usize, f32, f64, String);
