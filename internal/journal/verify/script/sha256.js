// SHA-256 and HMAC (FIPS 180-4, RFC 2104). The browser's own are missing outside secure contexts,
// such as a file opened from a chat app, and are slow to call once per die.

const primes = [];
for (let n = 2; primes.length < 64; n++) {
  if (primes.every((p) => n % p)) primes.push(n);
}
const fraction = (x) => (x % 1) * 2 ** 32;
const initialState = Int32Array.from(primes.slice(0, 8), (p) => fraction(Math.sqrt(p)));
const roundConstants = Int32Array.from(primes, (p) => fraction(Math.cbrt(p)));
const schedule = new Int32Array(64);
const rotate = (x, n) => (x >>> n) | (x << (32 - n));

function compress(state, bytes, at) {
  const w = schedule;
  for (let i = 0; i < 16; i++, at += 4) {
    w[i] = (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
  }
  for (let i = 16; i < 64; i++) {
    const x = w[i - 15], y = w[i - 2];
    w[i] = w[i - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3)) + w[i - 7] + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
  }
  let a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5], g = state[6], h = state[7];
  for (let i = 0; i < 64; i++) {
    const t1 = (h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + roundConstants[i] + w[i]) | 0;
    const t2 = ((rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g; g = f; f = e; e = (d + t1) | 0; d = c; c = b; b = a; a = (t1 + t2) | 0;
  }
  state[0] += a; state[1] += b; state[2] += c; state[3] += d;
  state[4] += e; state[5] += f; state[6] += g; state[7] += h;
}

const encoder = new TextEncoder(), state = new Int32Array(8);
// padded is used again for each hash, since making a buffer takes longer than hashing it.
let padded = new Uint8Array(0);

// sha256 hashes byte arrays, and strings as UTF-8, as if they were one.
function sha256(...parts) {
  const most = parts.reduce((sum, part) => sum + part.length * (typeof part === "string" ? 3 : 1), 2 * 64);
  if (padded.length < most) padded = new Uint8Array(most);
  let length = 0;
  for (const part of parts) {
    if (typeof part === "string") length += encoder.encodeInto(part, padded.subarray(length)).written;
    else {
      padded.set(part, length);
      length += part.length;
    }
  }
  const end = Math.ceil((length + 9) / 64) * 64;
  padded.fill(0, length, end)[length] = 0x80;
  for (let bits = length * 8, i = end - 1; bits > 0; bits = Math.floor(bits / 256)) padded[i--] = bits % 256;

  state.set(initialState);
  for (let at = 0; at < end; at += 64) compress(state, padded, at);
  const sum = new Uint8Array(32);
  for (let i = 0; i < 32; i++) sum[i] = state[i >> 2] >>> (24 - 8 * (i & 3));
  return sum;
}

// hmac returns the function that signs with a key of at most 64 bytes.
function hmac(key) {
  const pad = (mask) => Uint8Array.from({ length: 64 }, (_, i) => (key[i] ?? 0) ^ mask);
  const inner = pad(0x36), outer = pad(0x5c);
  return (message) => sha256(outer, sha256(inner, message));
}

const hexPairs = Array.from({ length: 256 }, (_, i) => i.toString(16).padStart(2, "0"));
const toHex = (bytes) => bytes.reduce((text, byte) => text + hexPairs[byte], "");
const sameBytes = (a, b) => a.every((byte, i) => byte === b[i]);

// parseHash reads 64 hexadecimal digits, or returns null.
function parseHash(text) {
  if (typeof text !== "string" || !/^[0-9a-f]{64}$/i.test(text)) return null;
  const hash = new Uint8Array(32), digit = (code) => (code & 15) + (code > 57 ? 9 : 0);
  for (let i = 0; i < 32; i++) hash[i] = (digit(text.charCodeAt(2 * i)) << 4) | digit(text.charCodeAt(2 * i + 1));
  return hash;
}
