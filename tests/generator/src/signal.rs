//! A named structured op outside `linalg`.

use terrace::dialects::linalg::named_op;

terrace::include_spec!("Signal");
