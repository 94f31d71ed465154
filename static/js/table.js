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

// The log grows at its top, so a reader further down keeps their distance from its end.
const log = () => document.querySelector(".log ol");
let fromLogEnd = null;

// A redrawn table brings only the newest lines, unless someone is reading further down.
document.addEventListener("htmx:configRequest", (event) => {
  if (log()?.scrollTop) event.detail.headers["Whole-Log"] = "true";
});

// Another player's move closes no panel, and clears no box that is ticked but not yet saved.
const panels = () => [...document.querySelectorAll("#table details")];
const orders = () => [...document.querySelectorAll("#table [name=orders]")];
let openPanels = [];
let unsavedOrders = new Map();

document.addEventListener("htmx:beforeSwap", (event) => {
  const isLogReplaced = event.detail.target.id === "table" && log()?.scrollTop;
  fromLogEnd = isLogReplaced ? log().scrollHeight - log().scrollTop : null;
  const isUnasked = event.detail.requestConfig.elt.matches("[data-poll]");
  openPanels = panels().filter((panel) => isUnasked && panel.open).map((panel) => panel.className);
  const unsaved = orders().filter((box) => isUnasked && box.checked !== box.defaultChecked);
  unsavedOrders = new Map(unsaved.map((box) => [box.value, box.checked]));
});

document.addEventListener("htmx:afterSwap", () => {
  for (const panel of panels()) panel.open ||= openPanels.includes(panel.className);
  for (const box of orders()) box.checked = unsavedOrders.get(box.value) ?? box.checked;
  if (fromLogEnd !== null && log()) log().scrollTop = log().scrollHeight - fromLogEnd;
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
