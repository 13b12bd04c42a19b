//! `barrier completions`.

use super::{Cli, Failure, print};
use clap::CommandFactory;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  barrier completions bash > barrier.bash")]
pub struct Arguments {
    /// The shell that is to load the script
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "barrier", &mut script);
    print(&String::from_utf8_lossy(&script))
}
