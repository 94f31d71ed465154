// Buttons that tick a set of checkboxes. Without a script they stay hidden, and the boxes work alone.
"use strict";

for (const group of document.querySelectorAll("[data-presets]")) {
  const form = group.closest("form");
  const boxes = [...form.querySelectorAll(`[name="${group.dataset.presets}"]`)];
  const buttons = [...group.querySelectorAll("button")];

  const showWhichMatches = () => {
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value).join(" ");
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === ticked);
  };

  for (const button of buttons) {
    button.addEventListener("click", () => {
      for (const box of boxes) box.checked = button.value.split(" ").includes(box.value);
      showWhichMatches();
    });
  }
  form.addEventListener("change", showWhichMatches);
  showWhichMatches();
  group.hidden = false;
}
