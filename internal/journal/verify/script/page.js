// The form. Whatever it shows is set as text, never as markup.

function start() {
  const part = (name) => document.getElementById(name ? `audit-${name}` : "audit");
  const words = JSON.parse(part().dataset.words), result = part("result"), button = part("check");
  const say = (id, values = {}) => words[id].replace(/\{(\w+)\}/g, (_, name) => values[name]);

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  function show(verdict, ...elements) {
    result.dataset.verdict = verdict;
    result.replaceChildren(...elements);
  }

  function showFault({ record, kind, values }, source) {
    const where = record ? say("first_bad", { Record: record }) + " " : "";
    show("broken", element("p", element("strong", say("broken"))), element("p", where + say(`fault.${kind}`, values)), source);
  }

  function showIntact({ records, rolls, count, pinned, unfinished }, source) {
    const counts = Object.entries(count).filter(([, n]) => n > 0);
    show("intact",
      element("p", element("strong", say("intact"))),
      element("p", say("totals", { Records: records, Rolls: rolls })),
      element("ul", ...counts.map(([name, n]) => element("li", say(`count.${name}`, { Count: n })))),
      unfinished ? element("p", say("unfinished")) : "",
      element("p", pinned ? say("pinned", { Record: pinned, Count: records - pinned }) : say("unpinned")),
      source);
  }

  async function check() {
    const pasted = part("seal").value, seals = parseSeals(pasted), [file] = part("file").files;
    if (pasted.trim() && !seals.length) return show("refused", element("p", say("page.no_seal")));

    const checker = new Checker(seals);
    const progress = () => {
      result.textContent = say("page.working", { Count: checker.records });
      return new Promise((resume) => setTimeout(resume));
    };
    await progress();
    if (file) await checkFile(checker, file, progress, (line) => say("page.bad_line", { Line: line }));
    else await checkPage(checker, part("data").textContent, progress);
    checker.finish();
    if (!file) checker.count.withheld = 0; // the page's data does not say which abridged records are secret

    const source = element("p", file ? say("page.of_file", { Name: file.name }) : say("page.of_page"));
    if (checker.fault) showFault(checker.fault, source);
    else showIntact(checker, source);
  }

  button.addEventListener("click", async () => {
    delete result.dataset.verdict;
    button.disabled = true;
    result.setAttribute("aria-busy", "true");
    try {
      await check();
    } catch (error) {
      const text = error instanceof Newer ? say("page.newer", { Record: error.message }) : say("page.failed", { Cause: error.message });
      show("refused", element("p", text));
    }
    button.disabled = false;
    result.removeAttribute("aria-busy");
  });
  part().hidden = false;
  part("inert").hidden = true;
}
