#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    barrier::main()
}
