import { chmodSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Keeps the tests away from the user's cache, records and settings. */
export default function setUp() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'maxn-test-')));
  chmodSync(root, 0o755);
  for (const name of ['MAXN_PROBLEMS', 'MAXN_CACHE_SIZE', 'MAXN_SANDBOX', 'MAXN_SUPERVISOR', 'MAXN_LANDLOCK_VERSION']) {
    delete process.env[name];
  }
  // No test uses TLS, and loading certificates can triple the time that each of hundreds of processes takes to start.
  delete process.env.NODE_EXTRA_CA_CERTS;
  Object.assign(process.env, {
    MAXN_TEST_ROOT: root,
    MAXN_CACHE: join(root, 'cache'),
    MAXN_RESULTS: join(root, 'results'),
    XDG_DATA_HOME: join(root, 'data'),
    XDG_CONFIG_HOME: join(root, 'config'),
  });
  return () => rmSync(root, { recursive: true, force: true });
}
