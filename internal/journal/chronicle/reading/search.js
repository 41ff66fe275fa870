// Searches a chronicle with no server. Package offline describes the index; search/query.go and rank.go are
// the twins of parse and score.
(() => {
  "use strict";

  const form = document.getElementById("search"), list = document.getElementById("found");
  const status = document.getElementById("search-status"), more = document.getElementById("search-more");
  const say = form.dataset, small = new Set(say.small.split(" "));
  const perPage = 10, piecesPerPage = 16, snippetLength = 220, [roll, entry] = [1, 2];

  // A page in a folder may not fetch, so each piece is a script. A single file has them in templates.
  let pieces = new Map();
  const packed = (name) => document.querySelector(`template[data-piece="${name}"]`)?.content.textContent ?? new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `search/${name}.js`, onload: () => resolve(script.dataset.piece), onerror: reject });
    script.addEventListener("load", () => script.remove());
    document.head.append(script);
  });
  async function unpack(name) {
    const bytes = Uint8Array.from(atob(await packed(name)), (c) => c.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }
  const piece = (name) => pieces.get(name) ?? pieces.set(name, unpack(name)).get(name);

  const fold = (text) => text.normalize("NFKD").replace(/[\p{Mn}\p{Cf}]/gu, "").toLowerCase();
  const wordsOf = (text) => fold(text).match(/[\p{L}\p{Nd}]+/gu) ?? [];
  const keyOf = (text) => ` ${wordsOf(text).join(" ")} `;

  function termOf(word) {
    const term = { forms: [word], start: word.length >= 3 && /\p{L}/u.test(word) && word };
    for (const pair of term.start ? [["", "s"], ["", "es"], ["z", "ces"], ["y", "ies"]] : []) {
      pair.forEach((ending, i) => {
        const form = word.slice(0, word.length - ending.length) + pair[1 - i];
        if (word.endsWith(ending) && form.length >= 3) term.forms.push(form);
      });
    }
    return term;
  }
  // fit is 2 for one of a term's forms, 1 for a word that it starts, and otherwise 0.
  const fit = (term, word) => (term.forms.includes(word) ? 2 : term.start && word.startsWith(term.start) ? 1 : 0);

  function parse(typed) {
    const query = { phrases: [], speaker: wordsOf(form.elements.who.value), session: form.elements.session.value };
    const rest = fold(typed.replace(/[“”«»„]/g, '"')).replace(/(?:^|\s)(de|por|by|from|sesion|session): ?("[^"]*"?|\S*)|"([^"]*)"?/g, (_, filter, value, phrase) => {
      if (!filter && wordsOf(phrase).length) query.phrases.push(keyOf(phrase));
      else if (filter?.startsWith("ses")) query.session = wordsOf(value).join("");
      else if (filter) query.speaker.push(...wordsOf(value));
      return " ";
    });
    const loose = wordsOf(rest), quoted = query.phrases.flatMap(wordsOf), telling = loose.filter((word) => !small.has(word));
    query.terms = (telling.length + quoted.length ? telling : loose).map(termOf);
    query.quoted = (quoted.some((word) => !small.has(word)) ? quoted.filter((word) => !small.has(word)) : quoted).map((word) => ({ forms: [word] }));
    query.count = loose.length + quoted.length + query.speaker.length;
    return query;
  }

  // having returns the fit of a term in each doc that has it: in its text, or with the mark "@" in whose it is.
  async function having(index, term, mark) {
    const ranges = [...term.forms.map((form) => [form, form]), ...term.start ? [[term.start, term.start + "\uffff"]] : []];
    const wanted = index.words.flatMap((first, n) => (ranges.some(([from, to]) => first <= mark + to && !(index.words[n + 1] <= mark + from)) ? [`w${n}`] : []));
    const fits = new Map();
    for (const words of await Promise.all(wanted.map(piece))) {
      for (const [word, gaps] of Object.entries(words)) {
        const how = word.startsWith(mark) && fit(term, word.slice(mark.length));
        let id = -1;
        if (how) for (const gap of gaps) fits.set(id += gap + 1, Math.max(fits.get(id) ?? 0, how));
      }
    }
    return fits;
  }

  // candidates returns the docs that have all of a query's words, best first. Its phrases are yet to be checked.
  async function candidates(index, query) {
    const both = (term) => Promise.all([having(index, term, ""), having(index, term, "@")]);
    const [terms, quoted, speaker] = await Promise.all([
      Promise.all(query.terms.map(both)), Promise.all(query.quoted.map(both)),
      Promise.all(query.speaker.map((word) => having(index, { forms: [word], start: word }, "@"))),
    ]);
    const found = [];
    let id = 0;
    index.docs.forEach(([count, session, kind], n) => {
      const whose = kind === entry ? [0, 12, 16] : [0, 2, 3], points = ([text, who]) => Math.max([0, 4, 8][text.get(id) ?? 0], whose[who.get(id) ?? 0]);
      const allowed = kind === entry ? query.session === "" && speaker.length === 0 : query.session === "" || Number(query.session) === session;
      for (let at = 0; at < count; at++, id++) {
        if (!allowed || !terms.every(points) || !quoted.every(points) || !speaker.every((fits) => fits.has(id))) continue;
        found.push({ id, n, at, session, kind, score: [...terms, ...quoted].reduce((sum, term) => sum + points(term), [0, -200, 1][kind]) });
      }
    });
    return found.sort((a, b) => b.score - a.score || (a.kind === entry ? a.id - b.id : b.id - a.id));
  }

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  // snippet keeps a roll whole, since the audit compares whatever links to one.
  function snippet(text, query, whole) {
    const parts = text.split(/([\p{L}\p{N}][\p{L}\p{N}\p{M}]*)/u), sought = (part) => [...query.terms, ...query.quoted].some((term) => fit(term, fold(part)));
    const first = parts.findIndex(sought), from = !whole && text.length > snippetLength && first > 24 ? first - 12 : 0, shown = from ? ["…"] : [];
    let room = whole ? Infinity : snippetLength;
    for (const part of parts.slice(from)) {
      if ((room -= part.length) < 0) return [...shown, "…"];
      shown.push(sought(part) ? element("mark", {}, part) : part);
    }
    return shown;
  }

  function row(index, query, { session, kind }, [whose, text, href]) {
    const where = kind === entry ? say.wiki : index.sessions.find(([n]) => Number(n) === session)?.[1];
    const label = kind === entry ? [element("b", {}, whose), text && ": "] : [];
    return element("li", {}, element("i", { className: "when" }, kind === entry ? where : `${where} · ${whose}`),
      element("a", { href }, ...label, ...snippet(text, query, kind === roll)));
  }

  let current;
  async function showMore(search) {
    const { index, query, found } = search, rows = [], limit = pieces.size + piecesPerPage;
    while (search.next < found.length && rows.length < perPage && pieces.size < limit) {
      found.slice(search.next, search.next + perPage - rows.length).forEach(({ n }) => pieces.size < limit && piece(`d${n}`).catch(() => {}));
      const ready = found.slice(search.next).findIndex(({ n }) => !pieces.has(`d${n}`));
      for (const end = ready < 0 ? found.length : search.next + ready; search.next < end && rows.length < perPage; search.next++) {
        const hit = found[search.next], doc = (await piece(`d${hit.n}`))[hit.at];
        if (search !== current) return;
        const has = (phrase) => keyOf(doc[1]).includes(phrase) || (hit.kind === entry && doc[3].includes(phrase));
        if (doc && query.phrases.every(has)) rows.push(row(index, query, hit, doc));
      }
    }
    list.append(...rows);
    more.hidden = search.next === found.length;
    const unsure = query.phrases.length > 0, count = unsure ? list.children.length : found.length;
    status.textContent = (unsure && !more.hidden ? say.some : count === 0 ? say.none : count === 1 ? say.one : say.many).replace("#", count);
  }

  async function attempt(work) {
    more.hidden = true;
    try {
      await work();
    } catch {
      status.textContent = say.failed;
    }
  }

  function offer(index) {
    const { session, who } = form.elements;
    if (session.length === 1) session.append(...index.sessions.map(([n, name]) => new Option(name, n)));
    if (who.length === 1) who.append(...index.speakers.map((name) => new Option(name)));
  }

  // A live site's index changes, so each search starts afresh and leaves the saving to the browser's cache.
  async function run() {
    const search = current = { query: parse(form.elements.q.value), next: 0 }, { count, session } = search.query;
    list.replaceChildren();
    status.textContent = count > Number(say.most) ? say.long : "";
    if (count > Number(say.most) || (count === 0 && session === "")) return;
    status.textContent = say.working;
    pieces = new Map();
    search.index = await piece("index");
    search.found = await candidates(search.index, search.query);
    if (search === current) await showMore(search);
  }

  // The query is kept in the page's history, so that coming back from a result finds it again.
  const fields = ["q", "session", "who"];
  function submit(event) {
    event.preventDefault();
    history.replaceState(fields.map((name) => form.elements[name].value), "");
    attempt(run);
  }
  form.addEventListener("submit", submit);
  form.addEventListener("change", (event) => event.target.matches("select") && submit(event));
  more.addEventListener("click", () => attempt(() => showMore(current)));
  addEventListener("DOMContentLoaded", () => attempt(async () => {
    offer(await piece("index"));
    if (!Array.isArray(history.state)) return;
    fields.forEach((name, i) => (form.elements[name].value = history.state[i]));
    await run();
  }));
  form.hidden = false;
})();
