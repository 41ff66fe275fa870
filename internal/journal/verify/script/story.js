// What the story's pages say of the rolls, against the checked data: the twin of story.go.

class Story {
  fault = null;
  ahead = "";
  foreign = "";
  found = new Set();
  told = new Set();

  constructor({ rolls }, single) {
    [this.rolls, this.single] = [rolls, single];
  }

  // read takes the next of what pages.js has found in a file, and whether that is the last of it.
  read(file, items, last) {
    this.file = file;
    for (const item of items) {
      if (item.numbers) this.telling(item);
      else if (item.n) this.mention(item);
      else if (item.foreign > this.foreign) this.foreign = item.foreign;
    }
    if (!last) return;
    for (const roll of this.rolls) {
      if (!this.told.has(roll.place.roll) && this.owns(roll)) this.fail("story_omits", roll);
    }
    this.found.add(file);
    this.told = new Set();
  }

  owns({ chapter: { page } }) {
    return page && (this.single || `${page}.html` === this.file);
  }

  telling({ numbers, looks, text }) {
    const [n] = numbers, roll = n && this.roll(n);
    if (!n) this.fault ??= { record: 0, place: noPlace, kind: "story_adds", values: { Page: this.file } };
    else if (roll && (!this.owns(roll) || this.told.has(n))) this.fail("story_adds", roll);
    else if (roll && (numbers.some((other) => other !== n) || looks !== trueLooks(roll) || !tells(text, roll))) this.fail("story_differs", roll);
    this.told.add(n);
  }

  mention({ n, text }) {
    const roll = this.roll(n);
    if (roll && !mentions(text, roll)) this.fail("story_differs", roll);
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
    if (this.foreign) doubtStory(report, "foreign_page", this.foreign);
    for (const { chapter: { page } } of this.rolls) {
      if (page && (this.single || this.found.has(`${page}.html`))) report.count.told++;
      else if (page) doubtStory(report, "page_missing", `${page}.html`);
    }
  }
}

function trueLooks({ data, undone }) {
  if (!data) return "";
  return undone ? "undone" : ({ none: "", "double-critical": "critical" })[data.result] ?? data.result;
}

function doubtStory(report, doubt, page) {
  if (isIntact(report)) [report.doubt, report.subject] = [doubt, page];
}
