// Libraries differ in their generators, so a draw is stored, and the result
// counts the draws that were in range.

class Randoms {
  bound = 1000;
  bits = 2463534242 | 0;
  integer = 0;
  fraction = 0.5;
  inRange = 0;

  countDraw() {
    return (this.inRange = (this.inRange + 1) | 0);
  }
}

export const create = () => new Randoms();

/** @param {Randoms} state */
export function nextInt(state) {
  state.integer = Math.floor(Math.random() * state.bound);
  return state.integer < state.bound ? state.countDraw() : -1;
}

/** @param {Randoms} state */
export function nextDouble(state) {
  state.fraction = Math.random();
  return state.fraction < 1 ? state.countDraw() : -1;
}

/** @param {Randoms} state */
export function xorshift(state) {
  let x = state.bits;
  x ^= x << 13;
  x ^= x >>> 17;
  x ^= x << 5;
  state.bits = x;
  return x;
}
