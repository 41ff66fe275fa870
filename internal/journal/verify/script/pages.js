// Finding what the story's pages say of the rolls, for story.js to judge. Only the page can parse HTML.

const linked = (element) => Number(/^[^:#]*#(?:roll|proof)-(\d{1,9})$/.exec(element.getAttribute("href"))?.[1] ?? 0);

const targetOf = (link) => (link.getAttribute("href") ?? "").split("#")[0].replace(/^\/(?:.*\/)?([a-z0-9-]+)$/, "$1.html");
const otherLink = new RegExp(release.otherLink), isForeign = (target) => !isStoryPage(target) && !otherLink.test(target);

// Each node that a script touches slows the garbage collector, so these leave the searching to the browser.
const tellingSelector = ".roll, .unseen", isTelling = (element) => element.matches(tellingSelector);

const disguise = `[hidden], [style]:not(html, body), :not(${release.plainTags}, input[type="checkbox"])`;

// looksOf returns what a roll's markup makes it seem: the twin of looks.go.
function looksOf(element) {
  const has = (selector) => element.closest(selector) || element.querySelector(selector);
  if (has(disguise)) return "disguised";
  return release.verdictClasses.filter((name) => element.classList.contains(name) || (name === "undone" && has("del"))).join(" ");
}

// textOf returns what an element reads as, with the dice that count in brackets.
function textOf(element) {
  const copy = element.ownerDocument === document ? element.cloneNode(true) : element;
  for (const die of copy.querySelectorAll("kbd")) die.textContent = `[${die.textContent}]`;
  for (const line of copy.querySelectorAll("p, br")) line.before(" ");
  return copy.textContent;
}

class Pages {
  // wanted are the pages that a reader can reach from those read so far.
  wanted = new Set();
  items = [];
  tellings = 0;
  // scratch is a document that runs and loads nothing.
  scratch = document.implementation.createHTMLDocument("");

  constructor(ask, pace) {
    [this.ask, this.pace] = [ask, pace];
    pace.progress = () => say("verify.page.reading_story", { Done: this.tellings, All: part("index").dataset.rolls });
  }

  async readSingleFile() {
    const file = decodeURIComponent(location.pathname.split("/").at(-1));
    await this.ask("beginStory", true);
    for (const _ of this.walk(document.body, ownParts())) {
      if (this.pace.due) await this.send(file, false);
    }
    await this.send(file, true);
  }

  // readSite gets each page's bytes from load, as a stream, or nothing for a page that is not there.
  async readSite(load) {
    this.wanted = new Set(await this.ask("beginStory", false));
    document.querySelectorAll("a[href]").forEach((link) => this.want(link));
    for (const file of this.wanted) {
      const bytes = await load(file);
      if (bytes) await this.readPage(file, bytes.getReader());
    }
  }

  async readPage(file, reader) {
    const piece = 1 << 12, decoder = new TextDecoder(), page = this.scratch;
    page.open();
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      for (let at = 0; at < next.value.length; at += piece) {
        page.write(decoder.decode(next.value.subarray(at, at + piece), { stream: true }));
        this.drain(page.body);
        if (this.pace.due) await this.send(file, false);
      }
    }
    page.close();
    Array.from(this.walk(page.body));
    await this.send(file, true);
  }

  // drain takes out what the parser has finished with, so that a long page is never held whole.
  drain(parent) {
    while (parent?.firstElementChild?.nextElementSibling) {
      Array.from(this.walk(parent.firstElementChild));
      parent.firstElementChild.remove();
    }
    const open = parent?.firstElementChild;
    if (open && !isTelling(open) && !linked(open)) this.drain(open);
  }

  // walk yields after each element, for its caller to take a rest.
  *walk(element, skipped = []) {
    this.want(element);
    if (element.localName === "a" && isForeign(targetOf(element))) this.items.push({ foreign: targetOf(element) });
    if (isTelling(element)) {
      const numbers = [...element.querySelectorAll("[href]")].map(linked).filter(Boolean);
      this.items.push({ numbers, looks: looksOf(element), text: textOf(element) });
      this.tellings++;
    } else if (linked(element)) this.items.push({ n: linked(element), text: textOf(element) });
    else if (!skipped.includes(element) && element.querySelector(`${tellingSelector}, [href]`)) {
      for (let child = element.firstElementChild; child; child = child.nextElementSibling) yield* this.walk(child, skipped);
    }
    yield;
  }

  want(link) {
    if (isStoryPage(targetOf(link))) this.wanted.add(targetOf(link));
  }

  async send(file, last) {
    await this.ask("readStory", file, this.items.splice(0), last);
    this.pace.newTurn();
  }
}

async function fetchPage(file) {
  const response = await fetch(file, { cache: "no-cache" }).catch(() => null);
  return response?.ok && response.body;
}

// pickedPages returns a loader of the pages at the top of a folder that the reader has picked.
function pickedPages(files) {
  const pages = [...files].filter((file) => file.webkitRelativePath.split("/").length <= 2);
  return async (name) => pages.find((file) => file.name === name)?.stream();
}
