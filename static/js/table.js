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

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  if (!navigator.clipboard) return; // plain http: the selection is the best we can offer
  await navigator.clipboard.writeText(field.value);
  button.textContent = button.dataset.done;
});
