//! One run of the user's program, judged.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use super::cases::{self, Case};
use super::process::{self, Ending};
use crate::args::Stress;
use crate::failure::{Failure, quote};

#[derive(Debug)]
pub enum Flaw {
    WrongAnswer { case: usize, given: String },
    MissingLines { given: usize, wanted: usize },
    ExtraLines { given: usize, wanted: usize },
    Crash(ExitStatus),
    Hang(Duration),
    EndlessOutput,
}

impl Flaw {
    /// The case that it shows in, if the output tells.
    pub fn case(&self) -> Option<usize> {
        match *self {
            Self::WrongAnswer { case, .. } | Self::MissingLines { given: case, .. } => Some(case),
            _ => None,
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongAnswer { case: 0, .. } => write!(f, "Wrong answer."),
            Self::WrongAnswer { case, .. } => write!(f, "Wrong answer to case {}.", case + 1),
            Self::MissingLines { given, wanted } => {
                write!(f, "Missing lines: the program printed {given} of {wanted}.")
            }
            Self::ExtraLines { given, wanted } => write!(f, "Extra lines: the program printed {given}, not {wanted}."),
            Self::Crash(status) => write!(f, "Crash: the program ended with {status}."),
            Self::Hang(limit) => write!(f, "Hang: the program timed out after {} s.", limit.as_secs_f64()),
            Self::EndlessOutput => write!(f, "Endless output: the program kept printing, and was stopped."),
        }
    }
}

/// Cases that the program fails on.
pub struct Failed {
    pub cases: Vec<Case>,
    pub flaw: Flaw,
    /// The start of its output, in quotes.
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
}

pub struct Trial<'a>(&'a Stress);

impl<'a> Trial<'a> {
    pub fn new(args: &'a Stress) -> Result<Self, Failure> {
        process::supervise()?;
        Ok(Self(args))
    }

    /// `None` if the program passes.
    pub fn run(&self, cases: &[Case]) -> Result<Option<Failed>, Failure> {
        let Stress { format, program, timeout, .. } = self.0;
        let run = process::run(program, cases::input(*format, cases), *timeout)?;
        let flaw = match run.ending {
            Ending::TimedOut => Some(Flaw::Hang(*timeout)),
            Ending::Flooded => Some(Flaw::EndlessOutput),
            Ending::Exited(status) if !status.success() => Some(Flaw::Crash(status)),
            Ending::Exited(_) => judge(cases, &run.output),
        };
        let printable = |c: &char| !c.is_control() || matches!(c, '\n' | '\t');
        let errors = String::from_utf8_lossy(run.errors.trim_ascii_end()).chars().filter(printable).collect();
        Ok(flaw.map(|flaw| Failed { cases: cases.to_vec(), flaw, output: quote(&run.output), errors }))
    }
}

/// As on a judge, blanks at the end of a line or of the output do not count.
fn judge(cases: &[Case], output: &[u8]) -> Option<Flaw> {
    let lines: Vec<_> =
        output.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect();
    let (given, wanted) = (lines.len(), cases.len());
    let wrong = cases.iter().zip(&lines).position(|(case, line)| case.answer().as_bytes() != *line);
    if given > wanted {
        return Some(Flaw::ExtraLines { given, wanted });
    }
    if given < wanted {
        return Some(Flaw::MissingLines { given, wanted });
    }
    wrong.map(|case| {
        let is_plain =
            lines[case].len() <= 20 && !lines[case].is_empty() && lines[case].iter().all(u8::is_ascii_graphic);
        Flaw::WrongAnswer {
            case,
            given: if is_plain { String::from_utf8_lossy(lines[case]).into_owned() } else { quote(lines[case]) },
        }
    })
}
