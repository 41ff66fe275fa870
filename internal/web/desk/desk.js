// The desk works without this script. It opens slips in place, saves without leaving the page, and keeps
// what has been typed until the server says that it is stored.
(() => {
  "use strict";

  const patience = 45_000, doubleTap = 400;
  const words = document.body.dataset;
  const find = (selector, within = document) => within.querySelector(selector);
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  // Drafts are shared by a desk's tabs, since a new sign-in opens a new one. A browser that stores
  // nothing still has the text in its form.
  const drafts = {
    prefix: `cronista-draft ${new URL(".", location).pathname} `,
    use(work) {
      try {
        return work(localStorage);
      } catch {
        return null;
      }
    },
    key: (piece, form) => drafts.prefix + find(".pen", piece).getAttribute("href").split("&")[0] + " " + (form?.dataset.draft ?? ""),
    keys: (start) => drafts.use((store) => Object.keys(store).filter((key) => key.startsWith(start))) ?? [],
    forget: (start) => drafts.keys(start).forEach((key) => localStorage.removeItem(key)),
    keep(piece, form) {
      const fields = [...new FormData(form)].filter(([name]) => ["text", "speaker", "name", "version"].includes(name));
      drafts.use((store) => store.setItem(drafts.key(piece, form), JSON.stringify(fields)));
    },
    restore(piece, form) {
      const fields = drafts.use((store) => JSON.parse(store.getItem(drafts.key(piece, form))));
      for (const [name, value] of fields ?? []) if (form.elements[name]) form.elements[name].value = value;
      if (!fields) return;
      form.closest("details")?.setAttribute("open", "");
      form.prepend(element("p", { className: "note" }, words.draft));
    },
  };

  // load returns a page of the desk, or a notice, with its status. With no answer the status is 0.
  async function load(address, options) {
    try {
      const headers = { "Accept-Language": document.documentElement.lang }; // by which a refusal is worded
      const response = await fetch(address, { ...options, headers, signal: AbortSignal.timeout(patience) });
      return { status: response.status, page: new DOMParser().parseFromString(await response.text(), "text/html") };
    } catch {
      return { status: 0, page: document.implementation.createHTMLDocument() };
    }
  }

  function complain(page, form) {
    const text = find("#notice", page)?.textContent ?? words.unsent;
    document.querySelectorAll(".problem").forEach((old) => old.remove());
    if (form?.closest(".slip, .fields")) {
      const problem = element("p", { className: "problem", role: "alert" }, text);
      form.append(problem);
      problem.scrollIntoView({ block: "nearest" });
    } else {
      const close = element("button", { className: "close", ariaLabel: words.close }, "×");
      find("#toast").replaceChildren(element("div", { className: "toast failed" }, element("p", {}, text), close));
    }
  }

  function grow(area) {
    const top = scrollY;
    area.style.height = "auto";
    area.style.height = `${area.scrollHeight + 2}px`;
    scrollTo(0, top);
  }

  // steadily makes a change that must not move a piece on the screen.
  function steadily(id, change) {
    const top = () => document.getElementById(id)?.getBoundingClientRect().top;
    const was = top();
    change();
    if (was !== undefined && top() !== undefined) scrollBy(0, top() - was);
  }

  function close() {
    const piece = find(".piece.open");
    if (!piece) return;
    find(".slip", piece).remove();
    piece.classList.remove("open");
    piece.classList.toggle("drafted", drafts.keys(drafts.key(piece)).length > 0);
    return piece;
  }

  function place(piece, slip) {
    steadily(piece.id, () => {
      close();
      piece.append(slip);
      piece.classList.add("open");
    });
    slip.querySelectorAll("textarea").forEach(grow);
    slip.scrollIntoView({ block: "nearest" });
  }

  let opening = 0;
  // open takes the caret to the text only if asked, since on a phone the keyboard would cover the other marks.
  async function open(piece, address, typing) {
    const turn = ++opening, { status, page } = await load(address);
    if (turn !== opening || !piece.isConnected) return;
    if (status !== 200) return complain(page);
    const slip = document.adoptNode(find(".slip", page));
    slip.querySelectorAll("[data-draft]").forEach((form) => drafts.restore(piece, form));
    place(piece, slip);
    slip.tabIndex = -1;
    (typing && find("textarea, .line, button", slip) || slip).focus({ preventScroll: true });
  }

  // show puts a page in place of this one, around the piece that was changed or else the one that was in hand.
  function show(page, inHand, moved) {
    const at = find(".toast", page)?.dataset.at, id = find(`#p${at}`, page) ? `p${at}` : inHand?.id;
    const label = inHand && find(".pen", inHand)?.getAttribute("href");
    steadily(moved ? "" : id || topmost()?.id, () => find("main").replaceWith(find("main", page)));
    find("#toast").replaceChildren(...find("#toast", page).children);
    document.title = page.title;
    settle();
    const piece = document.getElementById(id) ?? [...document.querySelectorAll(".pen")].find((pen) => pen.getAttribute("href") === label)?.parentElement;
    piece?.classList.add("fresh");
    piece?.scrollIntoView({ block: "nearest" });
    (piece && find(".pen, .note button", piece) || find("#toast button"))?.focus({ preventScroll: true });
  }

  const topmost = () => [...document.querySelectorAll(".post")].find((post) => post.getBoundingClientRect().top > 40);

  // settle follows the arrival of a page, by either way.
  function settle() {
    const moving = find("#moving [name=post]")?.value;
    document.getElementById(`p${moving}`)?.classList.add("lifted");
    if (!moving) history.replaceState(null, "", find("main").dataset.here + location.hash);
    for (const pen of document.querySelectorAll(".pen")) {
      pen.parentElement.classList.toggle("drafted", drafts.keys(drafts.key(pen.parentElement)).length > 0);
    }
    if (find("[data-working]")) setTimeout(refresh, 3000);
  }

  async function refresh() {
    const { status, page } = await load(find("main").dataset.here);
    if (status !== 200 || !find("[data-working]")) return;
    find("#published")?.replaceWith(find("#published", page) ?? "");
    if (find("[data-working]", page)) setTimeout(refresh, 3000);
  }

  let saving = false;
  async function save(form, button) {
    if (saving) return;
    saving = true;
    const piece = (button ?? form).closest(".piece"), verb = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const body = new URLSearchParams(new FormData(form, button)), label = button?.textContent;
    if (button?.closest(".actions")) button.textContent = words.saving;
    const { status, page } = await load(verb, { method: "POST", body });
    if (button) button.textContent = label;
    saving = false;
    if (status === 200 && find("#toast", page)) {
      if (piece && form.dataset.draft) drafts.forget(drafts.key(piece, form));
      show(page, piece, verb.startsWith("move"));
    } else if (status === 409 && piece) {
      place(piece, document.adoptNode(find(".slip", page)));
      find("textarea, .line", piece).focus({ preventScroll: true });
    } else {
      complain(page, form);
    }
  }

  // wrap puts a mark around the selected words, or takes it off.
  function wrap(area, mark) {
    let { selectionStart: from, selectionEnd: to, value } = area;
    while (to > from && /\s/.test(value[to - 1])) to--;
    const marked = value.slice(0, from).endsWith(mark) && value.slice(to).startsWith(mark), shift = marked ? -mark.length : mark.length;
    if (marked) area.setRangeText(value.slice(from, to), from + shift, to - shift);
    else area.setRangeText(mark + value.slice(from, to) + mark, from, to);
    area.focus();
    area.setSelectionRange(from + shift, to + shift);
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  addEventListener("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("action") === "leave") return drafts.forget(drafts.prefix);
    if (form.getAttribute("method") !== "post" || form.closest("main > .slip")) return;
    event.preventDefault();
    save(form, event.submitter);
  });

  // The second half of a double tap must not press what the first has put under the finger.
  let tapped = { timeStamp: -Infinity };
  addEventListener("click", (event) => {
    const again = event.timeStamp - tapped.timeStamp < doubleTap && Math.hypot(event.x - tapped.x, event.y - tapped.y) < 24;
    if (event.detail > 0 && again && tapped.target.getClientRects().length === 0) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      tapped = event;
    }
  }, { capture: true });

  addEventListener("click", async (event) => {
    const { target } = event, piece = target.closest(".piece"), link = target.closest("a");
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (target.closest("[data-mark]")) return wrap(target.closest("form").elements.text, target.closest("[data-mark]").dataset.mark);
    if (link?.id === "as-players" && link.search && topmost()) link.search = link.search.split("&")[0] + (scrollY > 200 ? `&at=${topmost().dataset.place}` : "");
    if (target.matches(".toast .close")) {
      event.preventDefault();
      find("#toast").replaceChildren();
    } else if (piece && link?.matches(".pen, .other")) {
      event.preventDefault();
      open(piece, link.href, event.detail === 0 || matchMedia("(hover: hover)").matches);
    } else if (piece && link?.matches(".cancel")) {
      event.preventDefault();
      drafts.forget(drafts.key(piece));
      find(".pen", close()).focus();
    } else if (link?.matches(".stay") && find("article")) {
      event.preventDefault();
      const { status, page } = await load(link.href);
      status === 200 ? show(page, document.getElementById(link.hash.slice(1))) : complain(page);
    } else if (piece?.matches(":not(.open, .rolls, .moving *)") && !target.closest("a, button, details, .tick") && getSelection().isCollapsed) {
      if (find(".tick :checked")) find(".tick input", piece)?.click();
      else if (find(".pen", piece)) open(piece, find(".pen", piece).href, matchMedia("(hover: hover)").matches);
    }
  });

  addEventListener("input", ({ target }) => {
    const piece = target.closest(".piece");
    if (target.matches("textarea")) grow(target);
    if (target.matches(".tick input")) find("#many output").value = document.querySelectorAll(".tick :checked").length;
    else if (piece && target.form?.dataset.draft) drafts.keep(piece, target.form);
  });

  addEventListener("keydown", (event) => {
    const { target, key } = event, mark = { b: "**", i: "__" }[key];
    if (key === "Escape" && find(".piece.open")) find(".pen", close()).focus();
    if (!(event.ctrlKey || event.metaKey) || !target.matches("textarea") || key !== "Enter" && !mark) return;
    event.preventDefault();
    if (mark) wrap(target, mark);
    else find(".actions button", target.form).click();
  });

  document.documentElement.classList.add("scripted");
  if (find("main > .slip")) return; // it has a page of its own
  settle();
  const unsaved = find(".drafted");
  if (unsaved) open(unsaved, find(".pen", unsaved).href, false);
})();
