// What a roll of the index opens to: its dice, whether they check out, and what they were drawn from.

const statusWords = {
  checked: "verify.index.checked", manual: "verify.proof.manual", secret: "verify.index.secret_dice",
  sealed: "verify.index.sealed", lost: "verify.index.lost", unchecked: "verify.index.unchecked",
};

// cover says whether the reader's seal proves a roll, and if not, which seal would.
function cover({ place }, report) {
  if (place.roll <= provedRolls(report)) return [say("verify.index.covered")];
  const unknown = report.doubt === "unknown_seal" || report.doubt === "mistyped_seal";
  const why = say(unknown ? "verify.index.unknown_seal" : report.kept ? "verify.index.later" : "verify.index.uncovered");
  return [why, link("#audit-form", place.roll <= report.advised?.last.roll ? advice(report) : say("verify.need_seal"))];
}

// standing says first whether a roll is proved, since sound dice alone can be a careful forgery's.
function standing(roll, { unsealed: { fault }, report }) {
  const { status } = roll;
  if (status === "wrong") return [`❌ ${say(`verify.fault.${fault.kind}`, fault.values)}`];
  const belied = report.fault?.kind.startsWith("story_") && report.fault.place.roll === roll.place.roll;
  return [
    belied && say("verify.index.story_lies"), ...(fault ? [] : cover(roll, report)),
    say(statusWords[status]), roll.data?.veiled && say("verify.index.veiled"),
  ].filter(Boolean);
}

// diceLine boxes each die that counts.
function diceLine(r) {
  const parts = `${sum(r, (face) => `\0${face}\0`)} = ${score(r)}`.split("\0");
  return element("p.dice-line", ...parts.map((text, i) => (i % 2 ? element("kbd", text) : text)));
}

function sourceOf(roll) {
  const { data: r, seal, commitment, seed } = roll, drawn = r && !r.manual && r.pools?.length;
  const values = [
    ["verify.index.seal", seal], ["verify.index.commitment", drawn && commitment], ["verify.index.seed", drawn && seed],
  ].filter(([, value]) => value);
  const list = element("dl", ...values.flatMap(([id, value]) => [element("dt", say(id)), element("dd", element("code", value))]));
  if (!drawn || !seed) return [list];
  const dice = diceOf(r), mostFaces = 6;
  const first = Array.from({ length: Math.min(dice.length / 2, mostFaces) }, (_, i) => `${dice[2 * i + 1]} (d${dice[2 * i]})`);
  const recipe = say("verify.proof.recipe", { Roll: r.n, Faces: joined(", ", ...first, dice.length > 2 * mostFaces && "…") });
  return [list, element("details", element("summary", say("verify.index.by_hand")), element("p", recipe))];
}

function proofOf(roll, index) {
  const { data: r, chapter, place } = roll, by = r?.name && roll.by && say("verify.index.by", { Name: roll.by });
  const where = joined(" · ", chapter.title, roll.scene, roll.when, by);
  const inStory = chapter.page && link(`${index.single ? "" : `${chapter.page}.html`}#roll-${place.roll}`, say("verify.index.in_story"));
  return element("div",
    r ? diceLine(r) : "", r && remarks(r) ? element("p", remarks(r)) : "",
    element("p", where, inStory ? element("br") : "", inStory || ""),
    element("ul", ...standing(roll, index).map((line) => element("li", line))),
    ...sourceOf(roll));
}
