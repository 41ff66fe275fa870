(() => {
  "use strict";

  // A link may be older than the cut of its session into pages. The list gives the page of the places
  // from each one on, in order: "e1=a.html e40=b.html roll-1=a.html".
  const rank = (anchor) => {
    const [, kind, n] = /^(e|roll-)(\d+)$/.exec(anchor) ?? [];
    return Number(n) + (kind === "e" ? 0 : 1e12);
  };
  function forward() {
    const anchor = location.hash.slice(1), moved = document.querySelector("meta[name=moved]")?.content ?? "";
    const [, page] = moved.split(" ").map((entry) => entry.split("=")).findLast(([from]) => rank(from) <= rank(anchor)) ?? [];
    if (page && !location.pathname.endsWith(`/${page}`) && !document.getElementById(anchor)) location.replace(page + location.hash);
  }
  addEventListener("DOMContentLoaded", forward);
  addEventListener("hashchange", forward);

  // The dice stay hidden from page to page, except for whoever follows a link to a roll.
  const box = document.getElementById("hide-dice"), key = "cronista-hide-dice";
  const atRoll = () => location.hash.startsWith("#roll-");
  function recall() {
    try {
      box.checked = !atRoll() && localStorage.getItem(key) === "1";
    } catch {
      box.checked &&= !atRoll();
    }
  }
  if (!box) return;
  recall();
  addEventListener("pageshow", recall);
  addEventListener("hashchange", () => {
    if (!atRoll() || !box.checked) return;
    box.checked = false;
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  });
  box.addEventListener("change", () => {
    try {
      if (box.checked && atRoll()) history.replaceState(null, "", location.href.split("#")[0]);
      localStorage.setItem(key, box.checked ? "1" : "");
    } catch {
      // A browser that stores nothing still hides them on this page.
    }
  });
})();
