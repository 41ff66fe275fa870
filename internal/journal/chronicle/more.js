// Keeps the last page of a live chronicle up to date, and says when there is more to read below.
(() => {
  "use strict";

  const notice = document.getElementById("more"), article = document.querySelector("article");
  const every = 10_000, slowest = 300_000;
  let tag = "", timer = 0, wait = every, asking = false, ended = false;

  // A block is the same whether or not the reader has unfolded it.
  const source = (element) => element.outerHTML.replace(/(<details[^>]*) open=""/g, "$1");
  const isGroup = (element) => element.matches("article, div, blockquote, details");

  // mend makes a group's children those of another, and leaves alone the ones that already are.
  function mend(group, wanted) {
    const old = new Map(), kept = new Set();
    for (const child of group.children) old.set(source(child), [...old.get(source(child)) ?? [], child]);
    const pairs = [...wanted.children].map((child) => [child, old.get(source(child))?.shift()]);
    for (const [, same] of pairs) kept.add(same);
    let at = group.firstElementChild;
    const drop = () => {
      const gone = at;
      at = at.nextElementSibling;
      gone.remove();
    };
    // earlier returns the group that a changed child was, if that comes before the next one that stays.
    const earlier = (child) => {
      for (let old = at; old && !kept.has(old) && isGroup(child); old = old.nextElementSibling) {
        if (old.localName === child.localName && old.classList[0] === child.classList[0]) return old;
      }
    };
    for (const [child, same] of pairs) {
      const was = same ?? earlier(child);
      while (was && at && at !== was && !kept.has(at)) drop();
      if (was && !same) {
        was.className = child.className;
        mend(was, child);
      }
      if (was && was === at) at = at.nextElementSibling;
      else group.insertBefore(was ?? child, at);
    }
    while (at) drop();
  }

  const places = () => [...article.querySelectorAll(".story [id], h2 [id^=e]")];
  // A place in a closed fold is where the fold is.
  function shown(place) {
    for (let fold; (fold = place.parentElement.closest("details:not([open])"));) place = fold;
    return place;
  }
  const top = (place) => shown(place).getBoundingClientRect().top;
  const isDrawn = (place) => shown(place).getClientRects().length > 0;
  const nextPage = () => [...article.querySelectorAll(".pager a")].find((link) => link.textContent.endsWith("→"));

  function update(page) {
    const wanted = page.querySelector("article");
    if (!wanted) return;
    const before = places(), known = new Set(before.map((place) => place.id));
    const tops = before.filter(isDrawn).map((place) => [place.id, top(place)]).sort((a, b) => Math.abs(a[1]) - Math.abs(b[1]));
    const atStart = scrollY === 0;
    mend(article, wanted);
    document.title = page.title;
    const [id, was] = tops.find(([id]) => document.getElementById(id)) ?? [];
    if (id && !atStart) scrollBy(0, top(document.getElementById(id)) - was);

    ended = !page.getElementById("more");
    const unread = places().find((place) => (!known.has(place.id) || place.id === pending) && isDrawn(place) && top(place) > 0);
    pending = unread?.id ?? "";
    announce(unread ? `#${unread.id}` : nextPage()?.getAttribute("href"));
  }

  // pending is the first place that has come since the reader last caught up.
  let pending = "";
  function announce(href) {
    if (!href) return notice.replaceChildren();
    const link = notice.firstElementChild ?? notice.appendChild(document.createElement("a"));
    [link.href, link.textContent] = [href, `${notice.dataset.words} ${pending ? "↓" : "→"}`];
  }
  function caughtUp() {
    pending = "";
    announce(nextPage()?.getAttribute("href"));
  }
  notice.addEventListener("click", () => pending && setTimeout(caughtUp));
  addEventListener("scroll", () => {
    const place = pending && document.getElementById(pending);
    if (place && (top(place) < innerHeight / 2 || scrollY + innerHeight >= document.documentElement.scrollHeight - 1)) caughtUp();
  }, { passive: true });

  async function ask() {
    clearTimeout(timer);
    if (document.hidden || asking || ended) return;
    asking = true;
    try {
      const response = await fetch(location.pathname, { cache: "no-store", headers: tag ? { "If-None-Match": tag } : {}, signal: AbortSignal.timeout(60_000) });
      if (response.status === 200) {
        update(new DOMParser().parseFromString(await response.text(), "text/html"));
        tag = response.headers.get("ETag") ?? "";
      }
      wait = response.status < 400 ? every : Math.min(2 * wait, slowest);
    } catch {
      wait = Math.min(2 * wait, slowest);
    }
    asking = false;
    timer = setTimeout(ask, wait);
  }
  addEventListener("visibilitychange", ask);
  addEventListener("online", ask);
  timer = setTimeout(ask, every);
})();
