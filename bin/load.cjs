// Loads a bundle of the command with the code that the build compiled for it. Node does this itself only from 22.1 on.
const { existsSync, readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const { dirname } = require('node:path');
const { Script } = require('node:vm');

/** @type {(bundle: string) => string} */
function codeCacheOf(bundle) {
  return `${bundle}.${process.versions.v8}-${process.arch}.cache`;
}

/** @type {(bundle: string, cachedData?: Buffer) => Script} */
function compile(bundle, cachedData) {
  // The build keeps the bundles to ASCII.
  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(bundle, 'latin1')}\n})`;
  return new Script(source, { filename: bundle, cachedData });
}

/** @type {(bundle: string) => unknown} */
function load(bundle) {
  const cache = codeCacheOf(bundle);
  const script = compile(bundle, existsSync(cache) ? readFileSync(cache) : undefined);
  const loaded = { exports: {} };
  script.runInThisContext()(loaded, loaded.exports, createRequire(bundle), bundle, dirname(bundle));
  return loaded.exports;
}

module.exports = { codeCacheOf, compile, load };
