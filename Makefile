.PHONY: run test bench compare release llvm mlir

run: llvm
	cargo run --quiet --bin toyc -- examples/toy/multiply_transpose.toy -emit=jit -opt

test: llvm
	cargo fmt --check
	cargo clippy --workspace --all-targets -- -D warnings
	cargo build --workspace
	cargo test --workspace --no-fail-fast
	shellcheck .ci/run scripts/install

bench: release mlir
	cargo run --release -p terrace-bench -- $(ONLY)

compare: llvm mlir
	cargo build --workspace
	target/debug/terrace-compare

release: llvm
	cargo build --release -p terrace-compiler -p terrace-tblgen

llvm mlir:
	@scripts/install $@
