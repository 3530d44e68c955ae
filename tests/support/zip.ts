import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { fileWith } from './files.ts';

/** A zip's bytes. An entry is its content, or `{ link }` with a link's target. */
export function zipBytes(entries, options = {}) {
  const zip = new ZipFile();
  for (const [name, entry] of Object.entries(entries)) {
    const isLink = typeof entry.link === 'string';
    zip.addBuffer(Buffer.from(isLink ? entry.link : entry), name, { mode: isLink ? 0o120777 : 0o100644, ...options });
  }
  zip.end();
  return buffer(zip.outputStream);
}

export async function zipWith(name, entries) {
  return fileWith(name, await zipBytes(entries));
}
