//! Embeds the specs of the bundled dialects, so that a spec can include them with no `-I`.

fn main() {
    terrace_build::embed_dependencies();
}
