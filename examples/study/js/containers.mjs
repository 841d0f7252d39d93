// Reads walk round a full container. Additions fill one, which is cleared when it is full.

const SIZE = 1024;

class Containers {
  array = Int32Array.from({ length: SIZE }, (_, i) => 3 * i);
  list = Array.from(this.array);
  dictionary = new Map(this.list.entries());
  turn = 0;

  nextIndex() {
    return (this.turn = (this.turn + 1) & (SIZE - 1));
  }
}

export const create = () => new Containers();

/** @param {Containers} state */
export function arrayRead(state) {
  return state.array[state.nextIndex()];
}

/** @param {Containers} state */
export function listRead(state) {
  return state.list[state.nextIndex()];
}

/** @param {Containers} state */
export function listAdd(state) {
  if (state.list.length === SIZE) {
    state.list.length = 0;
  }
  return state.list.push(state.nextIndex());
}

/** @param {Containers} state */
export function dictionaryRead(state) {
  return state.dictionary.get(state.nextIndex());
}

/** @param {Containers} state */
export function dictionaryAdd(state) {
  if (state.dictionary.size === SIZE) {
    state.dictionary.clear();
  }
  const key = state.nextIndex();
  return state.dictionary.set(key, key).size;
}
