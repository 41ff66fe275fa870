// The checks run in a worker, made from this same script, so that they never freeze the page.

// worded adds a report's verdict, since even a first date can take a phone a tenth of a second to word.
const worded = (report) => ({ ...report, lines: verdictLines(report) });

// Jobs are what the page can ask of the worker. It asks for one file or story at a time.
class Jobs {
  data = new Data();

  async readData(piece) {
    await this.data.read(piece);
    return this.data.rolls.length;
  }

  finishData() {
    this.data.finish();
    this.search = new Search(this.data);
    return this.judge([]);
  }

  offered(name, session) {
    return this.search.offered(name, session);
  }

  find(query, from, to) {
    return this.search.find(query, from, to);
  }

  parseSeals(pasted) {
    return parseSeals(pasted);
  }

  // beginStory returns the pages that must tell rolls.
  beginStory(single) {
    this.story = new Story(this.data, single);
    return [...new Set(this.data.rolls.map(({ chapter }) => chapter.page))].filter(Boolean).map((page) => `${page}.html`);
  }

  readStory(file, items, last) {
    this.story.read(file, items, last);
  }

  judge(kept, withStory) {
    const report = judge(this.data.checker, kept);
    if (withStory) this.story.finish(report);
    return worded(report);
  }

  beginFile() {
    this.file = new Export();
  }

  // readFile reports whether the rest of the file can make no difference.
  readFile(bytes) {
    this.file.read(new Uint8Array(bytes));
    return Boolean(this.file.settled);
  }

  judgeFile(kept) {
    return worded(judge(this.file.finish(), kept));
  }
}

function work() {
  const jobs = new Jobs();
  onmessage = async ({ data: { id, job, args } }) => {
    try {
      postMessage({ id, value: await jobs[job](...args) });
    } catch (error) {
      postMessage({ id, failure: error instanceof Newer ? say("verify.page.newer") : failed(error) });
    }
  };
}

const failed = (error) => say("verify.page.failed", { Cause: error.message ?? "Worker" });

// Failure is an error that is worded for the reader.
class Failure extends Error {}

// startWorker returns the function that asks for a job, by name, and gives its result.
function startWorker(source) {
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))), waiting = new Map();
  const broken = new Promise((_, reject) => (worker.onerror = (error) => reject(new Failure(failed(error)))));
  let asked = 0;
  worker.onmessage = ({ data: { id, value, failure } }) => {
    const { resolve, reject } = waiting.get(id);
    waiting.delete(id);
    if (failure) reject(new Failure(failure));
    else resolve(value);
  };
  return (job, ...args) => Promise.race([broken, new Promise((resolve, reject) => {
    waiting.set(++asked, { resolve, reject });
    worker.postMessage({ id: asked, job, args });
  })]);
}
