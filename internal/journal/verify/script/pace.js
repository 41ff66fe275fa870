// Long work takes turns with the page, so that it never freezes.

// Cancelled is thrown into work that nobody wants any more.
class Cancelled extends Error {}

const turnMs = 12, reportMs = 200;

class Pace {
  cancelled = false;
  turnEnds = 0;
  nextReport = 0;
  // progress returns how far the work has got, in words. Each stage sets its own.
  progress = () => say("verify.page.working");

  constructor(show) {
    this.show = show;
  }

  // due is set once the work must await rest().
  get due() {
    return performance.now() > this.turnEnds;
  }

  async rest() {
    if (!this.cancelled && performance.now() > this.nextReport) {
      this.nextReport = performance.now() + reportMs;
      this.show(this.progress());
    }
    // A timer would be slowed to one a second in a tab that is out of sight.
    await new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resume(port1.close());
      port2.postMessage(null);
    });
    if (this.cancelled) throw new Cancelled();
    this.turnEnds = performance.now() + turnMs;
  }
}
