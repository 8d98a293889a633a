//! The command line's contract, through the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const CUPFUL: &str = env!("CARGO_BIN_EXE_cupful");

/// The exit code, standard output and standard error.
fn run(arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(CUPFUL);
    let output = command.args(shell_words::split(arguments).unwrap()).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// In `console` blocks, each `$` line is run, and must print the lines below it.
#[cfg(unix)]
#[test]
fn the_examples_in_the_docs_are_true() {
    let (folder, mut examples) = (tempfile::tempdir().unwrap(), 0);
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let binaries = std::path::Path::new(CUPFUL).parent().unwrap();
    for page in ["README.md", "docs/command-line.md", "docs/three-cups.md"] {
        let text = std::fs::read_to_string(root.join(page)).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.trim_end().split("\n$ ").skip(1)) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
            let output = Command::new("sh")
                .args(["-c", &format!("exec 2>&1; {command}")])
                .env("PATH", path)
                .current_dir(&folder)
                .output();
            assert_eq!(
                String::from_utf8(output.unwrap().stdout).unwrap().trim_end(),
                expected.trim_end(),
                "{page}: {command}"
            );
            examples += 1;
        }
    }
    assert!(examples >= 10);
    let picture = std::fs::read_to_string(folder.path().join("solution.svg")).unwrap();
    assert_eq!(picture, std::fs::read_to_string(root.join("docs/solution.svg")).unwrap());
}

#[test]
fn exit_codes_and_their_messages() {
    let deep = "solve 1000000000,500000001,499999999 --split 2";
    for (arguments, code, message) in [
        ("solve 8,5,3 --to 4,4", 2, "needs 3 levels"),
        ("solve 8,5,3 --any 4 --from 9,0,0", 2, "cup 1 starts with 9, above its capacity of 8"),
        ("solve 1,2,3,4,5,6,7,8,9 --any 1", 2, "1 to 8 cups"),
        ("solve 3,5 --tap --split 2", 2, "cannot have a tap"),
        ("solve 8,5,3 --to -4,4,0", 2, "`-4` is negative"),
        ("solve 8,5,3 --any 4 --solver bidr", 2, "similar value exists: 'bidir'"),
        ("solve 8,5,3 --any 4 --svg no/such/folder.svg", 2, "cannot write no/such/folder.svg"),
        ("judge cups no-such-file", 2, "cannot read no-such-file"),
        ("judge cups .", 2, "cannot read ."),
        ("stress cups -- ./no-such-program", 2, "cannot run ./no-such-program"),
        ("solve 10,6,5 --split 2 --solver gcd", 3, "not covered"),
        (&format!("{deep} --solver bfs --memory 1MiB"), 3, "try a larger --memory"),
        (&format!("{deep} --solver bidir --timeout 0.01"), 3, "try a longer --timeout"),
    ] {
        let (status, out, errors) = run(arguments, "");
        assert!(status == code && out.is_empty() && errors.contains(message), "{arguments}: {status} {errors}");
    }
}

#[test]
fn long_solutions_are_shortened_and_say_so() {
    let deep = "solve 1000000000000000000,500000000000000001,499999999999999999 --split 2";
    let answer = &json_lines(&run(&format!("{deep} --json"), "").1)[0];
    assert_eq!(
        (answer["steps"].as_array().unwrap().len(), &answer["steps_omitted"]),
        (1000, &json!(999_999_999_999_998_999_u64))
    );
    let picture = tempfile::NamedTempFile::new().unwrap();
    let (_, text, _) = run(&format!("{deep} --svg '{}'", picture.path().display()), "");
    assert!(text.ends_with("… and 999999999999999899 more; --steps all lists every step\n"));
    let picture = std::fs::read_to_string(picture).unwrap();
    assert!(picture.matches("Shortened").count() == 2 && !picture.contains("NaN"));
}

#[test]
fn batch_answers_in_order_and_goes_on_after_a_bad_line() {
    let input = r#"{"id": 7, "capacities": [10, 10, 5, 4], "from": [10, 10, 0, 0], "to": [null, null, 2, 2]}

{"id": {"a": "b"}, "capacities": [3, 5], "goal": 4}
{"id": null, "capacities": [6, 9], "tap": true, "any": [5]}"#;
    let (code, out, _) = run("batch", &format!("\u{feff}{input}\r\n{}\n{input}", "x".repeat(5 << 20)));
    let answers = json_lines(&out);
    assert_eq!((code, answers.len()), (2, 7));
    assert_eq!(answers[0], json!({"id": 7, "outcome": "solved", "solver": "bidir", "pours": 9}));
    assert_eq!((&answers[1]["id"], &answers[1]["outcome"]), (&json!({"a": "b"}), &json!("error")));
    assert_eq!(
        answers[2],
        json!({"id": null, "outcome": "impossible", "solver": "auto", "reason": "every amount stays a multiple of 3"})
    );
    assert!(answers[5]["reason"].as_str().unwrap().starts_with("line 8: unknown field `goal`"));
    assert_eq!(run("batch --solver gcd", input.lines().next().unwrap()).0, 3);
}

#[test]
fn a_puzzle_too_large_for_a_share_of_the_memory_gets_all_of_it() {
    let (code, out, _) =
        run("batch --solver bfs --memory 3MiB", r#"{"capacities": [40000, 20001, 19999], "split": 2}"#);
    assert_eq!((code, &json_lines(&out)[0]["pours"]), (0, &json!(39_999)));
    let (code, out, errors) = run(
        "judge cola --solver bfs --memory 3MiB",
        "4 1 3\n40000 20001 19999\n7 4 3\n4000000 2000001 1999999\n4 1 3\n",
    );
    assert!(code == 3 && out == "3\n39999\nNO\n" && errors.contains("case 4"), "{errors}");
}

#[test]
fn answers_come_before_the_input_ends() {
    let batch = ("{\"capacities\": [4, 1, 3], \"split\": 2}\n", "3}");
    for (arguments, header, (case, answer)) in [
        (&["judge", "cola"][..], "", ("4 1 3\r", "3")),
        (&["judge", "cups"], "2\n", ("6 3 1\n4 1 1\n", "3")),
        (&["batch"], "", batch),
    ] {
        let mut child =
            Command::new(CUPFUL).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for text in [format!("{header}{case}"), case.to_owned()] {
            input.write_all(text.as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().ends_with(answer));
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_file_of_many_blocks_is_answered_in_order() {
    let cases = || (1..200_000_u64).map(|cup| (format!("{} 1 {cup}\r\n", cup + 1), cup));
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "{}4 1", cases().map(|(line, _)| line).collect::<String>()).unwrap();
    let (code, out, errors) = run(&format!("judge cola '{}'", file.path().display()), "");
    assert!(out.lines().eq(cases().map(|(_, cup)| if cup % 2 == 1 { cup.to_string() } else { "NO".to_owned() })));
    assert!(code == 2 && errors.contains("line 200000: `4 1`"), "{errors}");
}

#[test]
fn compare_lists_every_solver() {
    let (code, out, _) = run("compare 24,13,11,5 --split 3 --json", "");
    let solvers = json_lines(&out)[0]["solvers"].as_array().unwrap().clone();
    let row = |name: &str| solvers.iter().find(|row| row["solver"] == name).unwrap();
    assert_eq!((code, solvers.len(), &row("gcd")["outcome"]), (0, 7, &json!("not_covered")));
    for name in ["auto", "bfs", "bidir", "bitset", "textbook"] {
        let layers = row(name)["layers"].as_array().unwrap().iter().map(|size| size.as_u64().unwrap());
        assert_eq!((&row(name)["pours"], &row(name)["states"]), (&json!(6), &json!(layers.sum::<u64>())));
        assert!(row(name)["median_ns"].is_number());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn lost_output_is_a_failure_but_a_closed_pipe_is_quiet() {
    let shell = |script: &str| Command::new("sh").args(["-c", script, CUPFUL]).output().unwrap();
    for redirection in ["> /dev/full", ">&-", "1< /dev/null"] {
        for command in ["\"$0\" solve 8,5,3 --split 2", "echo 4 1 3 | \"$0\" judge cola", "\"$0\" completions bash"] {
            assert_eq!(shell(&format!("{command} {redirection}")).status.code(), Some(2), "{command} {redirection}");
        }
    }
    let cut_short = shell("\"$0\" solve 1000000000000,500000000001,499999999999 --split 2 --steps all | head -n 1");
    assert_eq!((cut_short.stdout, cut_short.stderr), (b"999999999999 pours\n".to_vec(), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_refuses_is_a_limit() {
    for solver in ["auto", "bfs", "bitset", "textbook"] {
        let script =
            format!("ulimit -v 150000; \"$0\" solve 50000,25013,16007,9001 --to 0,25000,16001,8999 --solver {solver}");
        let output = Command::new("sh").args(["-c", &script, CUPFUL]).env("RAYON_NUM_THREADS", "2").output().unwrap();
        assert_eq!(output.status.code(), Some(3), "{solver}");
    }
}
