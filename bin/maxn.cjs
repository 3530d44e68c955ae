#!/usr/bin/env node
require('./load.cjs').load(require.resolve('../dist/cli.cjs'));
