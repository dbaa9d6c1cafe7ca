// Builds dist/viewer: the page with its assets, and standalone.html, which is the same viewer in one file.
import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const root = fileURLToPath(new URL('.', import.meta.url));
const outDir = join(root, '../dist/viewer');
const EMBEDDING = '<script type="application/json" id="arena-embedded">null</script>';

/** Lit's style sheets are template literals, which the minifier leaves as they are written. */
const minifyStyles = {
  name: 'minify-styles',
  transform: (code) =>
    code.replace(/\bcss`[^`]*`/g, (sheet) =>
      sheet
        .replace(/\/\*[^]*?\*\//g, '')
        .replace(/(?<=[{};])\n\s*|(?<=[:,])\s+| (?=\{)/g, '')
        .replaceAll(';}', '}'),
    ),
};

/** The same holds for its templates. A line break stays, as it may be the space between two words. */
const unindentTemplates = {
  name: 'unindent-templates',
  transform: (code) => (code.includes('html`') ? code.replace(/\n +(?=<\/?[a-z]|[.?@]?[a-z-]+=["$])/g, '\n') : null),
};

function buildPage(mode, options) {
  return build({
    configFile: false,
    root,
    mode,
    base: './',
    logLevel: 'warn',
    // Under a test runner NODE_ENV is "test", which would pick Lit's development build.
    resolve: { conditions: ['module', 'browser', 'production'] },
    plugins: [minifyStyles, unindentTemplates],
    worker: { format: 'es' },
    build: { outDir, target: 'es2023', reportCompressedSize: false, chunkSizeWarningLimit: 2000, ...options },
  });
}

function inline(page, code) {
  // Either of these would end the element early, or keep its real end from being seen.
  const script = code.replace(/<(?=\/?script|!--)/gi, '\\x3c');
  const hash = createHash('sha256').update(script).digest('base64');
  return page
    .replace(/<script defer.*?><\/script>/, '')
    .replace("script-src 'self'", `script-src 'sha256-${hash}'`)
    .replace(/<script type="module".*?><\/script>/, () => `${EMBEDDING}\n<script type="module">${script}</script>`);
}

await buildPage('production', {
  emptyOutDir: true,
  modulePreload: { polyfill: false },
  license: { fileName: 'THIRD-PARTY-LICENSES.md' },
});

const { output } = await buildPage('standalone', {
  write: false,
  modulePreload: false,
  rolldownOptions: { output: { codeSplitting: false } },
});
const page = output.find(({ fileName }) => fileName === 'index.html').source;
await writeFile(join(outDir, 'standalone.html'), inline(page, output.find(({ isEntry }) => isEntry).code));
