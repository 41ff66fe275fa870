// The form, and what starts the index. Whatever either shows is set as text, never as markup.

const part = (name) => document.getElementById(`audit-${name}`);
// ownParts are what this script fills in, which are no part of a single file's story.
const ownParts = () => [part("form"), part("index")];

// element takes a tag, or "tag.class".
function element(name, ...children) {
  const [tag, className] = name.split("."), made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const link = (href, text) => Object.assign(element("a", text), { href });
const failure = (error) => (error instanceof Failure ? error.message : failed(error));

class Page {
  source = document.currentScript.textContent;
  single = "single" in part("form").dataset;
  // A browser lets a page read its neighbours on a web server, but not in a folder.
  served = location.protocol.startsWith("http");
  // loading is done once there is an index. checking is the pace of the check that the reader is waiting for.
  loading = null;
  checking = null;

  ask = (job, ...args) => (this.worker ??= startWorker(this.source))(job, ...args);

  // load checks the data and fills the index, once.
  load() {
    this.loading ??= this.fillIndex();
    this.loading.catch((error) => (part("count").textContent = failure(error)));
    return this.loading;
  }

  async fillIndex() {
    const pace = new Pace((text) => {
      part("count").textContent = text;
      if (!part("file").files.length) this.checking?.show(text);
    });
    pace.newTurn();
    if (document.readyState === "loading") await new Promise((resume) => addEventListener("DOMContentLoaded", resume));
    for (const piece of part("index").parentNode.querySelectorAll('script[type="application/octet-stream"]')) {
      const done = await this.ask("readData", piece.textContent);
      pace.progress = () => say("verify.page.checking", { Done: done, All: part("index").dataset.rolls });
      pace.newTurn();
    }
    const report = await this.ask("finishData");
    this.index = new Index(this.ask, report, this.single);
    await this.index.start();
    if (!isIntact(report)) {
      part("alarm").replaceChildren(link("#audit-form", report.lines[0]));
      if (!this.checking) this.showReport(report);
    }
  }

  // forget drops a verdict that no longer answers what the form holds.
  forget() {
    this.checking = null;
    this.show("");
    this.index?.judged();
  }

  async check() {
    this.forget();
    const result = part("result"), pace = new Pace((text) => this.show("", element("p", text)));
    const pasted = part("seal").value, [file] = part("file").files;
    // A check that has been overtaken stops at its next job, and shows nothing.
    const wanted = (value) => (this.checking === pace ? value : Promise.reject(new Error()));
    const ask = async (...job) => wanted(await this.ask(...(await wanted(job))));
    this.checking = pace;
    result.setAttribute("aria-busy", "true");
    pace.newTurn();
    result.scrollIntoView({ block: "nearest" });
    try {
      const kept = await ask("parseSeals", pasted);
      if (pasted.trim() && !kept.length) this.showDoubt(say("verify.page.not_a_seal"), say("verify.page.not_a_seal_why"));
      else if (file) await this.checkFile(file, kept, ask, pace);
      else await this.checkChronicle(kept, ask, pace);
    } catch (error) {
      if (this.checking !== pace) return;
      this.showDoubt(say("verify.page.unable"), failure(error));
    }
    this.checking = null;
    result.focus({ preventScroll: true });
    result.scrollIntoView({ block: "nearest" });
  }

  async checkFile(file, kept, ask, pace) {
    const piece = 1 << 18;
    await ask("beginFile");
    for (let at = 0; at < file.size && !(await ask("readFile", await file.slice(at, at + piece).arrayBuffer())); at += piece) {
      pace.progress = () => say("verify.page.reading_file", { Done: Math.round(at / 1000), All: Math.round(file.size / 1000) });
      pace.newTurn();
    }
    const report = await ask("judgeFile", kept);
    this.showReport(report, report.records ? say("verify.page.of_file", { Name: file.name }) : "");
  }

  async checkChronicle(kept, ask, pace) {
    await this.load();
    const { files } = part("folder"), load = files.length ? pickedPages(files) : this.served && fetchPage;
    let report = await ask("judge", kept), notice = "";
    if (!report.fault && report.doubt !== "no_data") {
      const pages = new Pages(ask, pace), readable = this.single || load;
      if (readable) await (this.single ? pages.readSingleFile() : pages.readSite(load));
      if (!readable) notice = say("verify.page.story_unchecked");
      else if (files.length) notice = say("verify.page.of_folder", { Name: files[0].webkitRelativePath.split("/")[0] });
      report = await ask("judge", kept, Boolean(readable));
    }
    this.index.judged(report);
    this.showReport(report, notice);
  }

  show(verdict, ...elements) {
    const result = part("result");
    if (verdict) result.dataset.verdict = verdict;
    else delete result.dataset.verdict;
    if (verdict || !elements.length) result.removeAttribute("aria-busy");
    result.replaceChildren(...elements);
  }

  showDoubt(headline, why) {
    this.show("unproved", element("p.headline", headline), element("p", why));
  }

  // showReport puts first a notice of what was not checked.
  showReport(report, notice) {
    const [headline, ...lines] = report.lines, counts = countLines(report), { fault } = report;
    const listed = fault && !fault.after && fault.place.roll && fault.kind !== "roll_missing" && !part("file").files.length;
    const details = !counts.length ? "" : element("div.counts",
      element("p", say("verify.rolls", { Rolls: report.rolls })), element("ul", ...counts.map((count) => element("li", count))),
      report.unfinished ? element("p", say("verify.unfinished")) : "", element("p", say("verify.limits")));
    this.show(verdictOf(report), notice ? element("p.notice", notice) : "", element("p.headline", headline),
      ...lines.map((line) => element("p", line)), details,
      listed ? element("p.see", link(`#proof-${fault.place.roll}`, say("verify.page.see_roll", { Roll: fault.place.roll }))) : "");
  }

  async follow(address) {
    const [, n] = /^#proof-(\d+)$/.exec(address) ?? [];
    if (!n) return;
    part("count").scrollIntoView();
    await this.load();
    await this.index.open(n);
  }
}

function start() {
  const page = new Page();
  part("inert").hidden = true;
  part("blind").hidden = page.single || page.served;
  ownParts().forEach((own) => (own.hidden = false));
  part("check").addEventListener("click", () => page.check());
  part("form").addEventListener("input", () => page.forget());
  part("file").addEventListener("input", () => (part("unpick").hidden = !part("file").files.length));
  part("unpick").addEventListener("click", () => {
    part("file").value = "";
    part("file").dispatchEvent(new Event("input", { bubbles: true }));
  });
  // A second tap on the same link changes no address, and so has to be caught.
  addEventListener("click", (event) => {
    const address = event.target.closest?.('a[href^="#proof-"]')?.getAttribute("href");
    if (address === location.hash) setTimeout(() => page.follow(address));
  });
  addEventListener("hashchange", () => page.follow(location.hash));
  page.follow(location.hash);
  // A single file is mostly opened for its story, and need not check anything until the reader gets here.
  if (!page.single) page.load();
  const watch = new IntersectionObserver((seen) => seen.some(({ isIntersecting }) => isIntersecting) && page.load());
  ownParts().forEach((own) => watch.observe(own));
}
