// Tells a screen reader what a swap has changed. A live region is heard only if it was there before its words were,
// so #announcements stands outside the table.
"use strict";

{
  const KEPT_MILLISECONDS = 30000;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const wordsOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
  const identity = (line) => line.id + wordsOf(line);

  let before = null;

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id !== "table" || !detail.shouldSwap) return;
    before = { lines: all(".log li a").map(identity), words: all("#table [data-announce]").map(wordsOf) };
  });

  document.addEventListener("htmx:afterSwap", () => {
    if (!before) return;
    const lines = all(".log li a");
    const firstKnown = lines.findIndex((line) => before.lines.includes(identity(line)));
    const newLines = lines.slice(0, firstKnown < 0 ? undefined : firstKnown).reverse();
    // After new lines even the same question is a new one.
    const changed = all("#table [data-announce]").filter((each) => newLines.length || !before.words.includes(wordsOf(each)));
    before = null;
    const sentences = [...all("#table .problem"), ...newLines, ...changed].map(wordsOf).filter(Boolean);
    const region = document.getElementById("announcements");
    region.replaceChildren(...sentences.map((words) => Object.assign(document.createElement("p"), { textContent: words })));
    for (const said of region.children) setTimeout(() => said.remove(), KEPT_MILLISECONDS);
  });
}
