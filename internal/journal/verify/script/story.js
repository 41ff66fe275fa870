// What the story's pages say of the rolls, against the checked data: the twin of story.go and site.go.

const linked = (element) => Number(/^(?:[a-z0-9-]+\.html)?#(?:roll|proof)-(\d{1,9})$/.exec(element.getAttribute("href"))?.[1] ?? 0);

function textOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  let text = "";
  for (let child = node.firstChild; child; child = child.nextSibling) text += textOf(child);
  return node.localName === "kbd" ? `[${text}]` : text;
}

// parsePage reads HTML a piece at a time, into a document that runs and loads nothing.
async function parsePage(source, pace) {
  const piece = 1 << 14, page = document.implementation.createHTMLDocument("");
  page.open();
  for (let at = 0; at < source.length; at += piece) {
    page.write(source.slice(at, at + piece));
    if (pace.due) await pace.rest();
  }
  page.close();
  return page;
}

class Story {
  fault = null;
  ahead = "";
  found = new Set();
  // wanted are the pages that a reader can reach from those read so far.
  wanted = new Set();
  tellings = 0;
  skipped = ownParts();

  constructor({ rolls }, pace) {
    this.rolls = rolls;
    this.pace = pace;
    pace.progress = () => say("verify.page.reading_story", { Done: this.tellings, All: rolls.length });
  }

  async readSingleFile() {
    this.single = true;
    await this.read(decodeURIComponent(location.pathname.split("/").at(-1)), document);
    return this;
  }

  // readSite gets each page's source from load, which gives null for one that is not there.
  async readSite(load) {
    document.querySelectorAll("a[href]").forEach((link) => this.want(link));
    for (const { chapter } of this.rolls) {
      if (chapter.page) this.wanted.add(`${chapter.page}.html`);
    }
    for (const file of this.wanted) {
      const source = await load(file);
      if (source !== null) await this.read(file, await parsePage(source, this.pace));
    }
    return this;
  }

  want(link) {
    const target = link.getAttribute("href")?.split("#")[0];
    if (target && isStoryPage(target)) this.wanted.add(target);
  }

  owns({ chapter: { page } }) {
    return page && (this.single || `${page}.html` === this.file);
  }

  async read(file, root) {
    [this.file, this.told] = [file, new Set()];
    this.found.add(file);
    await this.walk(root.documentElement);
    for (const roll of this.rolls) {
      if (!this.told.has(roll.place.roll) && this.owns(roll)) this.fail("story_omits", roll);
    }
  }

  async walk(parent) {
    for (let element = parent.firstElementChild; element; element = element.nextElementSibling) {
      this.want(element);
      if (element.classList.contains("roll") || element.classList.contains("unseen")) this.telling(element);
      else if (linked(element)) this.mention(element);
      else if (element.firstElementChild && !this.skipped.includes(element)) await this.walk(element);
      if (this.pace.due) await this.pace.rest();
    }
  }

  telling(element) {
    const numbers = new Set([...element.querySelectorAll("[href]")].map(linked).filter(Boolean)), [n] = numbers;
    const roll = n && this.roll(n);
    if (!n) this.fault ??= { record: 0, place: noPlace, kind: "story_adds", values: { Page: this.file } };
    else if (roll && (!this.owns(roll) || this.told.has(n))) this.fail("story_adds", roll);
    else if (roll && (numbers.size > 1 || !tells(textOf(element), roll))) this.fail("story_differs", roll);
    this.told.add(n);
    this.tellings++;
  }

  mention(link) {
    const roll = this.roll(linked(link));
    if (roll && !mentions(textOf(link), roll)) this.fail("story_differs", roll);
  }

  roll(n) {
    if (n > this.rolls.length) this.ahead ||= this.file;
    return this.rolls[n - 1];
  }

  fail(kind, roll) {
    if (this.fault && this.fault.place.roll <= roll.place.roll) return;
    this.fault = { record: 0, place: roll.place, kind, values: { Page: this.file, Truth: rollLine(roll) } };
  }

  finish(report) {
    report.fault = this.fault;
    if (this.ahead) doubtStory(report, "page_ahead", this.ahead);
    for (const { chapter: { page } } of this.rolls) {
      if (page && (this.single || this.found.has(`${page}.html`))) report.count.told++;
      else if (page) doubtStory(report, "page_missing", `${page}.html`);
    }
  }
}

function doubtStory(report, doubt, page) {
  if (isIntact(report)) [report.doubt, report.subject] = [doubt, page];
}

async function fetchPage(file) {
  const response = await fetch(file, { cache: "no-cache" }).catch(() => null);
  return response?.ok ? response.text() : null;
}

// pickedPages returns a loader of the pages at the top of a folder that the reader has picked.
function pickedPages(files) {
  const pages = [...files].filter((file) => file.webkitRelativePath.split("/").length <= 2);
  return async (name) => pages.find((file) => file.name === name)?.text() ?? null;
}
