import { esbuildPlugin } from '@web/dev-server-esbuild';
import { defaultReporter } from '@web/test-runner';
import { writeFileSync } from 'node:fs';
import { bundled } from './support/runner/bundled.js';
import { demo } from './support/runner/demo.js';
import { launchers } from './support/runner/launchers.js';
import { playerPlugin } from './support/runner/player-plugin.js';
import { served } from './support/runner/served.js';
import { vitePlugin } from './support/runner/vite-plugin.js';
import { webKitReporter } from './support/runner/webkit.js';

const testsIn = (suite) => [...suite.tests, ...suite.suites.flatMap(testsIn)];

/** Writes the counts for test/run.ts. A file that fails outside any test counts as one failure. */
const countReporter = {
  onTestRunFinished({ sessions }) {
    const counts = { passed: 0, failed: 0 };
    for (const { testResults, passed } of sessions) {
      const tests = testResults ? testsIn(testResults).filter((test) => !test.skipped) : [];
      const failed = tests.filter((test) => !test.passed).length;
      counts.passed += tests.length - failed;
      counts.failed += failed || Number(!passed);
    }
    if (process.env.COUNTS) writeFileSync(process.env.COUNTS, JSON.stringify(counts));
  },
};

export default {
  rootDir: `${import.meta.dirname}/..`,
  files: 'test/{shell,input,components,engines,play}/*.test.ts',
  hostname: '127.0.0.1',
  browsers: (process.env.BROWSERS ?? 'chromium').split(',').map((name) => launchers[name]()),
  // Tests share the focus and the frames of one window.
  concurrency: 1,
  concurrentBrowsers: 1,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  nodeResolve: { browser: true, exportConditions: ['browser'] },
  plugins: [
    bundled(),
    esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' }),
    playerPlugin(),
    vitePlugin(),
  ],
  middleware: [served(), demo()],
  reporters: [defaultReporter({ reportTestProgress: false }), countReporter, webKitReporter],
  testFramework: {
    config: {
      timeout: Number(process.env.TIMEOUT ?? 60_000),
      grep: process.env.GREP,
      bail: !!process.env.BAIL,
    },
  },
  testRunnerHtml: (framework) =>
    `<!doctype html><html lang="en"><body style="margin: 0"><script type="module" src="${framework}"></script>`,
};
