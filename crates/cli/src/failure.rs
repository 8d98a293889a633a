//! The ways a command ends without success, and their exit codes.

use std::io::{self, Write};
use std::process::ExitCode;

use cupful::{Limit, Outcome};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Solvers disagree, or the user's program is wrong.
    #[error("{0}")]
    Wrong(String),
    #[error("{0}")]
    BadInput(String),
    #[error("{0}")]
    NoAnswer(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let code = match &self {
            // The reader has all that it wants, as with `| head`.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Wrong(_) => 1,
            Self::BadInput(_) | Self::Output(_) => 2,
            Self::NoAnswer(_) => 3,
            Self::Interrupted => 130,
        };
        tell(&self.to_string());
        ExitCode::from(code)
    }
}

/// Writes a message to standard error. Unlike `eprintln!`, it survives a full disk.
pub fn tell(message: &str) {
    _ = writeln!(io::stderr(), "cupful: {message}");
}

/// Why a solver gave no answer, and what to try.
pub fn no_answer(solver: &str, outcome: &Outcome<'_>) -> String {
    let advice = match outcome {
        Outcome::LimitReached(Limit::Time) => "try a longer --timeout",
        Outcome::LimitReached(Limit::Memory) => "try a larger --memory",
        Outcome::LimitReached(Limit::SystemMemory) => "try a smaller puzzle, or a machine with more memory",
        _ => return format!("{solver}: {outcome}; try --solver auto"),
    };
    let other_solver = if solver == "auto" { "" } else { ", or --solver auto" };
    format!("{solver}: {outcome}; {advice}{other_solver}")
}

/// The user's text, fit for a message: short, in quotes, and with invisible characters escaped.
pub fn quote(text: &[u8]) -> String {
    const LONGEST: usize = 80;
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    let escaped: String = start
        .chars()
        .map(|c| if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() })
        .collect();
    format!("`{escaped}{}`", if text.len() > LONGEST { "…" } else { "" })
}
