//! Before anything is timed: who can finish each workload, and do they agree?

use std::time::{Duration, Instant};

use cupful_harness::{Estimate, Workload, arguments};

use crate::contender::{Absence, Contender, Probe, Runner};

/// One workload, and everything learnt about it.
pub struct Heat<'w> {
    pub workload: &'w Workload,
    pub entries: Vec<Entry>,
    pub absent: Vec<(&'static str, Absence)>,
}

/// A contender that finishes the workload.
pub struct Entry {
    pub name: &'static str,
    pub runner: Box<dyn Runner>,
    /// The mean over the puzzles.
    pub states: u64,
    /// How long the check took, as a hint for criterion.
    pub pass: Duration,
    pub time: Option<Estimate>,
    pub peak_bytes: u64,
}

impl Heat<'_> {
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    pub fn time(&self, name: &str) -> Option<Estimate> {
        self.entry(name)?.time
    }

    /// The timed entries, fastest first.
    pub fn ranking(&self) -> Vec<(&Entry, Estimate)> {
        let mut timed: Vec<_> = self.entries.iter().filter_map(|entry| Some((entry, entry.time?))).collect();
        timed.sort_by(|a, b| a.1.median.total_cmp(&b.1.median));
        timed
    }
}

/// Checks one family, from its smallest size up. A contender over the limit stays out of larger sizes.
pub fn family<'w>(workloads: &'w [Workload], contenders: &[Contender]) -> Result<Vec<Heat<'w>>, String> {
    let mut heats: Vec<Heat<'w>> = Vec::new();
    for workload in workloads {
        let mut heat = Heat { workload, entries: Vec::new(), absent: Vec::new() };
        let mut first_answers = None;
        for contender in contenders {
            let dropped =
                heats.last().is_some_and(|smaller| smaller.absent.contains(&(contender.name, Absence::OverLimit)));
            match if dropped { Err(Absence::OverLimit) } else { enter(contender, workload) } {
                Ok((entry, probes)) => {
                    let answers = probes.iter().map(|probe| probe.pours);
                    let (first, answers) =
                        first_answers.get_or_insert_with(|| (entry.name, answers.collect::<Vec<_>>()));
                    for ((probe, answer), puzzle) in probes.iter().zip(&*answers).zip(&workload.puzzles) {
                        let differs = (probe.pours != *answer)
                            .then(|| format!("answers {:?}, but {first} {answer:?}", probe.pours));
                        if let Some(fault) = differs.as_ref().or(probe.fault.as_ref()) {
                            return Err(format!("{} {fault}; see cupful compare {}", entry.name, arguments(puzzle)));
                        }
                    }
                    heat.entries.push(entry);
                }
                Err(absence) => heat.absent.push((contender.name, absence)),
            }
        }
        heats.push(heat);
    }
    Ok(heats)
}

fn enter(contender: &Contender, workload: &Workload) -> Result<(Entry, Vec<Probe>), Absence> {
    let runner = (contender.prepare)(&workload.puzzles)?;
    let (began, mut states, mut probes) = (Instant::now(), 0, Vec::new());
    for puzzle in 0..workload.puzzles.len() {
        let probe = runner.probe(puzzle)?;
        states += probe.states;
        if states > contender.most_states {
            return Err(Absence::OverLimit);
        }
        probes.push(probe);
    }
    let pass = if states == 0 { Duration::ZERO } else { began.elapsed() };
    let states = states.div_ceil(probes.len() as u64);
    Ok((Entry { name: contender.name, runner, states, pass, time: None, peak_bytes: 0 }, probes))
}
