// The checker: the twin of checker.go, rolls.go and seals.go, which give the reasons.

// Newer is thrown at a record that only a later release can read.
class Newer extends Error {}

const noPlace = { roll: 0 };
const sealedSeed = (commitment) => ({ commitment, seed: null, pending: [] });
const sealAt = (seq, data) => ({ seq, open: sealedSeed(data.open), secret: sealedSeed(data.secret) });
// hashKey is enough of a hash to tell it from the others of a log.
const hashKey = (hash) => hash.slice(0, 6).reduce((key, byte) => key * 256 + byte, 0);

// decode returns a body's event, or null.
function decode(body) {
  try {
    const e = JSON.parse(body);
    const whole = typeof e.type === "string" && typeof e.data === "object" && e.data !== null;
    return whole && e.v >= 1 && (e.audience === "table" || e.audience === "gm") ? e : null;
  } catch {
    return null;
  }
}

const isNewer = (e) => !Object.hasOwn(release.versions, e.type) || e.v > release.versions[e.type] || (e.type === "campaign" && e.data.format > 1);

class Checker {
  report = {
    fault: null, doubt: "", subject: "", zone: "UTC", records: 0, withheld: 0, unfinished: false, rolls: 0,
    count: { checked: 0, secret: 0, manual: 0, sealed: 0, lost: 0, veiled: 0, told: 0, photos: 0 },
  };
  head = new Uint8Array(32);
  session = 0;
  now = "";
  here = noPlace;
  last = noPlace;

  bodiless = new Map();
  firstWithheld = null;
  withheldRun = 0;
  trail = 0;
  photos = new Set();

  seals = [];
  seal = sealAt(0, {});
  announced = null;
  veiled = null;
  unseen = new Map();

  note(fault) {
    const known = this.report.fault;
    if (!known || (fault.record && fault.record < known.record)) this.report.fault = fault;
  }

  failRoll({ seq, place }, kind, values) {
    this.note({ record: seq, place, kind, values });
  }

  failAfter(record, place, kind) {
    this.note({ record, place, kind, after: true });
  }

  fail(kind) {
    this.note({ record: this.report.records, place: this.here.roll ? this.here : this.last, kind, after: !this.here.roll });
  }

  get settled() {
    return this.report.fault && !this.seal.open.pending.length && !this.seal.secret.pending.length;
  }

  // take checks the next record, and returns its event if it has one. A chronicle's data has no hash,
  // and a digest only in place of a body.
  take(record) {
    const hasBody = record.body !== undefined, e = hasBody ? decode(record.body) : null;
    if (!this.report.fault) {
      this.locate(e);
      this.link(record);
    }
    if (this.report.fault) this.seedAfterFault(e);
    else if (!hasBody) this.withhold();
    else if (e && isNewer(e)) throw new Newer();
    else {
      try {
        this.event(e);
      } catch {
        this.fail("not_an_event");
      }
      this.withheldRun = 0;
    }
    return e;
  }

  pass(record) {
    if (this.report.fault) return;
    this.locate(null);
    this.link(record);
    this.completesPrevious({});
    this.withheldRun = 0;
  }

  locate(e) {
    if (e) this.now = e.time;
    const isRoll = e?.type === "roll" || e?.type === "secret-roll";
    this.here = isRoll ? this.place(this.announced?.place.roll ?? this.report.rolls + 1) : noPlace;
  }

  place(roll) {
    return { roll, session: this.session, time: this.now };
  }

  link({ seq, digest, hash, body }) {
    const expected = ++this.report.records, sum = body === undefined ? digest : sha256(body);
    this.head = sha256(this.head, sum);
    if (seq !== expected) this.failAfter(expected, this.last, "out_of_place");
    else if (digest && !sameBytes(digest, sum)) this.fail("altered");
    else if (hash && !sameBytes(hash, this.head)) this.fail("broken_chain");
    if (body === undefined) this.bodiless.set(hashKey(this.head), { seq, after: this.last });
  }

  withhold() {
    const seq = this.report.records;
    if (seq === 1) this.fail("no_campaign");
    if (this.announced) {
      this.unseen.set(this.announced.place.roll, { seq, place: this.announced.place });
      this.report.count.secret++;
    }
    if (this.veiled) this.report.count.veiled++;
    this.announced = this.veiled = null;
    this.firstWithheld ??= { seq, after: this.last };
    this.report.withheld++;
    this.withheldRun++;
  }

  event(e) {
    const { type, data } = e, seq = this.report.records;
    if ((type === "campaign") !== (seq === 1)) this.fail("no_campaign");
    if (this.completesPrevious(e)) return;
    switch (type) {
      case "campaign":
      case "rules":
        this.report.zone = data.settings?.zone;
        break;
      case "session":
        this.session = data.n;
        break;
      case "seal":
        this.newSeal(e);
        break;
      case "unseal":
        this.unseal(e);
        break;
      case "secret-roll":
        this.number(e);
        this.announced = { seq, place: this.here };
        break;
      case "roll":
        if (data.secret) this.fail("unannounced");
        this.number(e);
        this.roll({ seq, place: this.here, data });
        break;
      case "roll-terms":
        this.fail("out_of_place");
        break;
      case "reveal":
        for (const n of data.rolls ?? []) {
          if (this.unseen.has(n)) this.failRoll(this.unseen.get(n), "revealed_hidden");
        }
        break;
      case "photo":
        this.photos.add(data.sha256);
        break;
      case "entry":
        if (data.picture) this.photos.add(data.picture.sha256);
        break;
      case "character":
      case "npc":
        if (data.portrait) this.photos.add(data.portrait.sha256);
    }
    if (e.prior && e.prior !== this.trail && !this.report.fault) this.failAfter(Math.min(e.prior, seq), this.last, "hidden");
    if (e.prior || type === "seal") this.trail = seq;
  }

  completesPrevious({ type, data }) {
    const { announced, veiled } = this;
    this.announced = this.veiled = null;
    if (announced && type === "roll" && data.n === announced.place.roll && data.secret) {
      this.checkSeal(data.seal);
      this.roll({ seq: this.report.records, place: announced.place, data });
      return true;
    }
    if (announced) this.failRoll(announced, "secret_missing");
    const isTerms = veiled && type === "roll-terms" && data.n === veiled.place.roll;
    if (veiled) this.total(isTerms ? { ...veiled, data: { ...veiled.data, terms: data.terms } } : veiled);
    return isTerms;
  }

  number({ audience, data }) {
    const next = ++this.report.rolls;
    if (audience !== "table") this.fail("hidden");
    else if (data.n !== next) this.fail(data.n > next ? "roll_missing" : "roll_repeated");
    this.checkSeal(data.seal);
    this.last = this.here;
  }

  roll(roll) {
    const { data } = roll;
    if (!throwable(data)) return this.failRoll(roll, "wrong_pool");
    if (data.veiled) this.veiled = roll;
    else this.total(roll);
    if (data.manual) this.report.count.manual++;
    else this.seed(data.secret).pending.push({ seq: roll.seq, place: roll.place, dice: diceOf(data) });
  }

  total(roll) {
    const want = reckon(roll.data);
    if (roll.data.total !== want) this.failRoll(roll, "wrong_total", { Found: roll.data.total, Want: want });
  }

  seed(secret) {
    return secret ? this.seal.secret : this.seal.open;
  }

  checkSeal(named) {
    const { seq, open, secret } = this.seal;
    if (!named || named !== seq || open.seed || secret.seed) this.fail("wrong_seal");
  }

  newSeal({ audience, action, prior, data }) {
    const { records: seq, rolls, count } = this.report, seeds = 2;
    if (audience !== "table") this.fail("hidden");
    else if (data.rolls > rolls) this.failRoll({ seq, place: this.place(rolls + 1) }, "roll_missing");
    else if (data.rolls !== rolls) this.failRoll({ seq, place: this.last }, "roll_repeated");
    else if (!prior && this.seal.seq && !this.seal.open.seed && this.withheldRun >= seeds && action + seeds <= seq) {
      this.failAfter(seq - seeds, this.last, "hidden");
    }
    count.lost += this.endSeal();
    this.seal = { ...sealAt(seq, data), hash: toHex(this.head) };
    this.seals.push({
      hash: this.seal.hash, session: this.session, time: this.now, last: this.last,
      checked: count.checked, lost: count.lost, values: [data.open, data.secret],
    });
  }

  endSeal() {
    const { open, secret } = this.seal;
    if (!this.report.withheld) return open.pending.length + secret.pending.length;
    this.report.count.secret += secret.pending.length;
    return open.pending.length;
  }

  unseal({ audience, data }) {
    if (!data.secret && audience !== "table") this.fail("hidden");
    else if (!data.seal || data.seal !== this.seal.seq) this.fail("wrong_seal");
    else if (!this.checkDice(data)) this.fail("wrong_seed");
    else this.seals.at(-1).values.push(data.seed);
  }

  seedAfterFault(e) {
    if (e?.type === "unseal") this.checkDice(e.data);
    if (e?.type === "seal") this.seal = sealAt(0, {});
  }

  checkDice(data) {
    const sealed = this.seed(data.secret), seed = parseHash(data.seed);
    if (!seed || toHex(sha256(seed)) !== sealed.commitment) return false;
    const sign = hmac(seed);
    for (const roll of sealed.pending) {
      const { dice, place } = roll;
      for (let i = 0; 2 * i < dice.length; i++) {
        const want = sealedFace(sign, place.roll, i, dice[2 * i]), found = dice[2 * i + 1];
        if (want !== found) this.failRoll(roll, "wrong_die", { Die: i + 1, Found: found, Want: want });
      }
      this.report.count.checked++;
    }
    sealed.seed = data.seed;
    sealed.pending = [];
    return true;
  }

  finish() {
    if (this.report.fault) return;
    this.completesPrevious({});
    this.report.count.sealed += this.endSeal();
  }
}
