let called = false;

export const echo = (i, f, b, s) => (i === -12 && f === 0.1 && b === true ? s : "wrong");
export const big = () => -9007199254740993n;
export const multiply = (a, b) => a * b;
export const prepare = (n) => ({ calls: n, clean: false });
export const bump = (state) => ++state.calls;
export const broken = () => "\ud800";
export const later = () => new Promise((resolve) => setTimeout(resolve, 0, 7));
export const allocate = (n) => new Array(n / 8).fill(0.5);
export const divide = (x) => x / (x / (x / (x / (x / (x / (x / (x + 1) + 1) + 1) + 1) + 1) + 1) + 1);

export function clean(state) {
  state.clean = true;
}

export function step(state) {
  if (!state.clean) throw new Error("not reset");
  state.clean = false;
  return ++state.calls;
}

export function fragile() {
  if (called) throw new Error("second call");
  called = true;
}

export function noisy() {
  console.log('{"error":"printed"}');
  setInterval(() => {}, 1000);
  return true;
}
