//! The child's end of the protocol. It is also compiled into criterion and divan, in their editions.

use std::env;
use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

pub const UNSUPPORTED: &str = r#""unsupported":true"#;

static REPLIES: Mutex<Option<File>> = Mutex::new(None);
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Answers requests until they end. `handle` gives the fields of a reply, without its braces.
pub fn serve(harness_version: &str, handle: &mut dyn FnMut(&str, &[&str]) -> String) {
    let path = |name| env::var_os(name).expect("this program is for orchestrate to launch");
    let requests = File::open(path("ORCHESTRATE_REQUESTS")).expect("the pipe for requests");
    *REPLIES.lock().unwrap() = OpenOptions::new().write(true).open(path("ORCHESTRATE_REPLIES")).ok();
    panic::set_hook(Box::new(|panic| *LAST_PANIC.lock().unwrap() = panic.to_string()));
    let runtime_version = env::var("ORCHESTRATE_RUNTIME").unwrap_or_default();
    let (harness, runtime) = (quote(harness_version), quote(&runtime_version));
    reply(&format!(r#""protocol":1,"harness_version":{harness},"runtime_version":{runtime}"#));
    for line in BufReader::new(requests).lines().map_while(Result::ok) {
        let words: Vec<&str> = line.split(' ').collect();
        reply(&guard(|| handle(words[0], &words[1..])));
    }
}

/// Reports a panic at once, from any thread, since the others may be waiting for this one.
pub fn guard<T>(work: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| fail(&LAST_PANIC.lock().unwrap()))
}

/// Answers the open request with an error, and ends the process.
pub fn fail(message: &str) -> ! {
    reply(&format!(r#""error":{}"#, quote(message)));
    std::process::exit(1)
}

fn reply(fields: &str) {
    if let Some(replies) = REPLIES.lock().unwrap().as_mut() {
        let _ = replies.write_all(format!("{{{fields}}}\n").as_bytes());
    }
}

/// Writes a string of JSON.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\0'..='\x1f' => quoted += &format!("\\u{:04x}", character as u32),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Reads the number that a request begins with.
pub fn count(words: &[&str]) -> u64 {
    words[0].parse().expect("a count")
}
