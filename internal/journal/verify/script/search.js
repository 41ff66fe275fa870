// Finding rolls in the checked data.

const folded = (text) => text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
const byLabel = (a, b) => (folded(a[1]) < folded(b[1]) ? -1 : 1);

// Each filter gives the choices that a roll passes, as [value, label].
const filters = {
  who: ({ data, by }) => (data ? [[data.character ? `character ${data.character}` : `person ${by}`, data.name || by]] : []),
  skill({ data }) {
    if (!data) return [];
    const named = data.kind === "attack" && !data.purpose && data.label ? [data.label] : [];
    return [data.kind === "free" ? say("verify.index.free") : action(data), ...named].map((name) => [name, name]);
  },
  outcome({ data, undone }) {
    if (!data) return [["secret", say("verify.index.secret")]];
    const result = data.result === "double-critical" ? "critical" : data.result;
    return [
      [result, say(`result.${result}`)], data.secret && ["secret", say("verify.index.secret")],
      undone && ["undone", say("verify.index.undone")], data.manual && ["manual", say("verify.index.manual")],
    ].filter(Boolean);
  },
  session: ({ chapter }) => [[String(chapter.session), chapter.title || sessionName(chapter.session)]],
  scene: ({ scene }) => (scene ? [[scene, scene]] : []),
};

const seedOf = ({ data, seal }) => (data?.secret ? seal.secret : seal.open);

// diceStatus says what the check made of a roll's dice.
function diceStatus(roll, { report: { fault, doubt }, seal }) {
  if (fault && !fault.after && fault.record === roll.seq) return "wrong";
  if (fault && fault.record <= roll.seq) return "unchecked";
  if (roll.data?.manual) return "manual";
  if (roll.data && seedOf(roll).seed) return "checked";
  if (!roll.data || roll.data.secret) return "secret";
  if (fault || doubt) return "unchecked";
  return roll.seal === seal ? "sealed" : "lost";
}

// wordable leaves out the data of a forged roll that has not even a roll's shape.
function wordable(roll) {
  try {
    if (roll.data) [sum, score, remarks, diceOf].forEach((word) => word(roll.data));
    return roll;
  } catch {
    return { ...roll, data: null };
  }
}

const searched = (entry) => (entry.text ??= folded(joined(" ", rollLine(wordable(entry.roll)), entry.roll.by)));

class Search {
  entries = [];
  choices = Object.fromEntries(Object.keys(filters).map((name) => [name, new Map()]));

  constructor(data) {
    this.checker = data.checker;
    data.rolls.forEach((roll) => this.add(roll));
  }

  add(roll) {
    const entry = { roll, passes: [] };
    for (const [name, choicesOf] of Object.entries(filters)) {
      for (const [value, label] of choicesOf(roll)) {
        this.choices[name].set(String(value), String(label));
        entry.passes.push(`${name} ${value}`);
      }
    }
    this.entries.push(entry);
  }

  // offered returns a filter's choices. The scenes are those of a session, if one is given.
  offered(name, session) {
    if (name === "session") return [...this.choices.session];
    if (name !== "scene") return [...this.choices[name]].sort(byLabel);
    const played = this.entries.filter(({ passes }) => !session || passes.includes(`session ${session}`));
    return [...new Map(played.flatMap(({ roll }) => filters.scene(roll)))];
  }

  // find takes some choices, as "filter value", and words or a roll's number. It returns a stretch of the rolls that pass.
  find({ chosen, typed }, from, to) {
    const text = folded(typed), words = text.split(/\s+/), number = Number(/^(?:#|n[º°o.]*)?\s*(\d+)$/.exec(text)?.[1]);
    const matches = (entry) => (number ? entry.roll.place.roll === number : !text || words.every((word) => searched(entry).includes(word)));
    const found = this.entries.filter((entry) => chosen.every((choice) => entry.passes.includes(choice)) && matches(entry));
    return { count: found.length, all: this.entries.length, rolls: found.slice(from, to).map(({ roll }) => this.withProof(wordable(roll))) };
  }

  withProof(roll) {
    const { commitment, seed } = seedOf(roll), when = dateTime(roll.place.time, this.checker.report.zone);
    return { ...roll, seal: roll.seal.hash, commitment, seed, status: diceStatus(roll, this.checker), when };
  }
}
