// Compiles packages/kernel to WebAssembly, as a module of Base64 that every bundle and the tests can import.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

// AssemblyScript wants imports without their endings.
function readFile(name, folder) {
  const path = resolve(folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8').replaceAll(".ts';", "';") : null;
}

let compiled;
const { error } = await asc.main(
  [
    ['packages/kernel/index.ts', '--outFile', 'kernel.wasm', '-O3', '--noAssert', '--uncheckedBehavior', 'always'],
    ['--runtime', 'stub', '--importMemory', '--use', 'abort='],
    ['--lib', 'packages/kernel/prelude.ts', '--use', 'Math=WholeMath'],
  ].flat(),
  { stderr: process.stderr, readFile, writeFile: (_, contents) => void (compiled = contents) },
);
if (error) throw error;

// Node 20 inlines no WebAssembly calls, and AssemblyScript only the smallest.
const kernel = binaryen.readBinary(compiled);
kernel.setFeatures(
  binaryen.Features.MutableGlobals |
    binaryen.Features.SignExt |
    binaryen.Features.NontrappingFPToInt |
    binaryen.Features.BulkMemory,
);
binaryen.setAlwaysInlineMaxSize(200);
kernel.optimize();

mkdirSync('dist/kernel', { recursive: true });
writeFileSync('dist/kernel/binary.js', `export default '${Buffer.from(kernel.emitBinary()).toString('base64')}';\n`);
