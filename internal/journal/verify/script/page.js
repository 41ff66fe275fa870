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
const failure = (error) => (error instanceof Newer ? say("verify.page.newer") : say("verify.page.failed", { Cause: error.message }));

class Page {
  single = "single" in part("form").dataset;
  // A browser lets a page read its neighbours on a web server, but not in a folder.
  served = location.protocol.startsWith("http");
  // loading gives the index. checking is the pace of the check that the reader is waiting for.
  loading = null;
  checking = null;

  // load checks the data and fills the index, once.
  load() {
    this.loading ??= this.fillIndex();
    this.loading.catch((error) => (part("count").textContent = failure(error)));
    return this.loading;
  }

  async fillIndex() {
    const pace = new Pace((text) => {
      part("count").textContent = text;
      this.checking?.show(text);
    });
    await pace.rest();
    if (document.readyState === "loading") await new Promise((resume) => addEventListener("DOMContentLoaded", resume));
    const data = new Data(pace);
    pace.progress = () => say("verify.page.checking", { Done: data.rolls.length, All: part("index").dataset.rolls });
    await data.read(part("index").parentNode.querySelectorAll('script[type="application/octet-stream"]'));
    this.index = await new Index(data, this.single).fill(pace);
    const { report } = this.index;
    if (!isIntact(report)) {
      part("alarm").replaceChildren(link("#audit-result", verdictLines(report)[0]));
      if (!this.checking) this.showReport(report);
    }
    return this.index;
  }

  // forget drops a verdict that no longer answers what the form holds.
  forget() {
    if (this.checking) this.checking.cancelled = true;
    this.checking = null;
    this.show("");
    this.index?.judged();
  }

  async check() {
    this.forget();
    const pace = (this.checking = new Pace((text) => this.show("", element("p", text))));
    const pasted = part("seal").value, kept = parseSeals(pasted), [file] = part("file").files;
    part("result").setAttribute("aria-busy", "true");
    try {
      await pace.rest();
      part("result").scrollIntoView({ block: "nearest" });
      if (pasted.trim() && !kept.length) this.showDoubt(say("verify.page.not_a_seal"), say("verify.page.not_a_seal_why"));
      else if (file) await this.checkFile(file, kept, pace);
      else await this.checkChronicle(kept, pace);
    } catch (error) {
      if (pace.cancelled) return;
      this.showDoubt(say("verify.page.unable"), failure(error));
    }
    this.checking = null;
    part("result").focus({ preventScroll: true });
    part("result").scrollIntoView({ block: "nearest" });
  }

  async checkFile(file, kept, pace) {
    const report = judge(await checkExport(file, pace), kept);
    await pace.rest();
    this.showReport(report, report.records ? say("verify.page.of_file", { Name: file.name }) : "");
  }

  async checkChronicle(kept, pace) {
    const index = await this.load(), { data } = index, report = judge(data.checker, kept), { files } = part("folder");
    const pages = files.length ? pickedPages(files) : this.served && fetchPage;
    let notice = "";
    if (!report.fault && report.doubt !== "no_data") {
      const story = new Story(data, pace);
      if (!this.single && !pages) notice = say("verify.page.story_unchecked");
      else (await (this.single ? story.readSingleFile() : story.readSite(pages))).finish(report);
    }
    await pace.rest();
    index.judged(report);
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
    const [headline, ...lines] = verdictLines(report), counts = countLines(report), { fault } = report;
    const listed = fault && !fault.after && !part("file").files.length && this.index.data.rolls.some(({ place }) => place.roll === fault.place.roll);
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
    (await this.load()).open(Number(n));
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
