#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: muster::Metered = muster::Metered;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    muster::main()
}

/// The page loads a build with the rules only, and the whole when it first prints.
#[cfg(target_family = "wasm")]
fn main() {
    if !cfg!(rules_only) {
        muster::start_with_typst();
    }
}
