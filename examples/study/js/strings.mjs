// Each new string is stored in the state, so it has to be made.

class Strings {
  // V8 copies joined strings of under 13 characters, and only links longer ones.
  words = ["bench", "land"];
  suffix = "mark";
  text = "";
  turn = 0;

  nextWord() {
    const word = this.words[this.turn];
    this.turn ^= 1;
    return word;
  }
}

export const create = () => new Strings();

/** @param {Strings} state */
export function assign(state) {
  state.text = state.nextWord();
  return state.text.length;
}

/** @param {Strings} state */
export function concat(state) {
  state.text = state.nextWord() + state.suffix;
  return state.text.length;
}

/**
 * Cycles through more seven-digit numbers than a runtime caches, and returns the last digit.
 * @param {Strings} state
 */
export function format(state) {
  state.turn = (state.turn + 1) & 0xfffff;
  state.text = String(1_000_000 + state.turn);
  return state.text.charCodeAt(6) - 48;
}
