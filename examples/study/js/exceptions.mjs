// One guarded call, which the state makes pass or throw. Passes count up and catches down.

class Exceptions {
  count = 0;

  /** @param {boolean} fails */
  constructor(fails) {
    this.fails = fails;
  }

  next() {
    if (this.fails) {
      throw new Error("refused");
    }
    return (this.count = (this.count + 1) | 0);
  }
}

export const passing = () => new Exceptions(false);

export const failing = () => new Exceptions(true);

/** @param {Exceptions} state */
export function attempt(state) {
  try {
    return state.next();
  } catch {
    return (state.count = (state.count - 1) | 0);
  }
}
