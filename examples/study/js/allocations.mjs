// Each new object replaces the last in the state, so it must be on the heap and
// soon is garbage.

class Allocations {
  length = 16;
  point = { x: 0, y: 0 };
  array = [0];
  count = 1000;

  next() {
    return (this.count = (this.count + 1) | 0);
  }
}

export const create = () => new Allocations();

/** @param {Allocations} state */
export function newObject(state) {
  state.point = { x: state.next(), y: state.length };
  return state.point.x;
}

/** @param {Allocations} state */
export function newArray(state) {
  state.array = new Array(state.length);
  return (state.array[0] = state.next());
}
