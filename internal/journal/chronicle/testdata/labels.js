// Returns what makes the luck page's charts, and the figures under them, hard to read.
(() => {
  const smallestType = 11.5, leastGap = 4, faults = [];
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  const charts = document.querySelectorAll(".luck-chart");
  if (!charts.length) faults.push("there are no charts");

  const touch = (a, b) => a.left < b.right + leastGap && b.left < a.right + leastGap && a.top < b.bottom && b.top < a.bottom;
  for (const chart of charts) {
    const fault = (what) => faults.push(`${chart.querySelector("title").textContent}: ${what}`);
    const frame = chart.getBoundingClientRect(), labels = [...chart.querySelectorAll("text")];
    if (!labels.length) fault("has no labels");
    labels.forEach((label, i) => {
      const box = label.getBoundingClientRect(), text = label.textContent;
      const size = parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a;
      if (size < smallestType) fault(`${text} is set in ${size.toFixed(1)} pixels`);
      if (box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom) fault(`${text} is cut off`);
      for (const other of [...labels.slice(i + 1), ...chart.querySelectorAll("rect")]) {
        if (touch(box, other.getBoundingClientRect())) fault(`${text} runs into ${other.textContent || "the plot"}`);
      }
    });
    const figure = chart.closest(".chart");
    if (figure.querySelector("table").offsetWidth > figure.offsetWidth) fault("its figures are wider than the page");
  }
  return faults;
})();
