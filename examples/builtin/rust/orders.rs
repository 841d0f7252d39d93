use std::collections::HashMap;

/// Loads the input of `revenue`.
pub fn read(path: &str) -> std::io::Result<String> {
    std::fs::read_to_string(path)
}

/// Parses a JSON list of orders into maps and lists, and adds up the paid ones.
pub fn revenue(text: &str) -> f64 {
    let mut total = 0.0;
    for order in (Parser { text, at: 0 }).value().list() {
        if *order.field("paid") == Json::Bool(true) {
            for item in order.field("items").list() {
                total += item.field("quantity").number() * item.field("price").number();
            }
        }
    }
    total
}

#[derive(PartialEq)]
enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(HashMap<String, Json>),
}

impl Json {
    fn field(&self, key: &str) -> &Json {
        if let Json::Object(fields) = self { &fields[key] } else { panic!("not an object") }
    }

    fn list(&self) -> &[Json] {
        if let Json::List(list) = self { list } else { panic!("not a list") }
    }

    fn number(&self) -> f64 {
        if let Json::Number(number) = self { *number } else { panic!("not a number") }
    }
}

/// Reads JSON that is known to be valid.
struct Parser<'a> {
    text: &'a str,
    at: usize,
}

impl Parser<'_> {
    fn value(&mut self) -> Json {
        match self.peek() {
            b'{' => {
                let mut object = HashMap::new();
                self.at += 1;
                while self.more(b'}') {
                    let key = self.quoted();
                    self.peek();
                    self.at += 1; // the colon
                    object.insert(key, self.value());
                }
                Json::Object(object)
            }
            b'[' => {
                let mut list = Vec::new();
                self.at += 1;
                while self.more(b']') {
                    list.push(self.value());
                }
                Json::List(list)
            }
            b'"' => Json::Text(self.quoted()),
            b't' => self.word("true", Json::Bool(true)),
            b'f' => self.word("false", Json::Bool(false)),
            b'n' => self.word("null", Json::Null),
            _ => {
                let start = self.at;
                while !matches!(self.byte(), 0..=b' ' | b',' | b']' | b'}') {
                    self.at += 1;
                }
                Json::Number(self.text[start..self.at].parse().expect("a number"))
            }
        }
    }

    fn word(&mut self, word: &str, value: Json) -> Json {
        self.at += word.len();
        value
    }

    fn byte(&self) -> u8 {
        self.text.as_bytes()[self.at]
    }

    /// Skips white space.
    fn peek(&mut self) -> u8 {
        while self.byte() <= b' ' {
            self.at += 1;
        }
        self.byte()
    }

    /// Steps over a comma or the closing bracket, and says whether a value follows.
    fn more(&mut self, closing: u8) -> bool {
        let next = self.peek();
        if next == b',' || next == closing {
            self.at += 1;
        }
        next != closing
    }

    fn quoted(&mut self) -> String {
        self.peek();
        self.at += 1;
        let (mut unescaped, mut start) = (String::new(), self.at);
        while self.byte() != b'"' {
            if self.byte() == b'\\' {
                unescaped += &self.text[start..self.at];
                unescaped.push(self.escape());
                start = self.at;
            } else {
                self.at += 1;
            }
        }
        self.at += 1;
        unescaped + &self.text[start..self.at - 1]
    }

    fn escape(&mut self) -> char {
        let letter = char::from(self.text.as_bytes()[self.at + 1]);
        self.at += 2;
        if let Some(index) = "\"\\/bfnrt".find(letter) {
            return char::from(b"\"\\/\x08\x0c\n\r\t"[index]);
        }
        self.at += 4;
        let code = u32::from_str_radix(&self.text[self.at - 4..self.at], 16).expect("four digits");
        char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
    }
}
