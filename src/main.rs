#[global_allocator]
static ALLOCATOR: muster::Metered = muster::Metered;

fn main() -> std::process::ExitCode {
    muster::main()
}
