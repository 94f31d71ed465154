// A <button data-copy="ID"> copies that field's text, and then reads as its data-done.
"use strict";

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  if (!navigator.clipboard) return; // plain http: the selection is the best we can offer
  await navigator.clipboard.writeText(field.value);
  button.textContent = button.dataset.done;
});

for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
