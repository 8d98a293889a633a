//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand};
use cupful::{Budget, Puzzle, Solver};
use cupful_harness::solvers_and_reference;

use crate::failure::Failure;
use crate::fields;
use crate::judge::Format;
use crate::spec::Spec;

/// The fewest pours between unmarked cups
#[derive(Parser)]
#[command(
    name = "cupful",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  cupful solve 8,5,3 --to 4,4,0          share 8 litres between two cups
  cupful solve 3,5 --tap --any 4         measure 4 with two jugs and a tap
  cupful compare 24,13,11,5 --split 3    which algorithm is fastest here?
  cupful judge cola input.txt            answer an online judge's input
  cupful stress cups -- ./a.out          find an input that my program gets wrong

Exit codes: 0 an answer; 1 a wrong solver or program; 2 bad input; 3 no answer within the limits"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve one puzzle and show the steps
    #[command(after_help = "\
Examples:
  cupful solve 8,5,3 --to 4,4,0
  cupful solve 3,5 --tap --any 4 --svg jugs.svg
  cupful solve 10,10,5,4 --from 10,10,0,0 --to _,_,2,2
  cupful solve 1000000000000,500000000001,499999999999 --split 2 --count")]
    Solve(Solve),
    /// Run every solver on one puzzle, and rank them
    #[command(after_help = "Example:\n  cupful compare 120,61,47,29,17 --to 0,40,40,29,11")]
    Compare(Compare),
    /// Answer an online judge's input, a line per case
    #[command(after_help = "Examples:\n  cupful judge cups input.txt\n  echo 4 1 3 | cupful judge cola")]
    Judge(Judge),
    /// Answer any puzzles in bulk, as JSON Lines
    #[command(
        after_help = r#"Each line has "capacities", one of "to", "any" and "split", and perhaps "from", "tap" and "id".

Example:
  echo '{"id": 1, "capacities": [3, 5], "tap": true, "any": [4]}' | cupful batch"#
    )]
    Batch(Batch),
    /// Check that all solvers agree with a naive reference
    #[command(after_help = "Example:\n  cupful verify --seed 7")]
    Verify(Verify),
    /// Find the smallest judge input that your program gets wrong
    #[command(
        after_help = "Examples:\n  cupful stress cups -- ./a.out\n  cupful stress cola --input tests.txt -- python3 cola.py"
    )]
    Stress(Stress),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(cupful completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Spelt in full, `Vec` is one value to clap, not a repeated flag.
type List<T> = std::vec::Vec<T>;

#[derive(Args)]
#[command(group(ArgGroup::new("goal").required(true)), next_help_heading = "Puzzle")]
pub struct PuzzleArgs {
    /// The capacities of 1 to 8 cups, such as 8,5,3
    #[arg(value_parser = fields::numbers, allow_negative_numbers = true)]
    capacities: List<u64>,
    /// Goal: a level per cup; _ or * for any
    #[arg(long, group = "goal", value_name = "LEVELS", value_parser = fields::levels, allow_hyphen_values = true)]
    to: Option<List<Option<u64>>>,
    /// Goal: amounts that different cups hold, whichever they are
    #[arg(long, group = "goal", value_name = "AMOUNTS", value_parser = fields::numbers, allow_hyphen_values = true)]
    any: Option<List<u64>>,
    /// Goal: K cups with equal shares of all the water
    #[arg(long, group = "goal", value_name = "K", allow_negative_numbers = true)]
    split: Option<u64>,
    /// Starting levels [default: the largest cup full; with a tap, all empty]
    #[arg(long, value_name = "LEVELS", value_parser = fields::numbers, allow_hyphen_values = true)]
    from: Option<List<u64>>,
    /// Allow filling a cup from a tap, and emptying it into a drain
    #[arg(long)]
    tap: bool,
}

impl PuzzleArgs {
    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        let Self { capacities, to, any, split, from, tap } = self;
        let (capacities, to, any, from) = (capacities.clone(), to.clone(), any.clone(), from.clone());
        Spec { id: None, capacities, to, any, split: *split, from, tap: Some(*tap) }.puzzle().map_err(Failure::BadInput)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Memory for the whole process, such as 64MiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = size)]
    memory: usize,
    /// Time per puzzle and solver [default: none; 2 in compare]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        Budget { memory: self.memory, time: self.timeout, ..Budget::default() }
    }
}

#[derive(Args)]
pub struct SolverArg {
    /// The algorithm
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = solver())]
    pub solver: &'static dyn Solver,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub choice: SolverArg,
    /// Print only the number of pours, or "impossible"
    #[arg(long, conflicts_with = "json")]
    pub count: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// How many steps to list [default: 100; 1000 in JSON]
    #[arg(long, value_name = "N|all", value_parser = step_count)]
    pub steps: Option<u64>,
    /// Draw the solution into this file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Compare {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Judge {
    pub format: Format,
    /// [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub choice: SolverArg,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Batch {
    /// [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub choice: SolverArg,
    /// How many steps to list [default: none]
    #[arg(long, value_name = "N|all", value_parser = step_count)]
    pub steps: Option<u64>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Verify {
    /// Check every input that the two judges allow, which takes minutes
    #[arg(long)]
    pub full: bool,
    /// The seed of the random puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Stress {
    pub format: Format,
    /// Use the cases of this judge file, not generated ones
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Time for one run of the program, on up to 500 cases
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub timeout: Duration,
    /// The program and its arguments. It is started directly, without a shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    pub program: Vec<OsString>,
}

fn solver() -> impl TypedValueParser<Value = &'static dyn Solver> {
    PossibleValuesParser::new(solvers_and_reference().map(Solver::name))
        .try_map(|name| solvers_and_reference().find(|solver| solver.name() == name).ok_or("no such solver"))
}

fn size(text: &str) -> Result<usize, &'static str> {
    let size: ByteSize = text.parse().map_err(|_| "expected a size such as 64MiB or 2GB")?;
    Ok(usize::try_from(size.as_u64()).unwrap_or(usize::MAX))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a positive number of seconds, such as 2 or 0.5")
}

fn step_count(text: &str) -> Result<u64, &'static str> {
    if text == "all" { Ok(u64::MAX) } else { text.parse().map_err(|_| "expected a number of steps, or `all`") }
}
