// The arithmetic of a roll, as in packages dice and event.

const maxDrawn = 1000;
const maxSides = 1000;
const add = (numbers) => numbers.reduce((sum, n) => sum + n, 0);
const rising = (faces) => [...faces].sort((a, b) => a - b);
const between = (n, low, high) => Number.isInteger(n) && n >= low && n <= high;

// diceOf lists sides and face, die after die as drawn: each pool's first throw, then the explosions.
function diceOf(roll) {
  const first = [], later = [];
  for (const pool of roll.pools ?? []) {
    pool.faces.forEach((face, i) => (i < pool.count ? first : later).push(pool.sides, face));
  }
  return first.concat(later);
}

function possible({ count, sides, mode, keep = 0, explode, faces }) {
  const keeps = mode === "sum" || (mode === "target" && between(keep, 0, count - 1)) ||
    ((mode === "highest" || mode === "lowest") && between(keep, 1, count) && !explode);
  return keeps && between(count, 1, maxDrawn) && between(sides, 2, maxSides) &&
    Array.isArray(faces) && faces.every((face) => between(face, 1, sides));
}

// counted returns the faces that a pool adds up, which are also those that can explode.
function counted({ count, mode, keep = 0, faces }) {
  if (mode === "highest") return rising(faces).slice(count - keep);
  if (mode === "lowest") return rising(faces).slice(0, keep);
  if (mode === "sum") return faces;
  return Array.from({ length: faces.length / count }, (_, i) => rising(faces.slice(i * count, (i + 1) * count))[keep]);
}

// throwable reports possible faces, no explosion missing or spare, and each pool's value right.
function throwable(roll) {
  const pools = roll.pools ?? [];
  if (!pools.every(possible)) return false;
  let drawn = add(pools.map((pool) => pool.count));
  return pools.every((pool) => {
    const batch = pool.mode === "target" ? pool.count : 1;
    const faces = counted(pool);
    let owed = pool.count;
    for (let i = 0; pool.explode && i * batch < owed && drawn + batch <= maxDrawn; i++) {
      if (faces[i] === pool.sides) {
        owed += batch;
        drawn += batch;
      }
    }
    return pool.faces.length === owed && pool.value === (pool.negative ? -add(faces) : add(faces));
  });
}

function reckon(roll) {
  const values = (list) => (list ?? []).map((item) => item.value);
  const total = values(roll.factors).reduce((n, factor) => n * factor, add(values(roll.pools)) + add(values(roll.terms)));
  const whole = roll.halved ? Math.ceil(total / 2) : total;
  return roll.kind === "damage" ? Math.max(whole, 0) : whole;
}

// sealedFace is die i of roll n. The 64-bit remainder is taken a byte at a time.
function sealedFace(sign, n, i, sides) {
  return 1 + sign(`${n}:${i}`).slice(0, 8).reduce((rest, byte) => (rest * 256 + byte) % sides, 0);
}
