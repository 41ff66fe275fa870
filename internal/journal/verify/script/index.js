// The roll index: every roll of the checked data, to filter, and to open to its proof.

// Rows are added a few to a frame, since laying them out is the slowest thing that the page does.
const pageSize = 30, rowsAtOnce = 5;
const nextFrame = () => new Promise((resume) => (document.hidden ? resume() : requestAnimationFrame(() => setTimeout(resume))));

class Index {
  // query is what the list shows, or is being filled with.
  query = null;

  // unsealed is the report on the data alone, and report the latest verdict on it.
  constructor(ask, unsealed, single) {
    [this.ask, this.unsealed, this.report, this.single] = [ask, unsealed, unsealed, single];
  }

  async start() {
    for (const name of Object.keys(filters)) await this.offer(name);
    part("filters").addEventListener("input", ({ target }) => {
      if (target === part("session")) this.offer("scene");
      this.filter();
    });
    part("clear").addEventListener("click", () => this.search(""));
    part("more").addEventListener("click", () => this.more());
    part("filters").hidden = false;
    await this.filter();
  }

  async offer(name) {
    const select = part(name);
    select.value = "";
    const choices = await this.ask("offered", name, part("session").value);
    select.replaceChildren(select.options[0], ...choices.map(([value, label]) => new Option(label, value)));
    select.disabled = !choices.length;
  }

  // search starts afresh, with only some words or a roll's number.
  search(words) {
    Object.keys(filters).forEach((name) => (part(name).value = ""));
    part("words").value = words;
    this.offer("scene");
    return this.filter();
  }

  filter() {
    const chosen = Object.keys(filters).filter((name) => part(name).value).map((name) => `${name} ${part(name).value}`);
    this.query = { chosen, typed: part("words").value.trim(), shown: 0 };
    return this.more();
  }

  async more() {
    const { query } = this, list = part("list"), filtered = query.chosen.length > 0 || query.typed !== "";
    if (query.busy) return;
    query.busy = true;
    list.setAttribute("aria-busy", "true");
    const { count, all, rolls } = await this.ask("find", query, query.shown, query.shown + pageSize);
    if (query !== this.query) return;
    if (!query.shown) list.replaceChildren();
    part("count").textContent = say(!filtered ? "verify.index.all" : count ? "verify.index.some" : "verify.index.none", { Count: count, All: all });
    part("clear").hidden = !filtered;
    query.shown += rolls.length;
    part("more").hidden = query.shown === count;
    while (rolls.length) {
      list.append(...rolls.splice(0, rowsAtOnce).map((roll) => this.row(roll)));
      if (rolls.length) await nextFrame();
      if (query !== this.query) return;
    }
    query.busy = false;
    list.removeAttribute("aria-busy");
  }

  // judged takes a new verdict, or with none forgets the seal.
  judged(report = this.unsealed) {
    this.report = report;
    for (const fold of part("list").querySelectorAll(":scope > [open]")) fold.dispatchEvent(new Event("toggle"));
  }

  async open(n) {
    await this.search(String(n));
    const fold = part("list").firstElementChild;
    if (fold) {
      fold.open = true;
      fold.dispatchEvent(new Event("toggle"));
      fold.firstElementChild.focus({ preventScroll: true });
    }
    part("count").scrollIntoView();
  }

  row(roll) {
    const r = roll.data, summary = element("summary", element("span.number", rollNumber(roll.place.roll)), " ");
    const line = r
      ? [joined(" · ", roller(roll), what(r)), ": ", element("b", joined(" ", outcome(r), icon(r))), r.result === "none" ? "" : `, ${score(r)}`]
      : [rollLine(roll)];
    const warning = { wrong: "verify.index.wrong_mark", unchecked: "verify.index.unchecked_mark" }[roll.status];
    const marks = joined(" · ", r && undoneMark(roll), r?.manual && say("roll.manual"), warning && say(warning));
    summary.append(element("span", element(r && roll.undone ? "del" : "span", ...line), marks && ` · ${marks}`, r?.motive ? element("i", r.motive) : ""));
    const fold = element("details", summary);
    if (r && !roll.undone) fold.dataset.result = r.result;
    fold.addEventListener("toggle", () => {
      while (fold.lastChild !== summary) fold.lastChild.remove();
      if (fold.open) fold.append(proofOf(roll, this));
    });
    return fold;
  }
}
