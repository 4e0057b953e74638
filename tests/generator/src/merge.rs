//! An op outside `tensor` that updates the tensors of an `scf.forall`.

terrace::include_spec!("Merge");
