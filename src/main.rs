fn main() -> std::process::ExitCode {
    barrier::main()
}
