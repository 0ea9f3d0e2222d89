// What the peers share. Each prints its port, and then a line of JSON for each thing that it is sent.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const say = (line) => process.stdout.write(`${JSON.stringify(line)}\n`);

export function reply(response, status, body, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/**
 * Listens on loopback. `controls` are for the test, which posts JSON to `/test/<name>`; `handle` gets the rest.
 * `prepare` is given the peer's origin before anybody is told of it.
 */
export async function serve({ prepare, controls = {}, handle }) {
  const server = createServer(async (request, response) => {
    const control = controls[request.url.replace('/test/', '')];
    try {
      if (control) reply(response, 200, (await control(await json(request))) ?? {});
      else await handle(request, response);
    } catch (error) {
      // A server that is killed in mid-request has done nothing wrong.
      if (error.code !== 'ECONNRESET') say({ fault: error.stack });
      reply(response, 400, { error: error.message });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await prepare(`http://127.0.0.1:${port}`);
  say({ port });
  // Standard input closes when the test ends, however it does.
  process.stdin.on('end', process.exit).resume();
}
