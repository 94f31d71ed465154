// Steps through the log in the bar beside the table, and lights each line's places. games/views/log.py takes the same
// steps for a browser without scripts.
//
// A line names its places in data-places, and whatever stands for one on the table names it in data-place.
"use strict";

{
  const DWELL_MILLISECONDS = 400;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const names = (list) => list.split(" ").filter(Boolean);

  const lines = () => all(".log li a"); // newest first
  const news = () => all(".log .is-news a").reverse();
  const current = () => one(".log [aria-current]");
  const placesOf = (line) => names(line?.dataset.places ?? "").flatMap((name) => all(`[data-place~="${CSS.escape(name)}"]`));

  function linesAbout(target) {
    const wanted = names(target.closest("[data-place]")?.dataset.place ?? "");
    return wanted.flatMap((name) => all(`.log [data-places~="${CSS.escape(name)}"]`));
  }

  function markOnly(className, elements) {
    for (const element of all(`#table .${className}`)) element.classList.remove(className);
    for (const element of elements) element.classList.add(className);
  }

  // With no line, the bar goes back to its summary.
  function stepTo(line) {
    const bar = one(".recap");
    if (!bar) return;
    const step = news().indexOf(line) + 1;
    current()?.removeAttribute("aria-current");
    line?.setAttribute("aria-current", "true");
    markOnly("is-pointed", placesOf(line));
    bar.className = line ? `recap is-stepping ${line.parentElement.classList[0]}` : "recap";
    bar.querySelector("[data-earlier]").hidden = !line || step > 0;
    bar.querySelector("[data-news]").hidden = Boolean(line) && !step;
    bar.querySelector(".recap-count").textContent = step ? `${step}/${news().length}` : "";
    bar.querySelector(".recap-step").textContent = line?.textContent ?? "";
  }

  function showOnTable(line, { mayScroll = true } = {}) {
    const elements = placesOf(line);
    elements[0]?.dispatchEvent(new CustomEvent("place:show", { bubbles: true, detail: { elements } }));
    if (mayScroll && elements[0] instanceof HTMLElement) elements[0].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  // Only the log scrolls: on a phone the page would carry the table away.
  function showInLog(line) {
    if (!line) return;
    const list = one(".log ol");
    const [inner, outer] = [line, list].map((element) => element.getBoundingClientRect());
    list.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
  }

  // A redrawn table has only the newest lines. `then` runs when the line is found, or known not to exist.
  let onceLoaded = null;

  function findLine(find, then) {
    if (find() || !one("#earlier-lines")) return then(find());
    onceLoaded = () => then(find());
    htmx.trigger("#earlier-lines", "log:wanted");
  }

  function takeStep(isBack) {
    const from = current() ? lines().indexOf(current()) : news().length - (isBack ? 1 : 0);
    const arrive = (line) => {
      stepTo(line);
      showOnTable(line);
      showInLog(line ?? lines()[0]);
      if (document.activeElement.closest(".recap")?.offsetParent === null) one("#status")?.focus({ preventScroll: true });
    };
    if (isBack) findLine(() => lines()[from + 1], arrive);
    else arrive(lines()[from - 1]);
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    const [button, line] = [target.closest(".recap a"), target.closest(".log li a")];
    if (button || line) event.preventDefault();
    if (button) {
      takeStep(button.id === "step-back");
    } else if (line) {
      stepTo(line);
      if (event.detail) scrollTo({ top: 0 }); // on a phone the log lies below the table
      showOnTable(line);
      if (!event.detail) one("#step-on")?.focus();
    } else if (target.closest("#table") && !target.closest("[hx-get], form, .recap, .margin, [popover], [data-zoom]")) {
      if (!target.closest("[data-place]")) return stepTo(null);
      findLine(
        () => linesAbout(target)[0],
        (found) => (stepTo(found), showInLog(found)),
      );
    }
  });

  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && current()) return stepTo(null);
    const from = lines().indexOf(event.target);
    const to = { ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: lines().length - 1 }[event.key];
    if (from < 0 || to === undefined) return;
    event.preventDefault();
    lines()[to]?.focus();
  });

  // Hover and the keyboard's focus light the other side for as long as they stay.
  let dwelling = null;
  let logWasAt = null;

  function light(target) {
    const line = target?.closest(".log li a");
    const about = target ? linesAbout(target) : [];
    markOnly("is-pointed", placesOf(line ?? current()));
    markOnly("is-lit", about);
    clearTimeout(dwelling);
    dwelling = setTimeout(() => {
      const list = one(".log ol");
      if (about[0]?.isConnected) {
        logWasAt ??= list.scrollTop;
        showInLog(about[0]);
      } else if (logWasAt !== null) {
        if (!current() && !target?.closest(".log")) list.scrollTop = logWasAt;
        logWasAt = null;
      }
    }, DWELL_MILLISECONDS);
  }

  document.addEventListener("pointerover", (event) => event.pointerType === "mouse" && !event.buttons && light(event.target));
  document.addEventListener("focusout", () => light(null));
  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches(":focus-visible")) return;
    light(target);
    if (target.matches(".log li a")) showOnTable(target, { mayScroll: false });
  });

  // The reader stays at their step while others move. A choice of their own ends the stepping.
  let steppedTo = null;

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.shouldSwap) steppedTo = detail.requestConfig.elt.matches("[data-poll]") ? current()?.id : null;
  });

  document.addEventListener("htmx:afterSettle", () => {
    if (steppedTo && !current()) stepTo(document.getElementById(steppedTo));
    if (one("#earlier-lines")) return;
    onceLoaded?.();
    onceLoaded = null;
  });
}
