.PHONY: run test bench release llvm mlir

run: llvm
	cargo run --quiet --bin toyc -- examples/toy/multiply_transpose.toy -emit=jit -opt

test: llvm
	cargo fmt --check
	cargo clippy --workspace --all-targets -- -D warnings
	cargo build --workspace
	cargo test --workspace
	shellcheck .ci/run scripts/install

bench: release mlir
	target/release/terrace-bench $(ONLY)

release: llvm
	cargo build --release --workspace --bins

llvm mlir:
	@scripts/install $@
