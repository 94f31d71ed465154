// Keeps the keyboard's place across a swap: on the same control, or else on the one that is wanted next.
"use strict";

{
  const CONTROLS = "#table :is(a[href], button, input, select, textarea, summary, [tabindex])";
  const all = (selector) => [...document.querySelectorAll(selector)];

  // A control without an id is known by what it says and does.
  const likeness = (control) =>
    control.id ||
    [control.tagName, control.textContent, ...["href", "popovertarget", "value"].map((name) => control.getAttribute(name))].join();
  const alike = (wanted) => all(CONTROLS).filter((control) => likeness(control) === wanted);

  let held = null;

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const control = document.activeElement;
    if (!detail.shouldSwap || !detail.target.contains(control)) return;
    held = {
      control,
      likeness: likeness(control),
      among: alike(likeness(control)).indexOf(control),
      panel: control.closest("details")?.className,
      isAsked: !detail.requestConfig.elt.matches("[data-poll]"),
      isByKeyboard: control.matches(":focus-visible"),
    };
  });

  // Another player's move never leaves the focus on a new control, which a key meant for the old one would press.
  function* candidates({ likeness, among, panel, isAsked }) {
    yield alike(likeness)[among];
    yield all("#table details").find((each) => each.className === panel)?.querySelector("summary");
    if (isAsked) yield* [...all("[data-next-focus]"), ...all("#confirm")];
    yield* [...all("#status"), ...all("#table")];
  }

  document.addEventListener("htmx:afterSwap", () => {
    const was = held;
    held = null;
    if (!was || was.control.isConnected) return;
    if (was.isAsked && document.activeElement !== document.body) return; // HTMX found its id, or an autofocus
    for (const control of candidates(was)) {
      control?.focus({ preventScroll: !(was.isAsked && was.isByKeyboard) });
      if (control === document.activeElement) return;
    }
  });

  function leadToFirstChoice(event) {
    const choice = document.querySelector("[data-next-focus], #confirm:enabled");
    if (!choice) return;
    event.preventDefault();
    choice.focus();
  }

  document.addEventListener("click", (event) => event.target.closest("#to-the-move") && leadToFirstChoice(event));

  // Between turns the focus rests on the status, which comes after the choices.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !event.shiftKey && event.target.matches("#status.is-mine")) leadToFirstChoice(event);
  });
}
