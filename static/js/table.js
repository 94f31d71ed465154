// What every table needs around HTMX's swaps.
"use strict";

const isPoll = (event) => event.detail.elt.matches("[data-poll]");

document.documentElement.classList.add("has-script");

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event) && document.hidden) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  const notice = document.getElementById("request-failed");
  const status = event.detail.xhr.status;
  const isAnswered = (status > 0 && status < 400) || status === 409 || status === 422;
  if (!isPoll(event)) notice.hidden = isAnswered;
});

// A strip that scrolls sideways stays where it was when the table is redrawn.
const scrolled = new Map();
const strips = () => document.querySelectorAll("[data-keep-scroll]");

document.addEventListener("htmx:beforeSwap", () => {
  scrolled.clear();
  for (const strip of strips()) scrolled.set(strip.id, strip.scrollLeft);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const strip of strips()) strip.scrollLeft = scrolled.get(strip.id) ?? 0;
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  if (!navigator.clipboard) return; // plain http: the selection is the best we can offer
  await navigator.clipboard.writeText(field.value);
  button.textContent = button.dataset.done;
});
