// Opens everything on the page that folds, and returns what is wrong with it.
(() => {
  const faults = [];
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  document.querySelectorAll(".spoiler input").forEach((box) => (box.checked = true));

  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push(`scrolls sideways: ${root.scrollWidth} pixels`);
  if (!root.lang || !document.title) faults.push("lacks a language or a title");
  if (getComputedStyle(document.body).maxWidth === "none") faults.push("has no style");
  for (const image of document.images) {
    const waiting = image.loading === "lazy" && !image.complete;
    if ((!waiting && !image.naturalWidth) || !image.alt) faults.push(`image ${image.src.slice(0, 80)} is broken or has no description`);
  }
  for (const link of document.querySelectorAll('a[href^="#"]')) {
    if (!document.getElementById(link.hash.slice(1))) faults.push(`nothing is at ${link.hash}`);
  }

  // Contrast as WCAG 2 defines it, against every opaque colour of the nearest background.
  const opaque = (css) => [...css.matchAll(/rgb\((\d+), (\d+), (\d+)\)/g)].map((match) => match.slice(1).map(Number));
  const linear = (c) => (c / 255 <= 0.04045 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const backgrounds = (element) => {
    const style = getComputedStyle(element);
    const solid = opaque(style.backgroundColor);
    return [...opaque(style.backgroundImage), ...(solid.length ? solid : backgrounds(element.parentElement))];
  };
  for (const element of document.querySelectorAll("body :not(script, title, desc)")) {
    if (![...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) continue;
    const ink = luminance(opaque(getComputedStyle(element).color)[0]);
    for (const paper of backgrounds(element).map(luminance)) {
      const ratio = Math.max(ink, paper) / Math.min(ink, paper);
      if (ratio < 4.5) faults.push(`contrast ${ratio.toFixed(2)}: ${element.textContent.slice(0, 40)}`);
    }
  }
  return faults;
})();
