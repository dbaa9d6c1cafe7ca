// Compiles the AssemblyScript packages to WebAssembly, as modules of Base64 that every bundle and the tests can import.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

export async function buildKernel() {
  const flags = ['--lib', 'packages/kernel/prelude.ts', '--use', 'Math=WholeMath'];
  await compile('packages/kernel/index.ts', 'dist/kernel/binary.js', flags, 600);
}

/** One source gives both directions, so neither pays for the other's branches, and a viewer loads only the decoder. */
export async function buildCoder() {
  for (const [name, decoding] of Object.entries({ encoder: 0, decoder: 1 })) {
    const flags = ['--zeroFilledMemory', '--use', `DECODING=${decoding}`];
    await compile('packages/coder/index.ts', `dist/coder/${name}.js`, flags, 200);
  }
}

/** Functions up to `inlineSize` are inlined. The coder's is lower, as the decoder counts towards the viewer's first load. */
async function compile(entry, output, flags, inlineSize) {
  let compiled;
  const { error } = await asc.main(
    [
      [entry, '--outFile', 'module.wasm', '-O3', '--noAssert', '--uncheckedBehavior', 'always'],
      ['--runtime', 'stub', '--importMemory', '--use', 'abort=', ...flags],
    ].flat(),
    { stderr: process.stderr, readFile, writeFile: (_, contents) => void (compiled = contents) },
  );
  if (error) throw error;

  const module = binaryen.readBinary(compiled);
  const { MutableGlobals, SignExt, NontrappingFPToInt, BulkMemory, BulkMemoryOpt } = binaryen.Features;
  module.setFeatures(MutableGlobals | SignExt | NontrappingFPToInt | BulkMemory | BulkMemoryOpt);
  // Node 20 inlines no WebAssembly calls, and AssemblyScript only the smallest.
  binaryen.setAlwaysInlineMaxSize(inlineSize);
  module.optimize();

  mkdirSync(dirname(output), { recursive: true });
  writeFileSync(output, `export default '${Buffer.from(module.emitBinary()).toString('base64')}';\n`);
}

// AssemblyScript wants imports without their endings.
function readFile(name, folder) {
  const path = resolve(folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replaceAll(".ts';", "';") : null;
}
