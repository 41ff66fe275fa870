// The chronicle's own data, checked and kept: the twin of readdata.go. It goes on past a fault, so that
// the index can list the later rolls as unchecked.

const storyPage = new RegExp(release.storyPage), isStoryPage = (file) => storyPage.test(file);

async function unzip(base64) {
  const stream = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}

// masked hides the spoilers of a roll's motive, and keeps the whole of it as covered: see event.Masked.
function masked(r) {
  const spoilers = /\|\|(.*?)\|\|/gs, motive = r.motive?.replace(spoilers, (_, text) => text && "▒▒▒");
  return motive === r.motive ? r : { ...r, motive, covered: r.motive.replace(spoilers, "$1") };
}

class Data {
  checker = new Checker();
  edition = {};
  chapter = { session: 0 };
  scene = "";
  names = new Map();
  rolls = [];
  byAction = new Map();

  // read takes the content of the next script element.
  async read(piece) {
    const { report } = this.checker;
    try {
      if (!report.doubt) (await unzip(piece)).split("\n").forEach((line) => line && this.line(line));
    } catch (error) {
      if (error instanceof Newer || typeof DecompressionStream === "undefined") throw error;
      report.doubt = "no_data";
    }
  }

  finish() {
    const { report } = this.checker;
    if (!report.records) report.doubt = "no_data";
    if (!report.doubt) this.checker.finish();
  }

  line(line) {
    const { checker } = this, seq = checker.report.records + 1, mark = line[0], rest = line.slice(1);
    if (mark === "@") return this.label(JSON.parse(rest));
    if (mark === "=") {
      if (!checker.report.fault && !toHex(checker.head).startsWith(rest)) checker.fail("broken_chain");
    } else if (mark === "-" || mark === "~") {
      const digest = parseHash(rest);
      if (!digest) throw new SyntaxError();
      if (mark === "-") checker.take({ seq, digest });
      else checker.pass({ seq, digest });
    } else this.keep(checker.take({ seq, body: line }), seq);
  }

  label({ edition, chapter, scene, names }) {
    if (edition) {
      this.edition = edition;
      this.checker.report.zone = edition.zone;
    } else if (chapter) {
      this.chapter = { ...chapter, page: isStoryPage(`${chapter.page}.html`) ? chapter.page : "" };
      this.checker.session = chapter.session;
    } else if (scene !== undefined) this.scene = scene;
    else if (this.edition.language === "en") Object.entries(names ?? {}).forEach(([name, shown]) => this.names.set(name, shown));
  }

  keep(e, seq) {
    if (e?.type === "secret-roll" || (e?.type === "roll" && !e.data.secret)) {
      const { chapter, scene, checker: { seal } } = this;
      const roll = { place: { roll: e.data.n, session: chapter.session, time: e.time }, seq, chapter, scene, seal, data: null, undone: false };
      this.rolls.push(roll);
      if (!this.byAction.has(e.action)) this.byAction.set(e.action, []);
      this.byAction.get(e.action).push(roll);
    }
    const latest = this.rolls.at(-1);
    if (e?.type === "roll" && latest) Object.assign(latest, { seq, by: e.by?.name ?? "", data: masked(this.translated(e.data)) });
    if (e?.type === "roll-terms" && latest?.data) latest.data = { ...latest.data, ...this.translated(e.data), veiled: false };
    if (e?.type === "undo") this.byAction.get(e.data.action)?.forEach((roll) => (roll.undone = true));
  }

  translated(r) {
    const fields = [[r, "label"], [r, "weapon"], ...[r.steps, r.terms, r.factors, r.against].flat().map((term) => [term, "name"])];
    for (const [holder, field] of fields) {
      if (this.names.has(holder?.[field])) holder[field] = this.names.get(holder[field]);
    }
    return r;
  }
}
