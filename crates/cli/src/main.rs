//! The `cupful` command. `docs/command-line.md` is its manual.

mod args;
mod batch;
mod blocks;
mod bulk;
mod compare;
mod failure;
mod fields;
mod json;
mod judge;
mod output;
mod picture;
mod progress;
mod solve;
mod spec;
mod steps;
mod stress;
mod verify;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::args::{Cli, Command};
use crate::failure::Failure;

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(command: Command) -> Result<(), Failure> {
    let out = &mut output::standard()?;
    // Freeing one large block teaches glibc's allocator to keep smaller ones. Otherwise each search
    // would fault its tables in afresh, which doubles the time of a middling one.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(3 << 20)));
    // Threads start now, while there is still memory for their stacks.
    rayon::ThreadPoolBuilder::new().build_global().map_err(|error| {
        Failure::NoAnswer(format!("limit reached: cannot start threads ({error}); try RAYON_NUM_THREADS=1"))
    })?;
    let result = match command {
        Command::Solve(args) => solve::run(&args, out),
        Command::Compare(args) => compare::run(&args, out),
        Command::Judge(args) => judge::run(&args, out),
        Command::Batch(args) => batch::run(&args, out),
        Command::Verify(args) => verify::run(&args, out),
        Command::Stress(args) => stress::run(&args, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "cupful", &mut script);
            Ok(out.write_all(&script)?)
        }
    };
    match out.flush() {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => result,
    }
}
