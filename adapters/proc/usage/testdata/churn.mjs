let kept = [];

// Does no I/O, but keeps the collector busy.
export function churn() {
  kept = new Array(1000);
  for (let i = 0; i < kept.length; i++) {
    kept[i] = { i };
  }
  return kept.length;
}
