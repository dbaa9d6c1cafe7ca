// Installs the dependencies if any is missing, so that `npm start` and `npm test` work on a fresh clone.
// `prepare` needs it too, as `npm pack` and `npm run prepare` install nothing first.
// It cannot mend `npm install --global GIT_URL`, where npm links to a temporary clone and then deletes that clone
// (https://github.com/npm/cli/issues/3692). The README therefore packs the URL, and installs the tarball.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
const isInstalled = (name) => existsSync(`node_modules/${name}/package.json`);

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  const redirectsInstall = (name) => /^npm_config_(global|prefix|location|dry_run)$/i.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !redirectsInstall(name)));
  const command = 'npm install --include=dev --no-save --ignore-scripts --no-audit --no-fund';
  // Its output goes to standard error, as `npm pack` prints its result on the other.
  process.exitCode = spawnSync(command, { env, shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
}
