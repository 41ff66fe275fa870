// The table's words for dates and rolls: the twin of package locale and of rollwords.go.

const figure = (n) => String(n).replace("-", "−");
const joined = (separator, ...parts) => parts.filter(Boolean).join(separator);

function say(id, values = {}) {
  const shown = (value) => (typeof value === "number" ? figure(value) : value);
  return (release.words[id] ?? `⟦${id}⟧`).replace(/\{\.(\w+)\}/g, (_, name) => shown(values[name]));
}

const clocks = new Map();

// localTime returns the parts of a time in a zone, or in UTC if the browser does not know that one.
function localTime(time, zone) {
  const fields = { year: "numeric", month: "numeric", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
  try {
    if (!clocks.has(zone)) clocks.set(zone, new Intl.DateTimeFormat("en-US", { ...fields, timeZone: zone || "UTC" }));
  } catch {
    return localTime(time, "UTC");
  }
  return Object.fromEntries(clocks.get(zone).formatToParts(Date.parse(time) || 0).map(({ type, value }) => [type, value]));
}

function date(time, zone) {
  const { year, month, day } = localTime(time, zone);
  return say("format.date", { Day: day, Month: say(`month.${month}`), Year: year });
}

function dateTime(time, zone) {
  const { hour, minute } = localTime(time, zone);
  return `${date(time, zone)}, ${hour}:${minute}`;
}

const rollNumber = (n) => say("roll.number") + n;
const roller = ({ data, by }) => data.name || by;
const termName = (term) => term.name || say(`source.${term.source}`);
const termsTotal = (terms) => add(terms.map((term) => term.value));
const outcome = (r) => (r.result === "none" ? figure(r.total) : say(`result.${r.result}`));
const icon = (r) => ({ critical: "🌟", "double-critical": "🌟", fumble: "💥" })[r.result] ?? "";
const undoneMark = (roll) => (roll.undone ? say("chronicle.roll.undone") : "");

const onSomeone = (r) => r.purpose === "spell" || r.purpose === "treatment";

// action says what was rolled, but not at whom or with what.
function action(r) {
  if (r.purpose === "state") return `${say(`kind.${r.kind}`)} (${r.label})`;
  if (onSomeone(r)) return r.label;
  if (r.purpose) return say(`purpose.${r.purpose}`);
  return ["skill", "attribute", "free"].includes(r.kind) ? r.label : say(`kind.${r.kind}`);
}

function what(r) {
  if (!r.purpose && r.kind === "damage" && !r.weapon && !r.target) return `${action(r)} ${r.label}`;
  const aimed = r.kind === "attack" || r.kind === "damage" || onSomeone(r);
  return joined(" ", action(r), r.target && `${say(aimed ? "roll.at" : "roll.versus")} ${r.target}`,
    r.weapon && r.kind === "attack" && `${say("roll.with")} ${r.weapon}`);
}

function score(r) {
  const against = r.against ?? [], goal = r.rival ?? (against.length ? termsTotal(against) : null);
  let text = goal === null ? figure(r.total) : `${figure(r.total)} ${say("roll.versus")} ${figure(goal)}`;
  if (against.length > 1) text += ` (${signed(termParts(against))})`;
  else if (against.length && against[0].source !== "number") text += ` (${termName(against[0])})`;
  const failed = r.result === "failure" || r.result === "fumble", [pool, ...others] = r.pools ?? [];
  const enough = goal === null || r.total > goal || (r.total === goal && r.rival === undefined);
  if (failed && enough && pool?.mode === "target" && !others.length) text += ` · ${say("roll.natural", { Face: counted(pool)[0] })}`;
  return text;
}

// termParts writes an attribute that counts several times as a product.
function termParts(terms) {
  const runs = [];
  for (const term of terms) {
    const run = runs.at(-1);
    if (term.source === "attribute" && JSON.stringify(run?.[0]) === JSON.stringify(term)) run.push(term);
    else runs.push([term]);
  }
  return runs.map(([term, ...again]) => [
    term.value < 0, joined(" ", term.source !== "number" && termName(term), String(Math.abs(term.value)), again.length && `× ${again.length + 1}`),
  ]);
}

const signed = (parts) => parts.map(([negative, text], i) => (i ? (negative ? " − " : " + ") : negative ? "−" : "") + text).join("");

// faces writes a pool's dice, with mark around each one that counts.
function faces({ count, sides, mode, keep = 0, explode, faces }, mark) {
  if (mode === "sum") return faces.map((face) => mark(explode && face === sides ? `${face}!` : face)).join(" ");
  const counts = (at) => (mode === "highest" ? at >= count - keep : mode === "lowest" ? at < keep : at === keep);
  const throws = Array.from({ length: faces.length / count }, (_, i) => rising(faces.slice(i * count, (i + 1) * count)));
  return throws.map((dice) => dice.map((face, at) => (counts(at) ? mark(face) : face)).join(" ")).join(" ↻ ");
}

function sum(r, mark = (face) => `[${face}]`) {
  const parts = [...(r.pools ?? []).map((pool) => [pool.negative, faces(pool, mark)]), ...termParts(r.terms ?? [])];
  const veiled = r.veiled && reckon(r) !== r.total, factors = r.factors ?? [];
  let text = signed(parts) + (veiled ? " + …" : "");
  if ((factors.length || r.halved) && ((r.pools?.length ?? 0) + (r.terms?.length ?? 0) > 1 || veiled)) text = `(${text})`;
  const times = (factor) => ` × ${figure(factor.value)}${factor.source === "number" ? "" : ` (${termName(factor)})`}`;
  return text + factors.map(times).join("") + (r.halved ? " ÷ 2" : "");
}

function remarks(r) {
  const steps = (r.steps ?? []).map((step) => `${step.value < 0 ? "↓" : "↑"} ${termName(step)}`);
  return joined(" · ", r.triple && say("roll.triple"), r.replaces && say("roll.replaces") + rollNumber(r.replaces), steps.join(", "), r.manual && say("roll.manual"));
}

function rollLine(roll) {
  const r = roll.data;
  if (!r) return say("chronicle.roll.secret");
  const line = `${joined(" · ", roller(roll), what(r))}: ${joined(", ", outcome(r), r.result !== "none" && score(r))}`;
  return joined(" — ", joined(" · ", line, undoneMark(roll)), r.motive);
}

const bare = (text) => text.replace(/(?:[^\p{L}\p{N}\p{So}\p{Sm}[\]!]|[=★✋🎲\ufffd])+/gu, " ").trim();
let notes;

function gist(...parts) {
  notes ??= ["chronicle.hidden.gm", "chronicle.hidden.player", "chronicle.roll.revealed", "chronicle.roll.proof"].map((id) => bare(say(id)));
  const text = notes.reduce((rest, note) => rest.replaceAll(note, " "), bare(parts.join(" ").replace(/\d\d:\d\d/g, " ")));
  return text.replace(/ +/g, " ").trim().replaceAll("] [", " ");
}

function tells(text, roll) {
  const r = roll.data, number = rollNumber(roll.place.roll);
  if (!r) return gist(text) === gist(rollLine(roll), number);
  return gist(text) === gist(roller(roll), what(r), outcome(r), icon(r), undoneMark(roll), r.motive, sum(r), score(r), remarks(r), r.covered ?? "", number);
}

function mentions(text, roll) {
  const r = roll.data, number = rollNumber(roll.place.roll), said = gist(text);
  if (said === gist(number, rollLine(roll))) return true;
  const forms = r
    ? [[outcome(r), undoneMark(roll)], [roller(roll), what(r), outcome(r), r.motive], [what(r), outcome(r), score(r), r.motive]]
    : [[rollLine(roll), number]];
  return forms.some((form) => said === gist(...form));
}
