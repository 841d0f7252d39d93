// Zooms flame graphs, and moves through them by keyboard. Each graph is one stop of the Tab key.
for (const graph of document.querySelectorAll(".flame")) {
  const box = /** @type {HTMLElement} */ (graph.querySelector(".frames"));
  const output = /** @type {HTMLElement} */ (graph.querySelector("output"));
  const frames = [...box.querySelectorAll("button")];
  const reset = /** @type {HTMLElement} */ (graph.querySelector(".reset"));
  const read = (/** @type {HTMLElement} */ frame, /** @type {string} */ name) => frame.style.getPropertyValue(name);
  const depths = frames.map((frame) => Number(read(frame, "--depth")));
  /** @type {number[]} */
  const latest = [];
  // A caller stands just before those that it calls.
  const parents = depths.map((depth, i) => ((latest[depth] = i), latest[depth - 1] ?? -1));
  const isUnder = (/** @type {number} */ frame, /** @type {number} */ caller) => {
    while (frame > caller) frame = parents[frame];
    return frame === caller;
  };

  const zoom = (/** @type {number} */ target) => {
    box.style.setProperty("--from", read(frames[target], "--left"));
    box.style.setProperty("--span", read(frames[target], "--width"));
    frames.forEach((frame, i) => (frame.hidden = !isUnder(i, target) && !isUnder(target, i)));
    reset.hidden = target === 0;
  };
  reset.addEventListener("click", () => frames[0].click());

  frames.forEach((frame, i) => {
    const show = () => (output.textContent = frame.title);
    frame.addEventListener("pointerenter", show);
    frame.addEventListener("focus", () => {
      for (const other of frames) other.tabIndex = other === frame ? 0 : -1;
      show();
    });
    frame.addEventListener("click", () => {
      zoom(i);
      frame.focus();
    });
    frame.addEventListener("keydown", (event) => {
      const shown = frames.map((_, j) => j).filter((j) => !frames[j].hidden);
      const row = shown.filter((j) => depths[j] === depths[i]);
      /** @type {Record<string, number | undefined>} */
      const moves = {
        ArrowUp: parents[i], ArrowDown: shown.find((j) => parents[j] === i),
        ArrowLeft: row[row.indexOf(i) - 1], ArrowRight: row[row.indexOf(i) + 1], Home: 0, Escape: i,
      };
      if (!(event.key in moves)) return;
      event.preventDefault();
      if (event.key === "Escape") zoom(0);
      frames[moves[event.key] ?? i]?.focus();
    });
  });
}
