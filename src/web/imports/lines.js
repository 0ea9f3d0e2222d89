// Reads text a line at a time, as it arrives.

/**
 * It throws if the stream breaks off, and so never gives half a line.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 */
export async function* linesOf(stream) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unfinished + part.value).split('\n');
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
  if (unfinished) yield unfinished;
}
