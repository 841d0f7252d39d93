// Evaluates to a function that lists what a reader could not read on the open page.
/**
 * @param {{Name: string, Figure: string}[]} rows what the table of results must show
 * @returns {Promise<string>}
 */
async (rows) => {
  const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
  const frame = () => new Promise(requestAnimationFrame);
  const width = document.documentElement.clientWidth;
  const faults = [];
  for (const details of all("details")) details.open = true;
  scrollTo(0, 0);
  for (let i = 0; i < 3; i++) await frame();

  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");

  for (const line of all(".heading, h1, .doubts")) {
    if (line.getBoundingClientRect().bottom > innerHeight) faults.push(`"${line.textContent.slice(0, 40)}" is not on the first screen`);
  }

  const boxes = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    const text = node.data.trim().slice(0, 40);
    // A flame graph's bars are as wide as their time. Their text shows below it, and zooming widens them.
    if (!text || parent.closest("title, .frames, [hidden]")) continue;
    range.selectNode(node);
    const lines = [...range.getClientRects()].filter((line) => line.width > 0);
    // A stacked table repeats its headings in every cell.
    if (lines.length === 0 && !parent.closest("thead")) faults.push(`"${text}" is hidden`);
    const room = (parent.closest(".frame, .card, .large .chart") ?? document.body).getBoundingClientRect();
    if (lines.some((line) => line.left < room.left - 1 || line.right > room.right + 1)) faults.push(`"${text}" is cut off`);
    if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push(`"${text}" is too small to read`);
    boxes.push(...lines.map((line) => ({ line, node, text })));
  }
  boxes.sort((a, b) => a.line.top - b.line.top);
  // The box of a line is a little higher than its letters.
  const slack = 3;
  boxes.forEach((a, i) => {
    for (let j = i + 1; j < boxes.length && boxes[j].line.top < a.line.bottom - slack; j++) {
      const b = boxes[j];
      if (a.node !== b.node && a.line.left < b.line.right - 1 && b.line.left < a.line.right - 1) faults.push(`"${a.text}" overlaps "${b.text}"`);
    }
  });

  for (const target of all("a.mark, td a, .title a, button:not(.frames *, [hidden]), summary")) {
    const box = target.getBoundingClientRect();
    if (box.width < 24 || box.height < 24) faults.push(`${target.outerHTML.slice(0, 60)} is too small to tap`);
  }
  for (const link of all("a")) if (!document.getElementById(link.hash.slice(1))) faults.push(`${link.hash} leads nowhere`);
  for (const plot of all(".chart > svg, .scale")) {
    const least = plot.matches(".scale") ? 270 : 200;
    if (plot.getBoundingClientRect().width < least) faults.push(`a plot is narrower than the ${least} px for which its ticks are spaced`);
  }

  const shown = Map.groupBy(all(".sortable tbody tr"), (row) => row.querySelector("td > a:not(.mark)")?.title);
  for (const { Name, Figure } of rows) {
    if (!shown.get(Name)?.some((row) => row.innerText.includes(Figure))) faults.push(`${Figure} does not stand beside ${Name}`);
  }
  return [...new Set(faults)].slice(0, 8).join("\n");
};
