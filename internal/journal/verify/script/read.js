// Reading an export: the twin of Export, and of package archive.

function fromBase64(text) {
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

// linesOf yields a file's lines, and tells onRead how many bytes have been read.
async function* linesOf(file, onRead) {
  const piece = 1 << 18, [mark] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const decoder = new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[mark] ?? "utf-8");
  let rest = "";
  for (let at = 0; at < file.size; at += piece) {
    onRead(at);
    const lines = decoder.decode(await file.slice(at, at + piece).arrayBuffer(), { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    yield* lines;
  }
  yield rest + decoder.decode();
}

// parseLine returns null for a damaged line.
function parseLine(text) {
  try {
    const line = JSON.parse(text);
    if (line.seq || line.hash || line.digest || line.body) {
      const record = { seq: line.seq, digest: parseHash(line.digest), hash: parseHash(line.hash), body: line.body ?? undefined };
      return record.seq && record.digest && record.hash && typeof (record.body ?? "") === "string" ? { record } : null;
    }
    if (line.photo && toHex(sha256(fromBase64(line.data))) !== line.photo.toLowerCase()) return null;
    return { photo: line.photo?.toLowerCase(), end: line.end, edition: line.edition };
  } catch {
    return null;
  }
}

// checkExport returns the checker that has taken a file.
async function checkExport(file, pace) {
  const checker = new Checker(pace), { report } = checker, photos = [];
  let number = 0, read = 0, end = {}, damaged = false;
  pace.progress = () => say("verify.page.reading_file", { Done: Math.round(read / 1000), All: Math.round(file.size / 1000) });
  for await (const text of linesOf(file, (bytes) => (read = bytes))) {
    number++;
    const line = text.trim() ? parseLine(text) : {};
    if (!line) damaged = true;
    else if (line.record) await checker.take(line.record);
    else if (line.photo) photos.push({ sum: line.photo, number });
    else if (line.end) end = line;
    if (damaged || checker.settled) break;
    if (pace.due) await pace.rest();
  }
  if (!report.records) report.doubt = "not_an_export";
  else if (damaged) [report.doubt, report.subject] = ["bad_line", number];
  else finishExport(checker, photos, end);
  return checker;
}

function finishExport(checker, photos, { end, edition }) {
  const { report, firstWithheld } = checker;
  for (const { sum, number } of photos) {
    if (!checker.photos.has(sum)) checker.note({ record: 0, place: noPlace, kind: "stray_photo", values: { Line: number } });
  }
  if (!report.fault && edition === "gm" && firstWithheld) checker.failAfter(firstWithheld.seq, firstWithheld.after, "hidden");
  report.count.photos = photos.length;
  report.unfinished = end !== report.records;
  checker.finish();
}
