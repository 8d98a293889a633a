use std::io::Read;
use std::sync::Mutex;

use cupful::{Budget, cola_pours};
use fastrand::Rng;

use super::*;

/// Hands out its bytes in chunks of seeded sizes.
struct Trickle(std::io::Cursor<Vec<u8>>, Rng, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let size = self.1.usize(1..=self.2).min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

/// The answers, and the warnings and error.
fn judge_in_chunks(format: Format, input: &[u8], largest_chunk: usize) -> (String, String) {
    let source = Trickle(std::io::Cursor::new(input.to_vec()), Rng::with_seed(input.len() as u64), largest_chunk);
    let (mut out, messages) = (Vec::new(), Mutex::new(String::new()));
    let warn = |message: &str| messages.lock().unwrap().push_str(message);
    let blocks = Blocks::new(source, "input".to_owned(), READ_SIZE);
    if let Err(failure) =
        answer_all(Reader::new(format, false, &warn), blocks, &Bulk::new(&Auto, Budget::default()), &mut out)
    {
        assert!(matches!(failure, Failure::BadInput(_)), "{failure}");
        warn(&failure.to_string());
    }
    (String::from_utf8(out).unwrap(), messages.into_inner().unwrap())
}

fn judge(format: Format, input: impl AsRef<[u8]>) -> (String, String) {
    let whole = judge_in_chunks(format, input.as_ref(), usize::MAX);
    for largest_chunk in [1, 7, 200] {
        let text = String::from_utf8_lossy(input.as_ref());
        assert_eq!(judge_in_chunks(format, input.as_ref(), largest_chunk), whole, "{text:?}");
    }
    whole
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn files_as_people_save_them() {
    let samples = [
        (Format::Cola, "7 4 3\n4 1 3\n0 0 0\n", "NO\n3\n"),
        (Format::Cups, "2\n6 3 1\n4 1 1\n9 3 2\n7 1 1\n", "3\n-1\n"),
    ];
    for (format, clean, answers) in samples {
        let mut variants: Vec<Vec<u8>> =
            vec![clean.trim_end().into(), utf16(clean, u16::to_le_bytes), utf16(clean, u16::to_be_bytes)];
        variants.extend(
            ["\n", "\r\n", "\r", "\n\n", " \n ", ",,\n", "<br>", "<BR />\n"].map(|end| clean.replace('\n', end).into()),
        );
        variants
            .extend(["\t", "  ", "\u{a0}", "\u{3000}", ",", ", ", ";", "，"].map(|gap| clean.replace(' ', gap).into()));
        let titles: [&[u8]; 5] =
            [b"\xef\xbb\xbf", b"Sample Input 1\n", b"\xd1\xf9\xc0\xfd\xca\xe4\xc8\xeb\r\n", b"S,N,M\n===\n", b"\xa0"];
        variants.extend(titles.map(|title| [title, clean.as_bytes()].concat()));
        variants.push(clean.replace(" 3\n4", " 3 4").replace(" 1\n", " 1 ").into());
        for variant in variants {
            assert_eq!(
                judge(format, &variant),
                (answers.to_owned(), String::new()),
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn faults_name_the_line_the_text_and_the_cause() {
    let cases = [
        (Format::Cola, "4 1 3\n3,000 2,000 1,000\n", "3\n", "line 2: `3,000 2,000 1,000`: this looks like thousands"),
        (Format::Cola, "4 1 3\r\n\r\n9 4.5 4.5\r\n", "3\n", "line 3: `9 4.5 4.5`: `4.5` is not a whole number"),
        (Format::Cola, "-3 1 2\n", "", "line 1: `-3 1 2`: `-3` is negative"),
        (Format::Cola, "1000000000000000001 1 1\n", "", "`1000000000000000001` is above the limit"),
        (Format::Cola, "4 1 3<br>7 4", "3\n", "line 1: `7 4`: a case is cut short"),
        (Format::Cola, "4 1 3 10 6 5\n", "3\n", "`cupful solve 10,6,5 --from 10,0,0 --split 2`"),
        (Format::Cola, "0 1 3\n", "", "0 is not 1 + 3"),
        (Format::Cola, "1\n6 3 1\n4 1 1\n", "", "use `cupful judge cups`"),
        (Format::Cola, "\"7\",\"4\",\"3\"\n4 1 3\n", "", "line 1: `\"7\",\"4\",\"3\"`"),
        (Format::Cola, "７ ４ ３\n4 1 3\n", "", "line 1: `７ ４ ３`"),
        (Format::Cola, "4 1 3\nSample Output\n", "3\n", "line 2: `Sample Output`"),
        (Format::Cola, "Input: 7 4 3\n4 1 3\n", "3\n", "warning: line 1: `Input: 7 4 3`: skipped as a title"),
        (Format::Cola, "l 4 3\n4 1 3\n", "3\n", "warning: line 1: `l 4 3`: skipped as a title"),
        (Format::Cola, "输入７ ４ ３\n4 1 3\n", "3\n", "skipped as a title"),
        (Format::Cola, "\nhello\n", "", "line 2: `hello`: no cases follow"),
        (Format::Cola, "\x7fELF\0\0\n", "", "binary file"),
        (Format::Cola, "4 1 3\n0 0 0\n\n7 4 3\n", "3\n", "warning: line 4: `7 4 3`: cases after"),
        (Format::Cola, "4 1 3 0 0 0 7 4 3\n", "3\n", "warning: line 1"),
        (Format::Cups, "7 4 3\n4 1 3\n0 0 0\n", "", "use `cupful judge cola`"),
        (Format::Cups, "", "", "the input is empty"),
        (Format::Cups, "2\n6 3 1\n4 1 1\n9 3 2\n\n", "3\n", "line 4: `9 3 2`: the last case is cut short"),
        (Format::Cups, "1000000000000000000\n6 3 1\n4 1 1\n", "3\n", "cases are announced, but the input ends after 1"),
        (
            Format::Cups,
            "1\n6 3 1\n4 1 1\n9 3 2\n7 1 1\n",
            "3\n",
            "line 4: `9 3 2`: more cases follow than the 1 announced",
        ),
        (Format::Cups, "2\n6 3 1\n4 1 1\n3 5 8\n0 4 4\n", "3\n", "line 4: `3 5 8`: the first cup must be a largest"),
    ];
    for (format, input, answers, message) in cases {
        let (out, messages) = judge(format, input);
        assert!(out == answers && messages.contains(message), "{input:?} gave {out:?} and {messages:?}");
    }
}

#[test]
fn full_width_digits_in_gbk_are_no_title() {
    let (out, message) = judge(Format::Cola, b"\xa3\xb7 \xa3\xb4 \xa3\xb3\n4 1 3\n");
    assert!(out.is_empty() && message.starts_with("line 1:"), "{message}");
}

#[test]
fn a_fault_deep_in_a_large_file_is_found_on_its_line() {
    let input = format!("20000\n{}6 9 1\n4 1 1\n{}", "6 3 1\n4 1 1\n".repeat(12_345), "6 3 1\n4 1 1\n".repeat(100));
    let (out, message) = judge_in_chunks(Format::Cups, input.as_bytes(), usize::MAX);
    assert_eq!(out, "3\n".repeat(12_345));
    assert!(message.starts_with("line 24692: `6 9 1`"), "{message}");
}

#[test]
fn only_a_line_with_no_break_at_all_is_too_long() {
    let (out, message) = judge_in_chunks(Format::Cola, "4 1 3<br>".repeat(500_000).as_bytes(), usize::MAX);
    assert_eq!((out.len(), message.as_str()), (1_000_000, ""));
    let (out, message) =
        judge_in_chunks(Format::Cola, format!("4 1 3\n{}", "7".repeat(5 << 20)).as_bytes(), usize::MAX);
    assert!(out == "3\n" && message.starts_with("line 2: `777") && message.ends_with("limit of 4 MiB"), "{message}");
}

#[test]
fn numbers_of_every_length_read_the_same_on_the_fast_path() {
    let rng = &mut Rng::with_seed(1);
    let (mut input, mut answers) = (Vec::new(), Vec::new());
    for _ in 0..5000 {
        let [n, m] = [(); 2].map(|()| 10_u64.pow(rng.u32(..=18))).map(|limit| rng.u64(..=limit / 2) | 1);
        writeln!(input, "{} {n} {m}", n + m).unwrap();
        writeln!(answers, "{}", cola_pours(n, m).unwrap()).unwrap();
    }
    assert_eq!(judge_in_chunks(Format::Cola, &input, usize::MAX), (String::from_utf8(answers).unwrap(), String::new()));
}

/// Small chunks never reach the fast path, so this also holds it to the careful reader.
#[test]
fn any_bytes_give_the_same_result_however_they_are_cut() {
    let scraps: [&[u8]; 18] = [
        b"\n",
        b"\r",
        b"\r\n",
        b" ",
        b",",
        b";",
        b"<br>",
        b"<",
        b"0",
        b"00",
        b"0 0 0\n",
        b"-",
        b".",
        b"x",
        b"\xa0",
        b"\xff\xfe",
        b"\xe3\x80",
        b"999999999999999999",
    ];
    let rng = &mut Rng::with_seed(2);
    for round in 0..1500 {
        let format = [Format::Cola, Format::Cups][round % 2];
        let mut input = if format == Format::Cups { b"15\n".to_vec() } else { Vec::new() };
        for _ in 0..30 {
            let (n, m) = (rng.u64(..120), rng.u64(..12));
            writeln!(input, "{} {n} {m}", n + m).unwrap();
        }
        for _ in 0..rng.usize(..4) {
            let (place, byte) = (rng.usize(..input.len()), [rng.u8(..)]);
            let scrap = if rng.u8(..4) == 0 { &byte } else { scraps[rng.usize(..scraps.len())] };
            input.splice(place..place + rng.usize(..2), scrap.iter().copied());
        }
        let (out, message) = judge(format, &input);
        assert!(!out.is_empty() || !message.is_empty());
    }
}
