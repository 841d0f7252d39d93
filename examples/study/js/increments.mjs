// Adds one to a number that lives in different places. Here and in the other
// files, "| 0" wraps a count at 32 bits, so that it never turns into a float.

class Increments {
  static shared = 0;
  count = 0;
  #value = 0;

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
  }
}

export const create = () => new Increments();

export const nothing = () => 0;

/** @param {Increments} state */
export function local(state) {
  let local = state.count;
  local++;
  return local;
}

/** @param {Increments} state */
export function field(state) {
  return (state.count = (state.count + 1) | 0);
}

/** @param {Increments} state */
export function property(state) {
  return (state.value = (state.value + 1) | 0);
}

export function staticField() {
  return (Increments.shared = (Increments.shared + 1) | 0);
}
