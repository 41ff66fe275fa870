// Pace tells the page's own long work when to hand over what it has, and says how far it has got.

const turnMs = 10, reportMs = 200;

class Pace {
  turnEnds = 0;
  nextReport = 0;
  // progress returns how far the work has got, in words. Each stage sets its own.
  progress = () => say("verify.page.working");

  constructor(show) {
    this.show = show;
  }

  // due is set once the work must wait for something, so that the page can answer.
  get due() {
    return performance.now() > this.turnEnds;
  }

  newTurn() {
    const now = performance.now();
    this.turnEnds = now + turnMs;
    if (now < this.nextReport) return;
    this.nextReport = now + reportMs;
    this.show(this.progress());
  }
}
