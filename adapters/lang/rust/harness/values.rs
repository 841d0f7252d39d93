//! Params and results in the forms that docs/protocol.md gives.

use crate::channel::{fail, quote};
use crate::sha256::Sha256;
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::str::FromStr;

/// The params, each as its plain text.
pub struct Params(Vec<String>);

impl Params {
    pub(crate) fn parse(words: &[&str]) -> Self {
        let text = |word: &&str| match word.split_once(':').expect("a type") {
            ("string", encoded) => from_base64(encoded),
            (_, text) => text.to_owned(),
        };
        Params(words.iter().map(text).collect())
    }

    pub fn get<T: FromStr>(&self, index: usize) -> T {
        let (text, kind) = (&self.0[index], std::any::type_name::<T>());
        text.parse().unwrap_or_else(|_| fail(&format!("param {} is {text:?}, which is no {kind}", index + 1)))
    }
}

fn from_base64(encoded: &str) -> String {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let (mut bytes, mut bits, mut pending) = (Vec::new(), 0usize, 0);
    for digit in encoded.chars().filter_map(|character| DIGITS.find(character)) {
        (bits, pending) = ((bits << 6) | digit, pending + 6);
        if pending >= 8 {
            pending -= 8;
            bytes.push((bits >> pending) as u8);
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// What a walk through a value meets.
pub enum Part<'a> {
    Null,
    Bool(bool),
    Int(String),
    Float(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    Open(usize),
    Close,
}

/// A type whose values can be compared between runtimes.
pub trait Value {
    fn walk(&self, visit: &mut dyn FnMut(Part));

    fn walk_all(all: &[Self], visit: &mut dyn FnMut(Part))
    where
        Self: Sized,
    {
        walk_list(all.iter(), visit);
    }
}

fn walk_list<'a, T: Value + 'a>(all: impl ExactSizeIterator<Item = &'a T>, visit: &mut dyn FnMut(Part)) {
    visit(Part::Open(all.len()));
    all.for_each(|element| element.walk(visit));
    visit(Part::Close);
}

macro_rules! values {
    ($($generics:tt $($kind:ty),+ => |$value:ident, $visit:ident| $walk:expr;)+) => {
        $($(values!(@one $generics $kind, $value, $visit, $walk);)+)+
    };
    (@one [$($generics:tt)*] $kind:ty, $value:ident, $visit:ident, $walk:expr) => {
        impl<$($generics)*> Value for $kind {
            fn walk(&self, $visit: &mut dyn FnMut(Part)) {
                let $value = self;
                $walk
            }
        }
    };
}

values! {
    [] i8, i16, i32, i64, i128, isize, u16, u32, u64, u128, usize => |n, visit| visit(Part::Int(n.to_string()));
    [] f32 => |x, visit| visit(Part::Float(f64::from(*x)));
    [] f64 => |x, visit| visit(Part::Float(*x));
    [] bool => |b, visit| visit(Part::Bool(*b));
    [] str, String, std::borrow::Cow<'_, str> => |text, visit| visit(Part::Text(text));
    [T: Value] [T], Vec<T> => |all, visit| T::walk_all(all, visit);
    [T: Value, const N: usize] [T; N] => |all, visit| T::walk_all(all, visit);
    [T: Value] VecDeque<T> => |all, visit| walk_list(all.iter(), visit);
    [T: Value + ?Sized] &T, &mut T, Box<T> => |inner, visit| (**inner).walk(visit);
    [T: Value] Option<T> => |some, visit| if let Some(inner) = some { inner.walk(visit) } else { visit(Part::Null) };
}

impl Value for u8 {
    fn walk(&self, visit: &mut dyn FnMut(Part)) {
        visit(Part::Int(self.to_string()));
    }

    fn walk_all(all: &[u8], visit: &mut dyn FnMut(Part)) {
        visit(Part::Bytes(all));
    }
}

/// `(&Probe(&x)).value()` finds [`Known`] if `x` is a [`Value`], and else [`Unknown`].
pub struct Probe<'a, T>(pub &'a T);

pub trait Known {
    fn value(&self) -> Option<&dyn Value>;
}

impl<T: Value> Known for Probe<'_, T> {
    fn value(&self) -> Option<&dyn Value> {
        Some(self.0)
    }
}

pub trait Unknown {
    fn value(&self) -> Option<&dyn Value> {
        None
    }
}

impl<T> Unknown for &Probe<'_, T> {}

/// Gives a result in JSON.
pub fn describe(result: &dyn Value) -> Option<String> {
    let (mut digest, mut whole, mut is_first) = (Sha256::new(), None, true);
    result.walk(&mut |part| {
        if std::mem::take(&mut is_first) {
            whole = match &part {
                Part::Null | Part::Close => None,
                Part::Bool(b) => Some(("bool", b.to_string())),
                Part::Int(digits) => Some(("int", digits.clone())),
                Part::Float(x) => Some(("float", format!("{x:?}").replace("inf", "Infinity"))),
                Part::Text(text) => Some(("string", (*text).to_owned())),
                Part::Bytes(bytes) => Some(("bytes", bytes.len().to_string())),
                Part::Open(length) => Some(("list", length.to_string())),
            };
        }
        match (&whole, part) {
            (Some(("bytes", _)), Part::Bytes(bytes)) => digest.add(bytes),
            (Some(("list", _)), part) => write(part, &mut digest),
            _ => {}
        }
    });
    let (kind, mut text) = whole?;
    if matches!(kind, "bytes" | "list") {
        text = format!("{text}:{}", digest.hex());
    }
    Some(format!(r#"{{"type":"{kind}","text":{}}}"#, quote(&text)))
}

fn write(part: Part, digest: &mut Sha256) {
    let text = match part {
        Part::Null => "n;".into(),
        Part::Bool(b) => format!("b{};", u8::from(b)),
        Part::Int(digits) => format!("i{digits};"),
        Part::Float(x) if x.is_nan() => "f7ff8000000000000;".into(),
        Part::Float(x) => match if x.fract() == 0.0 { x } else { f64::from(x as f32) } {
            x if x.fract() == 0.0 && x.abs() < 2f64.powi(53) => format!("i{};", x as i64),
            x => format!("f{:016x};", x.to_bits()),
        },
        Part::Text(text) => return write(Part::Bytes(text.as_bytes()), digest),
        Part::Bytes(bytes) => {
            digest.add(format!("s{}:", bytes.len()).as_bytes());
            return digest.add(bytes);
        }
        Part::Open(_) => "[".into(),
        Part::Close => "]".into(),
    };
    digest.add(text.as_bytes());
}

/// Gives numbers that stand for a state: the first that a walk meets, and evenly spaced ones of the rest.
pub fn sketch(state: &dyn Value) -> Vec<f64> {
    const ELEMENTS: usize = 64;
    let hash = |value: &dyn Fn(&mut DefaultHasher)| {
        let mut hasher = DefaultHasher::new();
        value(&mut hasher);
        f64::from(hasher.finish() as u32)
    };
    let mut numbers = Vec::new();
    state.walk(&mut |part| match part {
        Part::Null | Part::Close => {}
        Part::Bool(b) => numbers.push(f64::from(b)),
        Part::Int(digits) => numbers.extend(digits.parse::<f64>()),
        Part::Float(x) => numbers.push(hash(&|hasher| x.to_bits().hash(hasher))),
        Part::Text(text) => numbers.push(hash(&|hasher| text.hash(hasher))),
        Part::Bytes(bytes) => numbers.extend([bytes.len() as f64].into_iter().chain(bytes.iter().map(|&b| b.into()))),
        Part::Open(length) => numbers.push(length as f64),
    });
    numbers.iter().copied().step_by(numbers.len() / ELEMENTS + 1).collect()
}
