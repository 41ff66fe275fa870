// Reading an export: the twin of Export, and of package archive.

function fromBase64(text) {
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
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

// Export is a file that is being read, a piece at a time.
class Export {
  checker = new Checker();
  decoder = null;
  rest = "";
  number = 0;
  damaged = false;
  photos = [];
  closing = {};

  get settled() {
    return this.damaged || this.checker.settled;
  }

  read(bytes) {
    this.decoder ??= new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8");
    const lines = this.decoder.decode(bytes, { stream: true }).split("\n");
    lines[0] = this.rest + lines[0];
    this.rest = lines.pop();
    lines.forEach((line) => this.line(line));
  }

  line(text) {
    if (this.settled) return;
    const number = ++this.number, line = text.trim() ? parseLine(text) : {};
    if (!line) this.damaged = true;
    else if (line.record) this.checker.take(line.record);
    else if (line.photo) this.photos.push({ sum: line.photo, number });
    else if (line.end) this.closing = line;
  }

  finish() {
    const { report } = this.checker;
    this.line(this.rest);
    if (!report.records) report.doubt = "not_an_export";
    else if (this.damaged) [report.doubt, report.subject] = ["bad_line", this.number];
    else this.finishWhole();
    return this.checker;
  }

  finishWhole() {
    const { checker, photos, closing } = this, { report, firstWithheld } = checker;
    for (const { sum, number } of photos) {
      if (!checker.photos.has(sum)) checker.note({ record: 0, place: noPlace, kind: "stray_photo", values: { Line: number } });
    }
    if (!report.fault && closing.edition === "gm" && firstWithheld) checker.failAfter(firstWithheld.seq, firstWithheld.after, "hidden");
    report.count.photos = photos.length;
    report.unfinished = closing.end !== report.records;
    checker.finish();
  }
}
