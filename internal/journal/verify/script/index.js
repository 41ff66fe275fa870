// The roll index: every roll of the checked data, to filter, and to open to its proof.

const pageSize = 30;
const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
const byLabel = (a, b) => (folded(a[1]) < folded(b[1]) ? -1 : 1);

// Each filter gives the choices that a roll passes, as [value, label].
const filters = {
  who: ({ data, by }) => (data ? [[data.character ? `character ${data.character}` : `person ${by}`, data.name || by]] : []),
  skill({ data }) {
    if (!data) return [];
    const named = data.kind === "attack" && !data.purpose && data.label ? [data.label] : [];
    return [data.kind === "free" ? say("verify.index.free") : action(data), ...named].map((name) => [name, name]);
  },
  outcome({ data, undone }) {
    if (!data) return [["secret", say("verify.index.secret")]];
    const result = data.result === "double-critical" ? "critical" : data.result;
    return [
      [result, say(`result.${result}`)], data.secret && ["secret", say("verify.index.secret")],
      undone && ["undone", say("verify.index.undone")], data.manual && ["manual", say("verify.index.manual")],
    ].filter(Boolean);
  },
  session: ({ chapter }) => [[String(chapter.session), chapter.title || sessionName(chapter.session)]],
  scene: ({ scene }) => (scene ? [[scene, scene]] : []),
};

class Index {
  entries = [];
  shown = [];
  choices = Object.fromEntries(Object.keys(filters).map((name) => [name, new Map()]));

  // report is the latest verdict on the data. An entry that is opened reads it.
  constructor(data, single) {
    [this.data, this.single, this.report] = [data, single, judge(data.checker, [])];
  }

  async fill(pace) {
    for (const roll of this.data.rolls) {
      this.add(roll);
      if (pace.due) await pace.rest();
    }
    for (const name of Object.keys(filters)) {
      this.offer(name, [...this.choices[name]]);
      await pace.rest();
    }
    part("session").addEventListener("input", () => this.offerScenes());
    part("filters").addEventListener("input", () => this.filter());
    part("clear").addEventListener("click", () => this.search(""));
    part("more").addEventListener("click", () => this.more());
    part("filters").hidden = false;
    this.filter();
    return this;
  }

  add(roll) {
    const entry = { roll, passes: [] };
    try {
      entry.text = folded(rollLine(roll));
      if (roll.data) sum(roll.data);
    } catch { // a forged roll need not even have a roll's shape
      [entry.text, entry.roll] = ["", { ...roll, data: null }];
    }
    for (const [name, choicesOf] of Object.entries(filters)) {
      for (const [value, label] of choicesOf(entry.roll)) {
        this.choices[name].set(value, String(label));
        entry.passes.push(`${name} ${value}`);
      }
    }
    this.entries.push(entry);
  }

  offer(name, choices) {
    const select = part(name), inPlayOrder = name === "session" || name === "scene";
    select.replaceChildren(select.options[0], ...(inPlayOrder ? choices : choices.sort(byLabel)).map(([value, label]) => new Option(label, value)));
    select.value = "";
    select.disabled = !choices.length;
  }

  // offerScenes leaves only those of the session that is chosen.
  offerScenes() {
    const session = part("session").value;
    const played = this.data.rolls.filter(({ scene, chapter }) => scene && (!session || String(chapter.session) === session));
    this.offer("scene", [...new Set(played.map(({ scene }) => scene))].map((scene) => [scene, scene]));
  }

  // search starts afresh, with only some words or a roll's number.
  search(words) {
    Object.keys(filters).forEach((name) => (part(name).value = ""));
    part("words").value = words;
    this.offerScenes();
    this.filter();
  }

  filter() {
    const chosen = Object.keys(filters).filter((name) => part(name).value).map((name) => `${name} ${part(name).value}`);
    const typed = folded(part("words").value).trim(), words = typed.split(/\s+/);
    const number = Number(/^(?:#|n[º°o.]*)?\s*(\d+)$/.exec(typed)?.[1]);
    const matches = ({ roll, text }) => (number ? roll.place.roll === number : words.every((word) => text.includes(word)));
    this.shown = this.entries.filter((entry) => chosen.every((choice) => entry.passes.includes(choice)) && matches(entry));
    const count = { Count: this.shown.length, All: this.entries.length }, filtered = chosen.length > 0 || typed !== "";
    part("count").textContent = say(!filtered ? "verify.index.all" : count.Count ? "verify.index.some" : "verify.index.none", count);
    part("clear").hidden = !filtered;
    part("list").replaceChildren();
    this.more();
  }

  more() {
    const list = part("list"), from = list.children.length;
    list.append(...this.shown.slice(from, from + pageSize).map(({ roll }) => this.row(roll)));
    part("more").hidden = list.children.length === this.shown.length;
  }

  // judged takes a new verdict, or with none forgets the seal.
  judged(report = judge(this.data.checker, [])) {
    this.report = report;
    for (const fold of part("list").children) fold.dispatchEvent(new Event("toggle"));
  }

  open(n) {
    this.search(String(n));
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
    const warning = { wrong: "verify.index.wrong_mark", unchecked: "verify.index.unchecked_mark" }[diceStatus(roll, this.data.checker)];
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
