.PHONY: run test bench compare semver release llvm mlir python

run: llvm
	cargo run --quiet --bin toyc -- examples/toy/multiply_transpose.toy -emit=jit -opt

test: llvm python
	cargo fmt --check
	cargo clippy --workspace --all-targets -- -D warnings
	cargo build --workspace
	cargo test --workspace --no-fail-fast
	shellcheck .ci/run scripts/install scripts/test-install
	target/python/bin/ruff check
	target/python/bin/ruff format --check
	target/python/bin/mypy

bench: llvm mlir
	cargo build --release -p terrace-compiler -p terrace-tblgen -p terrace-fixed-point -p terrace-bench
	target/release/terrace-bench $(ONLY)

compare: llvm mlir
	cargo build --workspace
	target/debug/terrace-compare $(ONLY)

semver: llvm
	@test -n "$(SINCE)" || { echo "usage: make semver SINCE=COMMIT" >&2; exit 2; }
	@cargo semver-checks --version >/dev/null 2>&1 || cargo install --locked cargo-semver-checks
	cargo semver-checks --baseline-rev $(SINCE) --release-type minor \
		-p terrace -p terrace-ir-core -p terrace-dialects -p terrace-build -p terrace-compiler

release: llvm
	cargo build --release -p terrace-compiler -p terrace-tblgen

llvm mlir python:
	@scripts/install $@
