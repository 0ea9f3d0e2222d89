// Packs files into a zip, uncompressed, since that is how the API takes many at once.

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8), ~0) >>> 0;

/** @type {(value: number) => number[]} */
const u16 = (value) => [value & 0xff, (value >>> 8) & 0xff];
/** @type {(value: number) => number[]} */
const u32 = (value) => [...u16(value), ...u16(value >>> 16)];

const SIGNATURE = { file: u32(0x04034b50), entry: u32(0x02014b50), end: u32(0x06054b50) };
const VERSION = u16(20);
const NAME_IS_UTF8 = u16(0x0800);
const STORED = u16(0);
/** Midnight on 1 January 1980, the earliest that a zip can say. */
const MODIFIED = u32(0x00210000);
const NO_EXTRA_FIELD = u16(0);
const NO_COMMENT = u16(0);
const FIRST_DISK = u16(0);
const NO_ATTRIBUTES = [...u16(0), ...u32(0)];

/**
 * @param {{name: string, bytes: Uint8Array<ArrayBuffer>}[]} files Fewer than 65,536, of less than 4 GB in all.
 * @returns {Blob}
 */
export function zip(files) {
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const contents = [];
  /** @type {number[]} */
  const directory = [];
  let offset = 0;
  for (const file of files) {
    const [name, size] = [new TextEncoder().encode(file.name), u32(file.bytes.length)];
    const facts = [
      VERSION,
      NAME_IS_UTF8,
      STORED,
      MODIFIED,
      u32(crc32(file.bytes)),
      size,
      size,
      u16(name.length),
      NO_EXTRA_FIELD,
    ].flat();
    const header = Uint8Array.from([...SIGNATURE.file, ...facts, ...name]);
    const entry = [SIGNATURE.entry, VERSION, facts, NO_COMMENT, FIRST_DISK, NO_ATTRIBUTES, u32(offset)].flat();
    contents.push(header, file.bytes);
    directory.push(...entry, ...name);
    offset += header.length + file.bytes.length;
  }
  const count = u16(files.length);
  const end = [
    SIGNATURE.end,
    FIRST_DISK,
    FIRST_DISK,
    count,
    count,
    u32(directory.length),
    u32(offset),
    NO_COMMENT,
  ].flat();
  return new Blob([...contents, Uint8Array.from(directory), Uint8Array.from(end)]);
}
