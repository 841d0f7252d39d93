import { readFileSync } from "node:fs";

/**
 * @param {string} path
 * @returns {string}
 */
export function read(path) {
  return readFileSync(path, "utf8");
}

/**
 * Parses a JSON list of orders into maps and lists, and adds up the paid ones.
 * @param {string} text
 * @returns {number}
 */
export function revenue(text) {
  let total = 0;
  for (const order of new Parser(text).value()) {
    if (order.get("paid")) {
      for (const item of order.get("items")) {
        total += item.get("quantity") * item.get("price");
      }
    }
  }
  return total;
}

/** Reads JSON that is known to be valid. */
class Parser {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.at = 0;
  }

  /** @returns {any} */
  value() {
    switch (this.peek()) {
      case "{": {
        const object = new Map();
        for (this.at++; this.more("}"); ) {
          const key = this.quoted();
          this.peek();
          this.at++; // the colon
          object.set(key, this.value());
        }
        return object;
      }
      case "[": {
        const list = [];
        for (this.at++; this.more("]"); ) {
          list.push(this.value());
        }
        return list;
      }
      case '"':
        return this.quoted();
      case "t":
        this.at += "true".length;
        return true;
      case "f":
        this.at += "false".length;
        return false;
      case "n":
        this.at += "null".length;
        return null;
      default: {
        const { text, at: start } = this;
        for (let c = text[this.at]; c.charCodeAt(0) > 32 && c !== "," && c !== "]" && c !== "}"; c = text[this.at]) {
          this.at++;
        }
        return Number(text.slice(start, this.at));
      }
    }
  }

  /**
   * Skips white space.
   * @returns {string}
   */
  peek() {
    while (this.text.charCodeAt(this.at) <= 32) {
      this.at++;
    }
    return this.text[this.at];
  }

  /**
   * Steps over a comma or the closing bracket.
   * @param {string} closing
   * @returns {boolean} whether a value follows
   */
  more(closing) {
    const c = this.peek();
    if (c === "," || c === closing) {
      this.at++;
    }
    return c !== closing;
  }

  /** @returns {string} */
  quoted() {
    this.peek();
    let unescaped = "", start = ++this.at;
    while (this.text[this.at] !== '"') {
      if (this.text[this.at] === "\\") {
        unescaped += this.text.slice(start, this.at) + this.escape();
        start = this.at;
      } else {
        this.at++;
      }
    }
    return unescaped + this.text.slice(start, this.at++);
  }

  /** @returns {string} */
  escape() {
    const letter = this.text[this.at + 1];
    this.at += 2;
    if (letter !== "u") {
      return '"\\/\b\f\n\r\t'['"\\/bfnrt'.indexOf(letter)];
    }
    this.at += 4;
    return String.fromCharCode(parseInt(this.text.slice(this.at - 4, this.at), 16));
  }
}
