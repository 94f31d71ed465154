// Keeps the count of waiting turns true in the tab's title and icon, and on the installed app's badge.
"use strict";

(() => {
  const ASK_EVERY = 2 * 60 * 1000;
  const settings = document.currentScript.dataset;
  const otherTabs = new BroadcastChannel("turns-waiting");
  const tableVersion = () => document.getElementById("table")?.dataset.version;
  let shown = Number(settings.turns);
  let version = tableVersion();
  let timer;

  // The home page listens for this, and draws its lists again.
  const callForRefresh = () => document.body.dispatchEvent(new Event("turns-changed"));

  function show(turns) {
    document.title = (turns ? `(${turns}) ` : "") + document.title.replace(/^\(\d+\) /, "");
    const icon = turns ? `${settings.countedIcon}?turns=${turns}` : settings.plainIcon;
    const link = document.querySelector("link[rel=icon]");
    if (link.getAttribute("href") !== icon) link.href = icon;
    navigator.setAppBadge?.(turns).catch(() => {}); // it may need a permission that we do not ask for
    if (turns !== shown && !document.hidden) callForRefresh();
    shown = turns;
    askLater();
  }

  // What one tab learns puts off the others' questions, so ten tabs ask as seldom as one.
  function share(turns) {
    show(turns);
    otherTabs.postMessage(turns);
  }

  function askLater() {
    clearTimeout(timer);
    if (settings.ask) timer = setTimeout(ask, ASK_EVERY);
  }

  async function ask() {
    try {
      share((await (await fetch(settings.ask)).json()).turns);
    } catch {
      askLater();
    }
  }

  // A visitor's page only clears what the last login left.
  share(shown);
  if (!settings.ask) return;

  otherTabs.onmessage = (event) => show(event.data);

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    callForRefresh();
    ask();
  });

  // After the player's own move, the table brings the count along.
  document.addEventListener("htmx:afterSwap", () => {
    if (version === tableVersion()) return;
    version = tableVersion();
    const told = document.querySelector("[data-turns-waiting]");
    if (told) share(Number(told.dataset.turnsWaiting));
    else ask();
  });
})();
