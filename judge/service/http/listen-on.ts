import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { causeOf, errorCode, MaxnError } from '../../model/errors.ts';

export function checkPort(port: number): void {
  if (!(Number.isInteger(port) && port <= 65_535)) throw new MaxnError(`--port: ${port} is not a port from 0 to 65535`);
}

/** Returns the server's URL. Throws MaxnError. */
export async function listenOn(server: Server, address: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, address), 'listening');
  } catch (error) {
    const cause = errorCode(error) === 'EADDRINUSE' ? 'it is in use; choose another with --port' : causeOf(error);
    throw new MaxnError(`can't listen on port ${port} of ${address}: ${cause}`);
  }
  return `http://${isIPv6(address) ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`;
}
