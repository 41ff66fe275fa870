// Reading what there is to check: a pasted seal, the page's own data, or an export.

// parseSeals is the twin of ParseSeals.
function parseSeals(text) {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [], seals = [];
  for (let at = 0; at < words.length; ) {
    let digits = "", end = at;
    while (end < words.length && digits.length < 64 && /^[0-9a-f]+$/.test(words[end])) digits += words[end++];
    const seal = parseHash(digits);
    if (seal) seals.push(seal);
    at = seal ? end : at + 1;
  }
  return seals;
}

function fromBase64(text) {
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

// eachLine hands take every line that is not blank, with its number, until it returns false.
async function eachLine(stream, encoding, progress, take) {
  const reader = stream.pipeThrough(new TextDecoderStream(encoding)).getReader();
  let rest = "", number = 0;
  for (let done = false; !done; ) {
    const chunk = await reader.read();
    done = chunk.done;
    const lines = (done ? "\n" : chunk.value).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) {
      if (++number % 10000 === 0) await progress();
      if (line.trim() && !take(line, number)) return reader.cancel();
    }
  }
}

// checkPage reads the data that pagedata.go writes.
async function checkPage(checker, base64, progress) {
  const stream = new Blob([fromBase64(base64)]).stream().pipeThrough(new DecompressionStream("gzip"));
  await eachLine(stream, "utf-8", progress, (line) => {
    const seq = checker.records + 1, mark = line[0], hash = mark === "{" ? null : parseHash(line.slice(1));
    if (!hash) checker.take({ seq, body: line });
    else if (mark === "=") checker.expectHash(hash);
    else checker.take({ seq, digest: hash, abridged: mark === "~" });
    return !checker.settled;
  });
}

// parseLine reads a line of an export, as package archive does. It throws if the line is damaged.
function parseLine(text) {
  const line = JSON.parse(text);
  if (line.seq || line.hash || line.digest || line.body) {
    const record = { seq: line.seq, digest: parseHash(line.digest), hash: parseHash(line.hash), body: line.body ?? undefined };
    if (!record.seq || !record.digest || !record.hash || typeof (record.body ?? "") !== "string") throw new SyntaxError();
    return { record };
  }
  if (line.photo && toHex(sha256(fromBase64(line.data))) !== line.photo.toLowerCase()) throw new SyntaxError();
  return { photo: line.photo?.toLowerCase(), end: line.end, edition: line.edition };
}

// checkFile is the twin of Export. cause words a bad line's number.
async function checkFile(checker, file, progress, cause) {
  const [mark] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[mark] ?? "utf-8";
  const photos = [];
  let last = {};
  await eachLine(file.stream(), encoding, progress, (text, number) => {
    let line;
    try {
      line = parseLine(text);
    } catch {
      checker.fail(checker.records + 1, "unreadable", { Cause: cause(number) });
      return false;
    }
    if (line.record) checker.take(line.record);
    else if (line.photo) photos.push({ sum: line.photo, number });
    else if (line.end) last = line;
    return !checker.settled;
  });
  for (const { sum, number } of photos) {
    if (!checker.photos.has(sum)) checker.fail(0, "stray_photo", { Line: number });
  }
  if (!checker.fault && last.edition === "gm" && checker.firstWithheld) checker.fail(checker.firstWithheld, "hidden");
  checker.count.photos = photos.length;
  checker.unfinished = last.end !== checker.records;
}
