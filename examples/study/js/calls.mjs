// Reaches a method that counts its calls, by each kind of dispatch.

class Counter {
  count = 0;

  next() {
    return this.count;
  }
}

class Ones extends Counter {
  next() {
    return increment(this);
  }
}

class Twos extends Counter {
  next() {
    return (this.count = (this.count + 2) | 0);
  }
}

class Threes extends Counter {
  next() {
    return (this.count = (this.count + 3) | 0);
  }
}

class Fours extends Counter {
  next() {
    return (this.count = (this.count + 4) | 0);
  }
}

/** @param {Counter} counter */
function increment(counter) {
  return (counter.count = (counter.count + 1) | 0);
}

class Calls {
  counter = new Ones();
  mixed = [new Ones(), new Twos(), new Threes(), new Fours()];
  function = this.counter.next.bind(this.counter);
  turn = 0;
}

export const create = () => new Calls();

/** @param {Calls} state */
export function direct(state) {
  return increment(state.counter);
}

/** @param {Calls} state */
export function virtual(state) {
  return state.counter.next();
}

/** @param {Calls} state */
export function mixed(state) {
  const counter = state.mixed[state.turn];
  state.turn = (state.turn + 1) & 3;
  return counter.next();
}

/** @param {Calls} state */
export function delegate(state) {
  return state.function();
}
