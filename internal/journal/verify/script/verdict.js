// What the seals kept from the chat prove, and the words for it: the twin of kept.go, verdict.go and text.go.

const sealDigits = 64, shownDigits = 8;
const digitRuns = (text) => text.match(/[0-9a-f]{32,}/g) ?? [];
const parseSeals = (text) => digitRuns(text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ""));
const holds = (kept, digits) => kept.some((run) => run.includes(digits));
const resembles = (kept, seal) => seal.hash.match(/.{16}/g).some((quarter) => holds(kept, quarter));
const provedRolls = (report) => report.kept?.last.roll ?? 0;
const verdictOf = (report) => (report.fault ? "forged" : report.doubt ? "unproved" : "proved");
const isIntact = (report) => !report.fault && ["", "no_rolls", "no_seal", "early_seal", "no_seeds"].includes(report.doubt);

function without(kept, hashes) {
  const whole = hashes.filter((hash) => hash?.length === sealDigits);
  return digitRuns(whole.reduce((text, hash) => text.replaceAll(hash, " "), kept.join(" ")));
}

function hiddenSeal({ bodiless }, kept) {
  for (const run of kept) {
    for (let at = 0; at + sealDigits <= run.length; at++) {
      const hidden = bodiless.get(hashKey(parseHash(run.slice(at, at + sealDigits))));
      if (hidden) return { record: hidden.seq, place: hidden.after, after: true, kind: "hidden_seal" };
    }
  }
  return null;
}

// judge returns a finished checker's report, with what the kept seals make of it.
function judge(checker, kept) {
  const r = { ...checker.report, count: { ...checker.report.count } }, latest = checker.seals.at(-1);
  let unknown = kept;
  for (const seal of checker.seals.filter(({ hash }) => holds(kept, hash))) {
    [r.kept, unknown] = [seal, without(unknown, [seal.hash, ...seal.values])];
  }
  r.fault ??= hiddenSeal(checker, unknown);
  if (r.fault || r.doubt) return r;
  if (latest?.last.roll > provedRolls(r)) r.advised = latest;
  const like = checker.seals.find((seal) => resembles(unknown, seal));
  if (like) [r.doubt, r.advised] = ["mistyped_seal", like];
  else if (unknown.length) r.doubt = "unknown_seal";
  else if (!r.rolls) r.doubt = "no_rolls";
  else if (!r.kept) r.doubt = "no_seal";
  else if (!provedRolls(r)) r.doubt = "early_seal";
  else if (r.kept.lost && r.kept.lost >= r.kept.checked) r.doubt = "no_seeds";
  return r;
}

const sessionName = (n) => (n ? say("verify.session", { Session: n }) : say("verify.no_session"));
const when = (r, place) => `${sessionName(place.session)}, ${date(place.time, r.zone)}`;

function advice({ advised, zone }) {
  if (!advised) return say("verify.need_seal");
  const posted = `${sessionName(advised.session)}, ${dateTime(advised.time, zone)}`;
  return say("verify.use_seal", { Start: advised.hash.slice(0, shownDigits), When: posted });
}

// verdictLines returns the headline, and then what it means and what to do next.
const verdictLines = (r) => ({ forged: forgedLines, unproved: unprovedLines, proved: provedLines })[verdictOf(r)](r);

function provedLines(r) {
  const { last, lost } = r.kept, later = r.rolls - last.roll;
  const lines = [say("verify.proved", { Roll: last.roll, Rolls: r.rolls, When: when(r, last) }), say("verify.proved_means")];
  if (lost) lines.push(say("verify.proved_but", { Count: lost }));
  if (later) lines.push(say("verify.later", { Count: later }), advice(r));
  return lines;
}

function forgedLines(r) {
  const { place, after, kind, values, record } = r.fault;
  const named = after ? "verify.forged_after" : "verify.forged_roll";
  const headline = place.roll ? say(named, { Roll: place.roll, When: when(r, place) }) : say("verify.forged");
  const lines = [headline, say(`verify.fault.${kind}`, values), say("verify.forged_next")];
  return record ? [...lines, say("verify.record", { Record: record })] : lines;
}

function unprovedLines(r) {
  const lines = [say(`verify.doubt.${r.doubt}`), say(`verify.why.${r.doubt}`, { Subject: r.subject })];
  if (["unknown_seal", "mistyped_seal", "no_seal", "early_seal"].includes(r.doubt)) lines.push(advice(r));
  if (r.doubt === "unknown_seal" && r.advised) lines.push(say("verify.or_rewritten"));
  if (provedRolls(r)) lines.push(say("verify.even_so", { Roll: provedRolls(r), When: when(r, r.kept.last) }));
  return lines;
}

// countLines returns nothing where the counts would be incomplete.
function countLines(r) {
  if (r.fault || !r.rolls || r.doubt === "bad_line" || r.doubt === "no_data") return [];
  return Object.entries(r.count).filter(([, n]) => n).map(([name, n]) => say(`verify.count.${name}`, { Count: n }));
}
